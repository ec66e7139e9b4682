#include "core/io/maps/degrees.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/io/maps/features.h"
#include "core/io/maps/quota.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

// At the rim of a map this wide, the projection shortens lengths by about 1%.
constexpr double kWidestDegrees = 15;

// A GeoJSON bbox that crosses the 180th meridian has min.x > max.x. This puts max.x beyond 180.
Box Unwrapped(Box degrees) {
  if (degrees.min.x > degrees.max.x) degrees.max.x += 360;
  return degrees;
}

std::string Spelled(Point point) { return absl::StrCat(point.x, ",", point.y); }

Point Project(Point point, const Projection& projection) {
  if (!FitsDegrees({point, point})) Refuse(Spelled(point) + " is not a longitude and a latitude");
  return projection.ToMetres(point);
}

// An edge is straight in longitude and latitude (RFC 7946, 3.1.1), so it curves on the plane.
// Pieces that span this many degrees stay within a millimetre of the curve.
constexpr double kLongestPiece = 0.002;

void ProjectLine(std::vector<Point>& points, bool closed, const Projection& projection,
                 Quota& quota) {
  std::vector<Point> line;
  for (std::size_t i = 0; i < points.size(); ++i) {
    line.push_back(Project(points[i], projection));
    Point a = points[i];
    Point b = i + 1 < points.size() || closed ? points[(i + 1) % points.size()] : a;
    if (!FitsDegrees({b, b})) continue;  // Its own turn refuses it.
    // Two shapes that share the edge must get the same points, whichever way they run.
    const bool reversed = std::tie(b.x, b.y) < std::tie(a.x, a.y);
    if (reversed) std::swap(a, b);
    const Point along{std::remainder(b.x - a.x, 360), b.y - a.y};
    const int pieces =
        1 + static_cast<int>((std::abs(along.x) + std::abs(along.y)) / kLongestPiece);
    quota.AddVertices(pieces);
    for (int k = 1; k < pieces; ++k) {
      line.push_back(projection.ToMetres(a + along * (1.0 * (reversed ? pieces - k : k) / pieces)));
    }
  }
  points = std::move(line);
}

void ProjectPolygon(Polygon& polygon, const Projection& projection, Quota& quota) {
  ProjectLine(polygon.outline, true, projection, quota);
  for (std::vector<Point>& hole : polygon.holes) ProjectLine(hole, true, projection, quota);
}

}  // namespace

bool FitsDegrees(const Box& box) {
  constexpr Box kGlobe{{-180, -90}, {360, 90}};  // Some count longitudes from 0 to 360.
  return Contains(kGlobe, box.min) && Contains(kGlobe, box.max) && box.min.y <= box.max.y;
}

Box ExtentOfPoints(const Map& map, std::span<const Point> marks, bool wrap) {
  Box plain = kEmptyBox;
  Box eastward = kEmptyBox;
  const auto add = [&](Point point) {
    plain = Union(plain, point);
    eastward = Union(eastward, Point{point.x < 0 ? point.x + 360 : point.x, point.y});
  };
  for (const Polygon& polygon : map.floor) ForEachPoint(polygon, add);
  for (const MapFeature& part : map.features) ForEachPoint(part.feature, add);
  for (const Point point : marks) add(point);
  return wrap && FitsDegrees(plain) && LongerSide(eastward) + 1 < LongerSide(plain) ? eastward
                                                                                    : plain;
}

// Any small planar scene fits the range of degrees too. So this looks for what such a scene lacks:
// tiny edges, in a small box that is far from 0,0 (which is open sea).
bool IsInDegrees(const Map& map, bool declared) {
  if (!FitsDegrees(map.bounds)) return false;
  Box box = Unwrapped(map.bounds);
  if (declared && LongerSide(box) <= kWidestDegrees) return true;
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
  if (LongerSide(box) > 180 && edges > 0) box = ExtentOfPoints(map, {}, true);
  if (DistanceToBox({}, box) < 2) return false;
  const bool fine = short_edges * 2 > edges;
  return LongerSide(box) < (fine ? 5 : 0.25);
}

bool NamesDegrees(std::string_view system) {
  const std::string code = Lowered(system.substr(system.find_last_of(":/") + 1));
  // EPSG's systems from 4120 to 4326 are geographic, and 4979 is WGS 84 with heights.
  const double number = ToNumber(code).value_or(0);
  return code.ends_with("crs84") || code.ends_with("crs83") || code.ends_with("4326") ||
         number == 4979 || (number >= 4120 && number <= 4326);
}

void ProjectToMetres(std::vector<MapFeature>& parts, const Projection& projection) {
  Quota quota;
  for (MapFeature& part : parts) {
    if (auto* polygon = std::get_if<Polygon>(ShapeOf(part.feature))) {
      ProjectPolygon(*polygon, projection, quota);
    } else if (auto* wall = std::get_if<Wall>(ShapeOf(part.feature))) {
      ProjectLine(wall->points, false, projection, quota);
    } else {
      ForEachPoint(part.feature, [&](Point& point) { point = Project(point, projection); });
    }
  }
}

void ProjectToMetres(Map& map) {
  if (!FitsDegrees(map.bounds)) {
    Refuse("the bounds, " + Spelled(map.bounds.min) + " to " + Spelled(map.bounds.max) +
           ", are not longitudes and latitudes");
  }
  const Box box = Unwrapped(map.bounds);
  if (LongerSide(box) > kWidestDegrees) {
    Refuse(absl::StrCat("a map in degrees may span at most ", kWidestDegrees,
                        " of them; cut it down, or project it first"));
  }
  const Projection projection{Center(box)};
  Quota quota;
  for (Polygon& polygon : map.floor) ProjectPolygon(polygon, projection, quota);
  ProjectToMetres(map.features, projection);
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
