#include "tools/common/geojson_writer.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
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

  void SetHeights(const Heights& heights) {  // No limit is null.
    if (heights != Heights{}) properties.Add("heights", std::vector{heights.min, heights.max});
  }

  void Set(const Obstacle& obstacle) {
    SetHeights(obstacle.heights);
    SetShape(obstacle.shape);
  }
  void Set(const Layer& layer) {
    properties.Add("role", "layer").Add("height", layer.height);
    if (layer.slope != Point{}) properties.Add("slope", layer.slope);
    SetShape(layer.floor);
  }
  void Set(const Area& area) {
    properties.Add("role", "area");
    SetHeights(area.heights);
    SetShape(area.shape);
  }
  void Set(const Link& link) {
    properties.Add("role", "link");
    if (link.cost) properties.Add("cost", *link.cost);
    if (link.one_way) properties.Add("one_way", true);
    if (link.from_height != 0 || link.to_height != 0)
      SetHeights({link.from_height, link.to_height});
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

template <class Item>
JsonLine Described(const Item& item, const std::string& id, const std::string& name,
                   const std::optional<Projection>& projection) {
  Description description{projection};
  description.Set(item);
  if (!item.tags.empty()) description.properties.Add("tags", item.tags);
  if (!name.empty()) description.properties.Add("name", name);
  JsonLine line;
  line.Add("type", "Feature");
  if (!id.empty()) line.Add("id", id);
  return line.Add("properties", description.properties).Add("geometry", description.geometry);
}

}  // namespace

JsonLine ToGeoJson(const MapFeature& entry, const std::optional<Projection>& projection) {
  return std::visit(
      [&](const auto& feature) { return Described(feature, entry.id, entry.name, projection); },
      entry.feature);
}

JsonLine ToGeoJson(const MapFloor& entry, const std::optional<Projection>& projection) {
  return Described(entry.layer, entry.id, entry.name, projection);
}

void WriteGeoJson(const Map& map, std::ostream& out, std::string_view own) {
  const auto [min, max] = BboxOf(map);
  out << R"({"type":"FeatureCollection","bbox":)"
      << ToJson(std::vector{min.x, min.y, max.x, max.y});
  if (map.projection) out << R"(,"crs":{"type":"name","properties":{"name":"OGC:CRS84"}})";
  if (!map.has_ground) out << R"(,"ground":false)";
  if (!own.empty()) out << ",\n\"tusk\":" << own << '\n';
  out << R"(,"features":[)";
  const char* separator = "\n";
  const auto write = [&](const auto& entry) {
    out << std::exchange(separator, ",\n") << ToGeoJson(entry, map.projection).str();
  };
  std::ranges::for_each(map.features, write);
  std::ranges::for_each(map.floor_layers, write);
  out << "\n]}\n";
}

}  // namespace tusk::tools
