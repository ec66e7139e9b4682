#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/io/maps/degrees.h"
#include "core/io/maps/features.h"
#include "core/io/maps/plane_fit.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

using Kind = Node::Kind;

const std::vector<Node>& ListOf(const Node& node, std::string_view items) {
  if (node.kind != Kind::kArray || !node.numbers.empty()) {
    Refuse("expected a list of " + std::string(items) + ", found " +
           (node.numbers.empty() ? node.Describe() : "a list of numbers"));
  }
  return node.children;
}

// Calls `read` on each item. A refusal names the item, counting from 1.
template <class Read>
void ForEach(const Node& list, const std::string& item, const Read& read) {
  std::size_t number = 0;
  for (const Node& child : ListOf(list, item + "s")) {
    ++number;
    try {
      read(child);
    } catch (const BadInput& refusal) {
      Refuse(item + " " + std::to_string(number), refusal.what());
    }
  }
}

Point ReadPosition(const Node& position) {
  if (position.numbers.size() >= 2) return {position.numbers[0], position.numbers[1]};
  const std::vector<Node>& values = position.children;  // A height may be null.
  if (position.kind != Kind::kArray || values.size() < 2 || values[0].kind != Kind::kNumber ||
      values[1].kind != Kind::kNumber) {
    Refuse("expected two numbers, as [x, y]");
  }
  return {values[0].number, values[1].number};
}

std::vector<Point> ReadPositions(const Node& list) {
  std::vector<Point> points;
  points.reserve(list.children.size());
  ForEach(list, "position", [&](const Node& item) { points.push_back(ReadPosition(item)); });
  return points;
}

// The positions that have a third number, from lists nested to any depth.
void AppendCorners(const Node& node, std::vector<Point3>& corners, std::size_t& without) {
  if (node.numbers.size() >= 3) {
    corners.push_back({node.numbers[0], node.numbers[1], node.numbers[2]});
  } else if (!node.numbers.empty() ||
             (!node.children.empty() && node.children[0].kind == Kind::kNumber)) {
    ++without;
  } else {
    for (const Node& child : node.children) AppendCorners(child, corners, without);
  }
}

// Two numbers. If `open`, a null is no limit.
std::optional<Heights> AsTwoNumbers(const Node& list, bool open) {
  Heights two;
  if (list.numbers.size() == 2) two = {list.numbers[0], list.numbers[1]};
  if (list.kind != Kind::kArray || list.numbers.size() + list.children.size() != 2) return {};
  for (std::size_t i = 0; i < list.children.size(); ++i) {
    const Node& item = list.children[i];
    if (item.kind == Kind::kNumber) (i == 0 ? two.min : two.max) = item.number;
    if (item.kind != Kind::kNumber && !(open && item.kind == Kind::kNull)) return {};
  }
  for (const double number : {two.min, two.max}) {
    if (std::isfinite(number) && std::abs(number) > kMaxProperty) return {};
  }
  return two;
}

// A list, words in one string, or OpenStreetMap's object, whose pairs become "key=value".
void ReadTags(const Node& tags, std::vector<std::string>& words) {
  if (tags.kind == Kind::kString) {
    words = SplitWords(tags.text);
  } else if (tags.kind == Kind::kObject) {
    for (const Node& tag : tags.children) words.push_back(tag.key + "=" + tag.text);
  } else {
    for (const Node& tag : ListOf(tags, "strings as \"tags\"")) {
      if (tag.kind == Kind::kString) words.push_back(tag.text);
    }
    if (words.size() < tags.children.size()) Refuse("each of \"tags\" must be a string");
  }
}

// Whether a feature has "key" or "key=value". Some OpenStreetMap exports nest them under "tags".
bool HasProperty(const Node& properties, std::string_view condition) {
  const std::size_t equals = condition.find('=');
  const std::string_view key = Trimmed(condition.substr(0, equals));
  const Node* found = properties.Find(key);
  if (const Node* tags = properties.Find("tags"); found == nullptr && tags != nullptr)
    found = tags->Find(key);
  if (found == nullptr || equals == std::string_view::npos) return found != nullptr;
  const std::string_view wanted = Trimmed(condition.substr(equals + 1));
  const auto is_wanted = [&](const Node& value) {
    return SameWord(Trimmed(value.text), wanted) ||
           (value.kind == Kind::kNumber && ToNumber(wanted) == value.number);
  };
  return is_wanted(*found) || std::ranges::any_of(found->children, is_wanted);
}

