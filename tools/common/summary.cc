#include "tools/common/summary.h"

#include <algorithm>
#include <cmath>

#include "tools/common/numbers.h"

namespace tusk::tools {

int DecimalsFor(double length) {
  if (!(length > 0) || !std::isfinite(length)) return 4;
  return std::clamp(4 - static_cast<int>(std::floor(std::log10(length))), 2, 15);
}

std::string Summary(const PathUpdate& path, const Map& map) {
  std::string text(ToString(path.status));
  if (!path.reason.empty()) text += " (" + path.reason + ")";
  if (path.points.empty()) return text;
  const int decimals = DecimalsFor(path.length);
  const std::string length = Rounded(path.length, decimals);
  const std::string cost = Rounded(path.cost, decimals);
  text += ": length " + length + (map.projection ? " m" : "");
  if (path.status == Status::kUnreachable) text += " to the closest point";
  if (cost != length) text += ", cost " + cost;
  const std::size_t points = path.points.size();
  return text + ", " + std::to_string(points) + (points == 1 ? " point" : " points");
}

}  // namespace tusk::tools
