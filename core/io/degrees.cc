#include "core/io/degrees.h"

#include <absl/strings/str_cat.h>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>

#include "core/geometry/vec.h"
#include "core/io/bad_input.h"
#include "core/io/extent.h"

namespace tusk::internal::io {
namespace {

// At the rim of a map this wide, the projection shortens lengths by about 1%.
constexpr double kWidestDegrees = 15;

// The same box, with max.x beyond 180 if it crosses that meridian.
Box Unwrapped(Box degrees) {
  if (degrees.min.x > degrees.max.x) degrees.max.x += 360;
  return degrees;
}

std::string Spelled(Point point) { return absl::StrCat(point.x, ",", point.y); }

Point Project(const Projection& projection, Point degrees) {
  if (!FitsDegrees({degrees, degrees})) {
    Refuse("", Spelled(degrees) + " is not a longitude and a latitude");
  }
  return projection.ToMetres(degrees);
}

}  // namespace

bool FitsDegrees(const Box& box) {
  constexpr Box kGlobe{{-180, -90}, {360, 90}};  // Some count longitudes from 0 to 360.
  return Contains(kGlobe, box.min) && Contains(kGlobe, box.max) && box.min.y <= box.max.y;
}

bool IsSmallEnoughToProject(const Box& degrees) {
  return LongerSide(Unwrapped(degrees)) <= kWidestDegrees;
}

Box ExtentInDegrees(const Map& map, std::span<const Point> more_points) {
  Box plain = kEmptyBox;
  Box eastward = kEmptyBox;
  const auto add = [&](Point point) {
    plain = Union(plain, point);
    eastward = Union(eastward, Point{point.x < 0 ? point.x + 360 : point.x, point.y});
  };
  ForEachPointOfMap(map, add);
  for (const Point point : more_points) add(point);
  return FitsDegrees(plain) && LongerSide(eastward) + 1 < LongerSide(plain) ? eastward : plain;
}

bool LooksLikeDegrees(const Map& map) {
  constexpr double kShortEdge = 0.01;  // About a kilometre.
  std::size_t edges = 0;
  std::size_t short_edges = 0;
  for (const MapFeature& part : map.features) {
    std::optional<Point> last;
    ForEachPoint(part.feature, [&](Point point) {
      edges += last ? 1 : 0;
      short_edges += last && Distance(*last, point) < kShortEdge ? 1 : 0;
      last = point;
    });
  }
  Box box = Unwrapped(map.bounds);
  if (LongerSide(box) > 180 && edges > 0) box = ExtentInDegrees(map, {});
  if (DistanceToBox({}, box) < 2) return false;
  const bool fine = short_edges * 2 > edges;
  return LongerSide(box) < (fine ? 5 : 0.25);
}

void ProjectToMetres(std::vector<MapFeature>& parts, const Projection& projection) {
  for (MapFeature& part : parts) {
    ForEachPoint(part.feature, [&](Point& point) { point = Project(projection, point); });
  }
}

void ProjectToMetres(Map& map) {
  if (!FitsDegrees(map.bounds)) {
    Refuse("", "the bounds, " + Spelled(map.bounds.min) + " to " + Spelled(map.bounds.max) +
                   ", are not longitudes and latitudes");
  }
  if (!IsSmallEnoughToProject(map.bounds)) {
    Refuse("", absl::StrCat("a map in degrees may span at most ", kWidestDegrees,
                            " of them; cut it down, or project it first"));
  }
  const Box box = Unwrapped(map.bounds);
  const Projection projection{Center(box)};
  ForEachPointOfMap(map, [&](Point& point) { point = Project(projection, point); });
  // Parallels curve on the plane, so the middle of a side can lie further out than its ends.
  map.bounds = kEmptyBox;
  for (const double x : {box.min.x, projection.origin.x, box.max.x}) {
    for (const double y : {box.min.y, projection.origin.y, box.max.y}) {
      map.bounds = Union(map.bounds, projection.ToMetres({x, y}));
    }
  }
  map.projection = projection;
  map.notes.push_back("read as longitude,latitude around " + Spelled(projection.origin) +
                      "; radii and lengths are in metres (--coords overrides)");
}

}  // namespace tusk::internal::io