// Published files put anything under "id" and "name", so neither is ever an error.
std::string Label(const Node& object, std::string_view key) {
  const Node* label = object.Find(key);
  return label == nullptr ? "" : label->text;
}

// Collects features, in the file's own coordinates.
class FeatureReader {
 public:
  // With `strict`, a property that cannot be used is refused. Otherwise it gets a note.
  FeatureReader(const std::vector<std::string>& where, bool strict)
      : where_(where), strict_(strict) {}

  std::vector<MapFeature> parts;
  // Of points with no radius, and of features that were not chosen. They count only towards the
  // bounds.
  std::vector<Point> marks;

  void Read(const Node& feature) {
    if (feature.kind != Kind::kObject) Refuse("expected an object, found " + feature.Describe());
    const Node none;
    const Node* found = feature.Find("properties");
    const Node& properties = found == nullptr ? none : *found;
    id_ = Label(feature, "id");
    if (id_.empty()) id_ = Label(properties, "id");
    name_ = Label(properties, "name");
    ++features_;
    chosen_ = where_.empty();
    for (const std::string& condition : where_) {
      if (!HasProperty(properties, condition)) continue;
      ++kinds_[condition];
      chosen_ = true;
    }
    const std::size_t before = parts.size();
    Within(id_.empty() ? "" : "id " + Quoted(id_), [&] {
      ReadProperties(chosen_ ? properties : none);
      const Node* geometry = feature.Find("geometry");
      if (geometry == nullptr && !SameWord(feature.Text("type"), "Feature")) geometry = &feature;
      ReadGeometry(geometry == nullptr ? none : *geometry);
    });
    taken_ += parts.size() > before ? 1 : 0;
    if (!where_.empty() || parts.size() == before || attributes_.role != Role::kObstacle) return;
    for (const char* key : {"building", "barrier", "highway", "railway", "waterway", "landuse",
                            "leisure", "natural", "amenity", "boundary", "route"}) {
      if (HasProperty(properties, key)) return void(++kinds_[key]);
    }
  }

  // Call it once the map's features, which were `parts`, are in metres. It moves the layers out of
  // them. Third coordinates count only from here on, so a map without floors is read as flat.
  void SortOutFloors(Map& map) {
    if (layers_.empty() && map.has_ground) return;
    for (const auto& [part, ends] : link_ends_) {
      Link& link = std::get<Link>(map.features[part].feature);
      link.from_height = ends.min;
      link.to_height = ends.max;
    }
    std::vector<MapFeature> others;
    for (std::size_t i = 0; i < map.features.size(); ++i) {
      MapFeature& part = map.features[i];
      const auto found = layers_.find(i);
      if (found == layers_.end()) {
        others.push_back(std::move(part));
        continue;
      }
      PendingLayer& pending = found->second;
      Layer& layer = pending.layer;
      for (Point3& corner : pending.corners) {
        const Point at = map.projection ? map.projection->ToMetres(PlanOf(corner)) : PlanOf(corner);
        corner = {at.x, at.y, corner.z};
      }
      if (!pending.corners.empty())
        Within(pending.place, [&] { FitPlane(pending.corners, layer); });
      Area& area = std::get<Area>(part.feature);
      layer.floor = std::get<Polygon>(std::move(area.shape));
      layer.tags = std::move(area.tags);
      map.floor_layers.push_back({std::move(layer), std::move(part.id), std::move(part.name)});
    }
    map.features = std::move(others);
  }

  void WriteNotes(std::vector<std::string>& notes) {
    if (!where_.empty() && kinds_.empty())
      Refuse("no feature has any of the properties " + Listed(where_));
    for (const std::string& condition : where_) kinds_.try_emplace(condition, 0);
    std::vector<std::string> counts;
    for (const auto& [kind, count] : kinds_)
      counts.push_back(std::to_string(count) + " with " + Quoted(kind));
    if (!counts.empty()) {
      notes.push_back(
          "took " + std::to_string(taken_) + " of " + Counted(features_, "feature") + ": " +
          Joined(counts) +
          (where_.empty()
               ? "; all of those are obstacles, so choose with --where, as in --where building"
               : ""));
    }
    if (points_ > 0)
      notes.push_back("left out " + Counted(points_, "point") + " with no \"radius\"");
    if (empty_ > 0) notes.push_back("left out " + Counted(empty_, "feature") + " with no geometry");
    if (at_zero_ > 0) {
      notes.push_back("put " + Counted(at_zero_, "layer") +
                      " at height 0, for want of a \"height\" or of third coordinates");
    }
    ignored_.AppendTo(notes);
  }

