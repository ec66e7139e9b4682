// The orthographic projection of the WGS 84 ellipsoid, on to its tangent plane at the origin.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/vec.h"
#include "core/io/maps/angles.h"
#include "tusk/map.h"

namespace tusk {
namespace {

using internal::Square;
using internal::io::Direction;

constexpr double kRadian = std::numbers::pi / 180;
constexpr double kEquator = 6378137;  // WGS 84's radius, in metres.
constexpr double kSquash = (1 - 1 / 298.257223563) * (1 - 1 / 298.257223563);  // (pole/equator)².

// Earth-centred coordinates: x through the origin's meridian, y east, z north.
struct Space {
  double x = 0;
  double y = 0;
  double z = 0;
};

Space OnSurface(double east_of_origin, double latitude) {
  const auto [cos, sin] = Direction(latitude * kRadian);
  const Point round = Direction(east_of_origin * kRadian);
  const double normal = kEquator / std::sqrt(1 - (1 - kSquash) * sin * sin);
  return {normal * cos * round.x, normal * cos * round.y, normal * kSquash * sin};
}

}  // namespace

Point Projection::ToMetres(Point degrees) const {
  const auto [cos, sin] = Direction(origin.y * kRadian);
  const Space base = OnSurface(0, origin.y);
  const Space at = OnSurface(degrees.x - origin.x, degrees.y);
  const Point flat{at.y, (at.z - base.z) * cos - (at.x - base.x) * sin};
  // The far side of the Earth goes to the horizon, not through to the middle of the map.
  return at.x * cos + at.z * sin < 0 ? internal::Unit(flat) * kEquator : flat;
}

Point Projection::ToDegrees(Point metres) const {
  const auto [cos, sin] = Direction(origin.y * kRadian);
  const Space base = OnSurface(0, origin.y);
  const Space flat{base.x - metres.y * sin, metres.x, base.z + metres.y * cos};
  // The surface lies `drop` below the plane, where a drop² - 2 b drop + c = 0.
  const double a = cos * cos + sin * sin / kSquash;
  const double b = flat.x * cos + flat.z * sin / kSquash;
  const double c = Square(metres.x) + Square(metres.y) * (sin * sin + cos * cos / kSquash);
  const double drop = c / (b + std::sqrt(std::max(0.0, b * b - a * c)));
  const Space at{flat.x - drop * cos, flat.y, flat.z - drop * sin};
  return {std::remainder(origin.x + std::atan2(at.y, at.x) / kRadian, 360),
          std::atan2(at.z, kSquash * std::hypot(at.x, at.y)) / kRadian};
}

}  // namespace tusk
