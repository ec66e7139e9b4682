#include "tools/common/frame.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>

namespace tusk::tools {

Frame FrameOf(const Map& map) {
  const auto has_heights = [](const auto& feature) {
    if constexpr (requires { feature.heights; }) {
      return feature.heights != Heights{};
    } else {
      return feature.from_height != 0 || feature.to_height != 0;
    }
  };
  const bool has_floors = !map.has_ground || !map.floor_layers.empty() ||
                          std::ranges::any_of(map.features, [&](const MapFeature& part) {
                            return std::visit(has_heights, part.feature);
                          });
  return {map.projection, has_floors ? std::optional(Up::kZ) : std::nullopt};
}

Point Turned(Point offset, const Frame& frame) {
  return frame.up == Up::kY ? Point{offset.x, 0 - offset.y} : offset;
}

Body Turned(Body body, const Frame& frame) {
  if (auto* convex = std::get_if<Convex>(&body)) {
    for (Point& corner : convex->corners) corner = Turned(corner, frame);
  }
  return body;
}

Result<Point> ToWorld(Point typed, const Frame& frame) {
  if (!frame.projection) return Turned(typed, frame);
  if (typed.x < -180 || typed.x > 360 || std::abs(typed.y) > 90) {
    return Error{"the map is in degrees, and " + Exact(typed.x) + "," + Exact(typed.y) +
                 " is not a longitude and a latitude"};
  }
  return frame.projection->ToMetres(typed);
}

Point FromWorld(Point point, const Frame& frame) {
  if (!frame.projection) return Turned(point, frame);
  // A tenth of a micrometre: coarse enough that a point comes back as it was typed.
  constexpr double kSteps = 1e12;
  const Point degrees = frame.projection->ToDegrees(point);
  return {std::round(degrees.x * kSteps) / kSteps, std::round(degrees.y * kSteps) / kSteps};
}

Result<Point3> ToWorld(const Coordinates& typed, const Frame& frame) {
  if (frame.up == Up::kY) {
    if (!typed.z) return Error{"a point of a 3D level needs three numbers: x, y and z"};
    return FromFileAxes({typed.x, typed.y, *typed.z}, Up::kY);
  }
  const Result<Point> plan = ToWorld(Point{typed.x, typed.y}, frame);
  if (!plan) return plan.error();
  return Point3{plan->x, plan->y, typed.z.value_or(0)};
}

Coordinates FromWorld(Point point, double height, const Frame& frame) {
  const Point plan = FromWorld(point, frame);
  if (frame.up == Up::kY) return {plan.x, height, plan.y};
  return {plan.x, plan.y, frame.up ? std::optional(height) : std::nullopt};
}

ShownPath FromWorld(const PathUpdate& path, const Frame& frame) {
  // Drawn straight in degrees, pieces that span this many stay within a centimetre of the leg.
  constexpr double kLongestPiece = 0.006;
  const std::vector<Point>& points = path.points;
  const auto height = [&](std::size_t i) { return i < path.heights.size() ? path.heights[i] : 0; };
  ShownPath shown;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Coordinates from = shown.points.emplace_back(FromWorld(points[i], height(i), frame));
    if (std::ranges::count(path.links, i) > 0) {
      shown.links.push_back(shown.points.size() - 1);
    } else if (frame.projection && i + 1 < points.size()) {
      const Point to = FromWorld(points[i + 1], frame);
      const double span = std::abs(std::remainder(to.x - from.x, 360)) + std::abs(to.y - from.y);
      const double pieces = std::ceil(span / kLongestPiece);
      for (int k = 1; k < pieces; ++k) {
        const Point between{std::lerp(points[i].x, points[i + 1].x, k / pieces),
                            std::lerp(points[i].y, points[i + 1].y, k / pieces)};
        shown.points.push_back(
            FromWorld(between, std::lerp(height(i), height(i + 1), k / pieces), frame));
      }
    }
  }
  if (path.closest) {
    // A path leads there. Without one, its height is not known.
    const double level =
        points.empty() ? std::numeric_limits<double>::quiet_NaN() : height(points.size() - 1);
    shown.closest = FromWorld(*path.closest, level, frame);
  }
  return shown;
}

}  // namespace tusk::tools