 private:
  // A layer is one of `parts`, as an area, until its points are projected.
  struct PendingLayer {
    Layer layer;
    std::vector<Point3> corners;  // If they are to give its plane.
    std::string place;
  };

  void Ignore(const std::string& property, const std::string& cause) {
    strict_ ? Refuse(cause)
            : ignored_.Add(property, "feature " + std::to_string(features_) + ": " + cause);
  }

  void ReadProperties(const Node& properties) {
    attributes_ = {};
    radius_ = 0;
    layer_.reset();
    const auto read = [&](const char* name, const auto& use) {
      if (properties.Find(name) == nullptr) return;
      const Result<bool> used = ToResult("", [&] { return use(), true; });
      if (!used) Ignore(name, used.error().message);
    };
    read("role", [&] {
      const std::string word = properties.Text("role");
      if (SameWord(Trimmed(word), "layer")) layer_.emplace();
      if (!word.empty() && !ToRole(word) && !layer_)
        Refuse("\"role\" must be obstacle, area, link or layer, not " + Quoted(word));
      attributes_.role = layer_ ? Role::kArea : ToRole(word).value_or(Role::kObstacle);
    });
    read("tags", [&] { ReadTags(*properties.Find("tags"), attributes_.tags); });
    read("radius", [&] {
      const double radius = *properties.Number("radius");
      if (radius < 0 || radius > kMaxProperty)
        Refuse("\"radius\" must not be negative, or over 1e12");
      radius_ = radius;
    });
    const bool is_link = attributes_.role == Role::kLink;
    for (const Node& property : properties.children) ignored_.CheckSpelling(property.key, is_link);
    if (layer_) return ReadLayerProperties(properties);
    read("heights", [&] {
      const std::optional<Heights> heights = AsTwoNumbers(*properties.Find("heights"), !is_link);
      if (!heights || (!is_link && heights->min > heights->max)) {
        Refuse(is_link ? "the \"heights\" of a link must be two numbers, one for each end"
                       : "\"heights\" must be [lowest, highest], with null for no limit");
      }
      attributes_.heights = heights;
    });
    if (!is_link) return;
    read("one_way", [&] { attributes_.one_way = *properties.Bool("one_way"); });
    read("cost", [&] {
      const double cost = *properties.Number("cost");
      if (cost <= 0 || cost > kMaxProperty)
        Refuse("the cost of a link must be positive, and at most 1e12");
      attributes_.cost = cost;
    });
  }

  // The role is tusk's own, so a value that does not fit is a mistake and not another program's.
  void ReadLayerProperties(const Node& properties) {
    if (radius_ > 0) Refuse("a layer cannot have a \"radius\"");
    if (properties.Find("heights") != nullptr)
      Refuse("a layer has one \"height\", and no \"heights\"");
    const std::optional<double> height = properties.Number("height");
    const Node* slope = properties.Find("slope");
    layer_is_placed_ = height.has_value();
    layer_->height = height.value_or(0);
    if (slope == nullptr) return;
    const std::optional<Heights> rises = AsTwoNumbers(*slope, false);
    if (!rises || !height) {
      Refuse(
          "a layer's \"slope\" must be two numbers, what it rises for each unit of x and of y, "
          "from the \"height\" of its first point");
    }
    layer_->slope = {rises->min, rises->max};
  }

  // For the part that was just added.
  void KeepHeights(const Node& coordinates) {
    const bool is_link = std::holds_alternative<Link>(parts.back().feature);
    const bool is_layer = layer_ && std::holds_alternative<Area>(parts.back().feature);
    if (!is_link && !is_layer) return;
    std::vector<Point3> corners;
    std::size_t without = 0;
    if (is_link ? !attributes_.heights : !layer_is_placed_)
      AppendCorners(coordinates, corners, without);
    if (is_link) {
      if (corners.size() == 2) link_ends_[parts.size() - 1] = {corners[0].z, corners[1].z};
      return;
    }
    if (without > 0 && !corners.empty()) Refuse("only some of the layer's positions have a height");
    at_zero_ += without > 0 ? 1 : 0;
    std::string place = strict_ ? "" : "feature " + std::to_string(features_);
    layers_[parts.size() - 1] = {*layer_, std::move(corners), std::move(place)};
  }

