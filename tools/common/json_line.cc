#include "tools/common/json_line.h"

#include <cmath>

#include "tools/common/map_arguments.h"
#include "tools/common/numbers.h"

namespace tusk::tools {

std::string ToJson(double value) { return std::isfinite(value) ? Exact(value) : "null"; }

std::string ToJson(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string json = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ') {
      json.append("\\u00").append({kHex[byte / 16], kHex[byte % 16]});
    } else {
      if (letter == '"' || letter == '\\') json += '\\';
      json += letter;
    }
  }
  return json + '"';
}

std::string ToJson(Point point) { return ToJson(std::vector<double>{point.x, point.y}); }

JsonLine& JsonLine::AddRaw(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "" : ",").append(ToJson(key)).append(":").append(json);
  return *this;
}

JsonLine& JsonLine::AddUpdate(const Update& update) {
  Add("status", ToString(update.status)).Add("length", update.length).Add("cost", update.cost);
  if (!update.reason.empty()) Add("reason", update.reason);
  return *this;
}

JsonLine& JsonLine::AddPath(const PathUpdate& path, const std::optional<Projection>& projection) {
  std::vector<Point> points = path.points;
  for (Point& point : points) point = FromWorld(point, projection);
  AddUpdate(path).Add("points", points);
  if (!path.links.empty()) Add("links", path.links);
  if (path.closest) Add("closest", FromWorld(*path.closest, projection));
  return *this;
}

}  // namespace tusk::tools
