#include "tools/view/stage.h"

#include <utility>
#include <variant>
#include <vector>

#include "core/world/grid_features.h"

namespace tusk::tools::view {
namespace {

using Rings = std::vector<std::vector<Point>>;

Rings RingsOf(const Polygon& polygon) {
  Rings rings = {polygon.outline};
  rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
  return rings;
}

// To the page, every shape is some lines, closed or not, grown by a radius.
struct FeatureWriter {
  JsonLine& json;

  void Lines(const Rings& lines, bool closed, double radius) const {
    json.Add("lines", lines).Add("closed", closed).Add("radius", radius);
  }
  void operator()(const Box& box) const {
    Lines({{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}}, true, 0);
  }
  void operator()(const Polygon& polygon) const { Lines(RingsOf(polygon), true, polygon.radius); }
  void operator()(const Wall& wall) const { Lines({wall.points}, false, wall.radius); }
  void operator()(const Circle& circle) const { Lines({{circle.center}}, false, circle.radius); }
  void operator()(const Capsule& pill) const { Lines({{pill.a, pill.b}}, false, pill.radius); }

  void operator()(const Obstacle& obstacle) const {
    json.Add("role", "obstacle").Add("tags", obstacle.tags);
    std::visit(*this, obstacle.shape);
  }
  void operator()(const Area& area) const {
    json.Add("role", "area").Add("tags", area.tags);
    std::visit(*this, area.shape);
  }
  void operator()(const Link& link) const {
    json.Add("role", "link").Add("tags", link.tags).Add("one_way", link.one_way);
    Lines({{link.from, link.to}}, false, 0);
  }
};

}  // namespace

Stage::Stage(Service& service, Map map, const std::vector<ObstacleId>& ids)
    : service_(service), map_(std::move(map)) {
  std::vector<MapFeature> parts = std::exchange(map_.features, {});
  for (std::size_t i = 0; i < parts.size(); ++i) pieces_[ids[i]].part = std::move(parts[i]);
}

Result<std::string> Stage::Add(const MapFeature& part) {
  Error why;
  const ObstacleId id = service_.Add(part.feature, &why);
  if (!id) return why;
  pieces_[id].part = part;
  return JsonOf(id);
}

Result<std::string> Stage::Move(ObstacleId id, Point by) {
  if (const Result<> moved = service_.Move(id, by); !moved) return moved.error();
  Point& offset = pieces_.at(id).offset;
  offset = {offset.x + by.x, offset.y + by.y};
  return JsonOf(id);
}

Result<std::string> Stage::SetEnabled(ObstacleId id, bool enabled) {
  if (const Result<> set = service_.SetEnabled(id, enabled); !set) return set.error();
  pieces_.at(id).enabled = enabled;
  return JsonOf(id);
}

Result<std::string> Stage::Remove(ObstacleId id) {
  if (const Result<> removed = service_.Remove(id); !removed) return removed.error();
  pieces_.erase(id);
  return std::string("null");
}

void Stage::Describe(JsonLine& json) const {
  std::vector<Rings> floor;
  for (const Polygon& polygon : map_.floor) floor.push_back(RingsOf(polygon));
  std::string features;
  for (const auto& [id, piece] : pieces_) {
    features.append(features.empty() ? "" : ",").append(JsonOf(id));
  }
  json.Add("bounds", std::vector{map_.bounds.min, map_.bounds.max}).Add("floor", floor);
  json.Add("y_down", map_.y_down).Add("in_metres", map_.projection.has_value());
  json.Add("notes", map_.notes).AddRaw("features", "[" + features + "]");
}

std::string Stage::JsonOf(ObstacleId id) const {
  const Piece& piece = pieces_.at(id);
  JsonLine json;
  json.Add("id", id.value).Add("name", piece.part.name.empty() ? piece.part.id : piece.part.name);
  json.Add("offset", piece.offset).Add("enabled", piece.enabled);
  std::visit(FeatureWriter{json}, piece.part.feature);
  return json.str();
}

}  // namespace tusk::tools::view