  void ReadGeometry(const Node& geometry) {
    if (geometry.kind == Kind::kNull) return CountEmpty();
    const std::string type = Lowered(Trimmed(geometry.Text("type")));
    if (type.empty()) Refuse("the geometry has no \"type\"");
    if (type == "geometrycollection") {
      const Node& members = Member(geometry, "geometries");
      if (IsEmpty(members)) return CountEmpty();
      return ForEach(members, "part", [&](const Node& g) { ReadGeometry(g); });
    }
    const bool multi = type.starts_with("multi");
    const std::string single = type.substr(multi ? 5 : 0);
    if (single != "point" && single != "linestring" && single != "polygon") {
      Refuse("unknown type of geometry " + Quoted(geometry.Text("type")));
    }
    const auto read = [&](const Node& part) { ReadPart(single, part); };
    const Node& coordinates = Member(geometry, "coordinates");
    if (multi && !IsEmpty(coordinates)) {
      ForEach(coordinates, "part", read);
    } else {
      read(coordinates);
    }
  }

  static const Node& Member(const Node& geometry, std::string_view name) {
    if (const Node* member = geometry.Find(name)) return *member;
    const auto null = std::ranges::find(geometry.children, name, &Node::key);
    if (null == geometry.children.end()) Refuse("the geometry has no " + Quoted(name));
    return *null;
  }

  // Null, or lists that hold no position.
  static bool IsEmpty(const Node& node) {
    return node.kind == Kind::kNull || (node.kind == Kind::kArray && node.numbers.empty() &&
                                        std::ranges::all_of(node.children, IsEmpty));
  }

  void CountEmpty() { empty_ += chosen_ ? 1 : 0; }

  void ReadPart(std::string_view type, const Node& coordinates) {
    const std::size_t before = parts.size();
    if (IsEmpty(coordinates)) {
      CountEmpty();
    } else if (type == "polygon") {
      Add(ReadPolygon(coordinates));
    } else if (type == "linestring") {
      Wall wall{ReadPositions(coordinates), radius_};
      if (wall.points.size() < 2) Refuse("a line needs at least 2 positions");
      Add(std::move(wall));
    } else {
      Add(Circle{ReadPosition(coordinates), radius_});
    }
    if (parts.size() > before) KeepHeights(coordinates);
  }

  Polygon ReadPolygon(const Node& rings) const {
    Polygon polygon{.radius = radius_};
    ForEach(rings, "ring", [&](const Node& positions) {
      if (IsEmpty(positions)) return;
      std::vector<Point> ring = ReadPositions(positions);
      if (ring.size() > 3 && ring.front() == ring.back()) ring.pop_back();
      if (ring.size() < 3) Refuse("a ring needs at least 3 corners");
      (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = std::move(ring);
    });
    return polygon;
  }

  void Add(Shape shape) {
    const char* fault = FaultOfLink(shape, attributes_);
    if (layer_ && !std::holds_alternative<Polygon>(shape)) fault = "a layer must be a polygon";
    if (fault != nullptr) Ignore("role", fault);
    if (!chosen_ || (radius_ == 0 && std::holds_alternative<Circle>(shape))) {
      points_ += chosen_ ? 1 : 0;
      return ForEachPoint(shape, [&](Point point) {
        quota_.AddVertices(1);
        marks.push_back(point);
      });
    }
    parts.push_back(
        {MakeFeature(std::move(shape),
                     fault == nullptr ? attributes_ : Attributes{.tags = attributes_.tags}),
         id_, name_});
    quota_.Add(parts.back().feature);
    quota_.AddLabels(id_.size() + name_.size());
  }

  const std::vector<std::string>& where_;
  bool strict_;
  Quota quota_;
  PropertyNotes ignored_;
  std::map<std::string, std::size_t> kinds_;  // Features by condition, or by OpenStreetMap's key.
  std::size_t features_ = 0;
  std::size_t taken_ = 0;
  std::size_t points_ = 0;
  std::size_t empty_ = 0;
  std::size_t at_zero_ = 0;
  std::map<std::size_t, PendingLayer> layers_;  // These two by their place in `parts`.
  std::map<std::size_t, Heights> link_ends_;

  // Of the feature being read.
  bool chosen_ = true;
  std::string id_;
  std::string name_;
  Attributes attributes_;
  double radius_ = 0;
  std::optional<Layer> layer_;  // With no floor yet.
  bool layer_is_placed_ = false;
};

std::optional<Box> ReadBbox(const Node& root) {
  const Node* bbox = root.Find("bbox");
  if (bbox == nullptr) return std::nullopt;
  const std::vector<double>& values = bbox->numbers;
  if (values.empty() && bbox->kind == Kind::kArray && bbox->children.empty()) return std::nullopt;
  if (values.size() < 4 || values.size() % 2 != 0) {
    Refuse("\"bbox\" must be four numbers: [least x, least y, greatest x, greatest y]");
  }
  const std::size_t half = values.size() / 2;
  // That of a single point, or of one upright line, is true but cannot be the bounds.
  if (values[0] == values[half] || values[1] == values[half + 1]) return std::nullopt;
  return Box{{values[0], values[1]}, {values[half], values[half + 1]}};
}

// The "crs" member of the format's first edition, which GDAL and QGIS still write.
bool DeclaresDegrees(const Node& root) {
  const Node* crs = root.Find("crs");
  const Node* properties = crs == nullptr ? nullptr : crs->Find("properties");
  return properties != nullptr &&
         NamesDegrees(Label(*properties, "name") + Label(*properties, "code"));
}

// Reads a document that is one feature or geometry, and refuses one that is not GeoJSON.
void ReadRoot(const Node& root, FeatureReader& features) {
  const std::string type = root.Text("type");
  if (const Node* list = root.Find("features")) {
    // Its objects were read during the parse, so whatever is left is refused.
    ForEach(*list, "feature", [&](const Node& feature) { features.Read(feature); });
  } else if (root.Find("geometry") != nullptr || root.Find("coordinates") != nullptr ||
             root.Find("geometries") != nullptr) {
    features.Read(root);
  } else if (!SameWord(type, "FeatureCollection") || root.Find("bbox") == nullptr) {
    Refuse("not GeoJSON, Tiled or LDtk: there are no \"features\", \"layers\" or \"levels\"" +
           (type.empty() ? "" : ", and its type is " + Quoted(type)));
  }
}

}  // namespace

