#include "tools/common/geojson_writer.h"

#include <string>
#include <variant>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/scenes/outline.h"

namespace tusk::tools {
namespace {

struct Description {
  JsonLine properties;
  JsonLine geometry;

  void SetShape(const Shape& shape) {
    const scenes::Outline outline = scenes::OutlineOf(shape);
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
    geometry.Add("type", "LineString").Add("coordinates", std::vector{link.from, link.to});
  }
};

std::string FeatureJson(const MapFeature& entry) {
  Description description;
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
  line.AddRaw("properties", description.properties.str());
  return line.AddRaw("geometry", description.geometry.str()).str();
}

}  // namespace

void WriteGeoJson(const Map& map, std::ostream& out) {
  const auto& [min, max] = map.bounds;
  out << R"({"type":"FeatureCollection","bbox":)" << ToJson(std::vector{min.x, min.y, max.x, max.y})
      << R"(,"features":[)";
  const char* separator = "\n";
  for (const MapFeature& entry : map.features) {
    out << separator << FeatureJson(entry);
    separator = ",\n";
  }
  out << "\n]}\n";
}

}  // namespace tusk::tools
