#include "tools/view/stage.h"

#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "tools/common/geojson_writer.h"
#include "tools/view/floors.h"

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
  const Frame& frame;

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

  template <class Solid>
  void Shaped(std::string_view role, const Solid& feature) const {
    const Heights& heights = feature.heights;
    json.Add("role", role).Add("tags", feature.tags);
    if (heights != Heights{}) json.Add("heights", std::vector{heights.min, heights.max});
    std::visit(*this, feature.shape);
  }
  void operator()(const Obstacle& obstacle) const { Shaped("obstacle", obstacle); }
  void operator()(const Area& area) const { Shaped("area", area); }
  void operator()(const Link& link) const {
    json.Add("role", "link").Add("tags", link.tags).Add("one_way", link.one_way);
    const std::vector ends{FromWorld(link.from, link.from_height, frame),
                           FromWorld(link.to, link.to_height, frame)};
    json.Add("lines", std::vector(1, ends)).Add("closed", false).Add("radius", 0);
  }
};

}  // namespace

Stage::Stage(Service& service, Recorder& recorder, OpenedMap& opened)
    : service_(service), recorder_(recorder), meshes_(std::move(opened.meshes)) {
  std::vector<MapFeature> features = std::exchange(opened.map.features, {});
  map_ = opened.map;
  for (const bool enabled : {true, false}) {
    for (MapFeature& part : std::exchange(enabled ? features : opened.setup.switched_off, {})) {
      pieces_.push_back({std::move(part), {true, enabled}, opened.built.ids[pieces_.size()]});
    }
  }
  for (const auto& named : opened.built.by_id) names_.insert(named.first);
  for (const auto& named : opened.built.by_name) names_.insert(named.first);
}

MapFeature Stage::Piece::Moved(Point offset) const {
  MapFeature moved = part;
  internal::ForEachPoint(moved.feature, [&](Point& point) { point = point + offset; });
  return moved;
}

std::size_t Stage::Make(MapFeature part) {
  pieces_.push_back({std::move(part)});
  return pieces_.size() - 1;
}

Result<Placement> Stage::PlacementOf(std::size_t piece) const {
  if (piece < pieces_.size()) return pieces_[piece].placement;
  return Error{"the map has no such feature"};
}

Result<> Stage::Place(std::size_t number, const Placement& next) {
  Piece& piece = pieces_[number];
  Placement& now = piece.placement;
  if (next.present && !now.present) {
    if (Result<> brought = Bring(piece, next.offset); !brought) return brought;
  }
  if (next.present && next.offset != now.offset) {
    const Point by = next.offset - now.offset;
    if (Result<> moved = service_.Move(piece.id, by); !moved) return moved;
    recorder_.Write(LineFor("move", number).Add("by", Turned(by, recorder_.frames().script)));
  }
  if (next.present && next.enabled != now.enabled) {
    (void)service_.SetEnabled(piece.id, next.enabled);
    recorder_.Write(LineFor("enable", number).Add("enabled", next.enabled));
  }
  if (!next.present && now.present) {
    (void)service_.Remove(piece.id);
    recorder_.Write(LineFor("remove", number));
  }
  now = next;
  journal_.push_back(number);
  return {};
}

Result<> Stage::Bring(Piece& piece, Point offset) {
  MapFeature moved = piece.Moved(offset);
  Error why;
  piece.id = service_.Add(moved.feature, &why);
  if (!piece.id) return why;
  piece.placement = {true, true, offset};
  do {
    piece.script_id = "added-" + std::to_string(++additions_);
  } while (names_.contains(piece.script_id));
  const Frame& frame = recorder_.frames().script;
  internal::ForEachPoint(moved.feature, [&](Point& point) { point = Turned(point, frame); });
  recorder_.Write(
      Op("add").Add("id", piece.script_id).Add("feature", ToGeoJson(moved, map_.projection)));
  return {};
}

JsonLine Stage::LineFor(std::string_view op, std::size_t number) const {
  const std::string& id = pieces_[number].script_id;
  return id.empty() ? Op(op).Add("shape", number + 1) : Op(op).Add("id", id);
}

void Stage::Describe(JsonLine& json) const {
  std::vector<Rings> floor;
  floor.reserve(map_.floor.size());
  for (const Polygon& polygon : map_.floor) floor.push_back(RingsOf(polygon));
  std::vector<JsonLine> features;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (pieces_[i].placement.present) features.push_back(JsonOf(i));
  }
  json.Add("bounds", std::vector{map_.bounds.min, map_.bounds.max}).Add("floor", floor);
  json.Add("y_down", map_.y_down).Add("in_metres", map_.projection.has_value());
  json.Add("notes", map_.notes).Add("features", features);
  if (const std::optional<Up> up = recorder_.frames().script.up) {
    json.Add("floors", DescribeFloors(map_, meshes_).Add("y_up", up == Up::kY));
  }
}

std::vector<JsonLine> Stage::ChangesSince(std::size_t version) const {
  std::set<std::size_t> changed;
  for (std::size_t i = version; i < journal_.size(); ++i) changed.insert(journal_[i]);
  std::vector<JsonLine> features;
  features.reserve(changed.size());
  for (const std::size_t number : changed) features.push_back(JsonOf(number));
  return features;
}

JsonLine Stage::JsonOf(std::size_t number) const {
  const Piece& piece = pieces_[number];
  const auto& [present, enabled, offset] = piece.placement;
  JsonLine json;
  json.Add("id", number).Add("name", piece.part.name.empty() ? piece.part.id : piece.part.name);
  json.Add("present", present).Add("enabled", enabled).Add("offset", offset);
  std::visit(FeatureWriter{json, recorder_.frames().page}, piece.part.feature);
  return json;
}

void Stage::Save(SavedMap& saved) const {
  saved.map = map_;
  for (const Piece& piece : pieces_) {
    const auto& [present, enabled, offset] = piece.placement;
    if (!present) continue;
    (enabled ? saved.map.features : saved.setup.switched_off).push_back(piece.Moved(offset));
  }
}

}  // namespace tusk::tools::view