std::optional<Map> ReadGeoJson(std::string_view text, const MapOptions& options, Node& root,
                               bool (*is_other)(const Node& root)) {
  const Coords coords = options.coords;
  FeatureReader features(options.where, false);
  std::size_t count = 0;
  const auto read = [&](const Node& feature) {
    Within("feature " + std::to_string(++count), [&] { features.Read(feature); });
  };
  root = ParseJson(text, {"features", read});
  if (count == 0) RefuseForeignTree(root);
  if (count == 0 && is_other(root)) return std::nullopt;
  ReadRoot(root, features);
  Map map{.features = std::move(features.parts)};
  const std::optional<Box> bbox = ReadBbox(root);
  std::vector<Point>& marks = features.marks;
  if (!bbox && marks.empty() && map.features.empty()) {
    Refuse("there is no \"bbox\", and no feature to take bounds from");
  }
  map.bounds = bbox ? *bbox : ExtentOfPoints(map, marks, false);

  const bool declared = DeclaresDegrees(root);
  if (coords == Coords::kDegrees || (coords == Coords::kAuto && IsInDegrees(map, declared))) {
    if (!bbox) map.bounds = ExtentOfPoints(map, marks, true);
    ProjectToMetres(map);
    for (Point& mark : marks) mark = map.projection->ToMetres(mark);
  } else if (coords == Coords::kAuto && FitsDegrees(map.bounds) && (declared || !bbox)) {
    map.notes.emplace_back("read as planar; if it is in degrees, use --coords degrees");
  }
  if (!bbox) {
    const Box extent = Union(ExtentOf(map), ExtentOfPoints({}, marks, false));
    map.bounds = Grown(extent, LongerSide(extent) / 20);
    map.notes.emplace_back("no \"bbox\": the bounds are those of the features, and 5% more");
  }
  if (!(map.bounds.min.x < map.bounds.max.x && map.bounds.min.y < map.bounds.max.y)) {
    Refuse("the bounds are empty; give \"bbox\": [least x, least y, greatest x, greatest y]");
  }
  const Node* ground = root.Find("ground");
  map.has_ground = ground == nullptr || ground->kind != Kind::kBool || ground->text == "true";
  features.SortOutFloors(map);
  features.WriteNotes(map.notes);
  return map;
}

Map ReadGeoJsonFeature(const Node& feature, const std::optional<Projection>& projection) {
  const std::vector<std::string> all;
  FeatureReader read(all, true);
  read.Read(feature);
  if (read.parts.empty()) {
    Refuse(read.marks.empty() ? "the feature has no geometry"
                              : "a point needs a \"radius\" to be an obstacle or area");
  }
  Map parts{.features = std::move(read.parts), .projection = projection};
  if (projection) ProjectToMetres(parts.features, *projection);
  read.SortOutFloors(parts);
  return parts;
}

}  // namespace tusk::internal::io
