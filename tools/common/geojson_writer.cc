#include "tools/common/geojson_writer.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <variant>
#include <vector>

#include "tools/common/map_arguments.h"
#include "tools/scenes/outline.h"

namespace tusk::tools {
namespace {

struct Description {
  const std::optional<Projection>& projection;
  JsonLine properties{};
  JsonLine geometry{};

  void SetShape(const Shape& shape) {
    scenes::Outline outline = scenes::OutlineOf(shape);
    for (std::vector<Point>& line : outline.lines) {
      for (Point& point : line) point = FromWorld(point, projection);
    }
    const std::vector<Point>& line = outline.lines.front();
    if (outline.radius > 0) properties.Add("radius", outline.radius);
    if (outline.filled) {
      geometry.Add("type", "Polygon").Add("coordinates", outline.lines);
    } else if (line.size() == 2 && line[0] == line[1]) {
      geometry.Add("type", "Point").Add("coordinates", line[0]);
    } else {
      geometry.Add("type", "LineString").Add("coordinates", line);
    }
  }

  void Set(const Obstacle& obstacle) { SetShape(obstacle.shape); }
  void Set(const Area& area) {
    properties.Add("role", "area");
    SetShape(area.shape);
  }
  void Set(const Link& link) {
    properties.Add("role", "link");
    if (link.cost) properties.Add("cost", *link.cost);
    if (link.one_way) properties.Add("one_way", true);
    const std::vector ends{FromWorld(link.from, projection), FromWorld(link.to, projection)};
    geometry.Add("type", "LineString").Add("coordinates", ends);
  }
};

// In degrees it is centred on the projection's origin, which is where a reader puts that.
Box BboxOf(const Map& map) {
  if (!map.projection) return map.bounds;
  constexpr double kWidestHalf = 7.49;  // A reader refuses more than 15 degrees.
  Point origin = map.projection->origin;
  Point half;
  for (const Point corner : scenes::PolygonOf(map.bounds).outline) {
    const Point at = map.projection->ToDegrees(corner);
    half.x = std::clamp(std::abs(std::remainder(at.x - origin.x, 360)), half.x, kWidestHalf);
    half.y = std::clamp(std::abs(at.y - origin.y), half.y, kWidestHalf);
  }
  if (origin.x - half.x < -180) origin.x += 360;
  return {{origin.x - half.x, origin.y - half.y}, {origin.x + half.x, origin.y + half.y}};
}

}  // namespace

JsonLine ToGeoJson(const MapFeature& entry, const std::optional<Projection>& projection) {
  Description description{projection};
  std::visit(
      [&](const auto& feature) {
        description.Set(feature);
        if (!feature.tags.empty()) description.properties.Add("tags", feature.tags);
      },
      entry.feature);
  if (!entry.name.empty()) description.properties.Add("name", entry.name);
  JsonLine line;
  line.Add("type", "Feature");
  if (!entry.id.empty()) line.Add("id", entry.id);
  return line.Add("properties", description.properties).Add("geometry", description.geometry);
}

void WriteGeoJson(const Map& map, std::ostream& out, std::string_view own) {
  const auto [min, max] = BboxOf(map);
  out << R"({"type":"FeatureCollection","bbox":)"
      << ToJson(std::vector{min.x, min.y, max.x, max.y});
  if (map.projection) out << R"(,"crs":{"type":"name","properties":{"name":"OGC:CRS84"}})";
  if (!own.empty()) out << ",\n\"tusk\":" << own << '\n';
  out << R"(,"features":[)";
  const char* separator = "\n";
  for (const MapFeature& entry : map.features) {
    out << separator << ToGeoJson(entry, map.projection).str();
    separator = ",\n";
  }
  out << "\n]}\n";
}

}  // namespace tusk::tools
