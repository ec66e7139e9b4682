#include "tools/common/walker_options.h"

#include <algorithm>
#include <variant>

namespace tusk::tools {
namespace {

double HalfWidthOf(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return disc->radius;
  const std::vector<Point>& corners = std::get<Convex>(body).corners;
  if (corners.empty()) return 0;
  const auto extent = [&](double Point::*axis) {
    const auto [least, most] = std::ranges::minmax(corners, {}, axis);
    return most.*axis - least.*axis;
  };
  return std::min(extent(&Point::x), extent(&Point::y)) / 2;
}

}  // namespace

WalkerOptions WalkerOptions::Of(const Walker& walker, const Body& body) {
  WalkerOptions options{.height = walker.height, .slope = walker.slope};
  const Walker derived = options.For(body);
  if (walker.step != derived.step) options.step = walker.step;
  if (walker.cell != derived.cell) options.cell = walker.cell;
  return options;
}

Walker WalkerOptions::For(const Body& body) const {
  const Walker usual;
  const double tall = height.value_or(usual.height);
  return {tall, step.value_or(tall * (usual.step / usual.height)), slope.value_or(usual.slope),
          cell.value_or(
              std::min(tall / 8, std::max(radius.value_or(HalfWidthOf(body)) / 2, tall / 32)))};
}

WalkerOptions WalkerOptions::Over(const WalkerOptions& others) const {
  const auto either = [&](std::optional<double> WalkerOptions::*field) {
    return this->*field ? this->*field : others.*field;
  };
  return {either(&WalkerOptions::height), either(&WalkerOptions::step),
          either(&WalkerOptions::slope), either(&WalkerOptions::cell),
          either(&WalkerOptions::radius)};
}

}  // namespace tusk::tools
