#include "core/io/geojson.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/geometry/vec.h"
#include "core/io/bad_input.h"
#include "core/io/degrees.h"
#include "core/io/extent.h"
#include "core/io/roles.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

using Kind = Node::Kind;

const std::vector<Node>& ListOf(const Node& node, std::string_view items) {
  if (node.kind != Kind::kArray || !node.numbers.empty()) {
    Refuse("", "expected a list of " + std::string(items) + ", found " +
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
    Refuse("", "expected two numbers, as [x, y]");
  }
  return {values[0].number, values[1].number};
}

std::vector<Point> ReadPositions(const Node& list) {
  std::vector<Point> points;
  points.reserve(list.children.size());
  ForEach(list, "position", [&](const Node& item) { points.push_back(ReadPosition(item)); });
  return points;
}

// A list, words in one string, or OpenStreetMap's object, whose pairs become "key=value".
std::vector<std::string> ReadTags(const Node* tags) {
  if (tags == nullptr) return {};
  if (tags->kind == Kind::kString) return SplitWords(tags->text);
  const bool pairs = tags->kind == Kind::kObject;
  std::vector<std::string> words;
  for (const Node& tag : pairs ? tags->children : ListOf(*tags, "strings as \"tags\"")) {
    if (!pairs && tag.kind != Kind::kString) {
      Refuse("", "each of \"tags\" must be a string, not " + tag.Describe());
    }
    words.push_back(pairs ? tag.key + "=" + tag.text : tag.text);
  }
  return words;
}

Meaning ReadMeaning(const Node& properties) {
  const std::string word = properties.Text("role");
  const std::optional<Role> role = word.empty() ? Role::kObstacle : ToRole(word);
  if (!role) Refuse("", "\"role\" must be obstacle, area or link, not " + Quoted(word));
  Meaning meaning{.role = *role, .tags = ReadTags(properties.Find("tags"))};
  if (role == Role::kLink) {
    meaning.cost = properties.Number("cost");
    meaning.one_way = properties.Bool("one_way").value_or(false);
  }
  return meaning;
}

// Published files put anything under "id" and "name", so neither is ever an error.
std::string Label(const Node& object, std::string_view key) {
  const Node* label = object.Find(key);
  return label == nullptr ? "" : label->text;
}

// Turns a feature into parts, and counts what has no shape.
class FeatureReader {
 public:
  explicit FeatureReader(GeoFeatures& out) : out_(out) {}

  void Read(const Node& feature) {
    if (feature.kind != Kind::kObject)
      Refuse("", "expected an object, found " + feature.Describe());
    const Node none;
    const Node* found = feature.Find("properties");
    const Node& properties = found == nullptr ? none : *found;
    id_ = Label(feature, "id");
    if (id_.empty()) id_ = Label(properties, "id");
    name_ = Label(properties, "name");
    Within(id_.empty() ? "" : "id " + Quoted(id_), [&] {
      meaning_ = ReadMeaning(properties);
      radius_ = properties.Number("radius").value_or(0);
      if (radius_ < 0) Refuse("", "\"radius\" must not be negative");
      const Node* geometry = feature.Find("geometry");
      if (geometry == nullptr && !SameWord(feature.Text("type"), "Feature")) geometry = &feature;
      if (geometry == nullptr) ++out_.empty;
      if (geometry != nullptr) ReadGeometry(*geometry);
    });
  }

 private:
  void ReadGeometry(const Node& geometry) {
    const std::string type = Lowered(Trimmed(geometry.Text("type")));
    if (type.empty()) Refuse("", "the geometry has no \"type\"");
    if (type == "geometrycollection") {
      ForEach(Member(geometry, "geometries"), "part", [&](const Node& g) { ReadGeometry(g); });
      return;
    }
    const bool multi = type.starts_with("multi");
    const std::string single = type.substr(multi ? 5 : 0);
    if (single != "point" && single != "linestring" && single != "polygon") {
      Refuse("", "unknown type of geometry " + Quoted(geometry.Text("type")));
    }
    const auto read = [&](const Node& part) { ReadPart(single, part); };
    const Node& coordinates = Member(geometry, "coordinates");
    if (multi && !IsEmptyList(coordinates)) {
      ForEach(coordinates, "part", read);
    } else {
      read(coordinates);
    }
  }

  static const Node& Member(const Node& geometry, std::string_view name) {
    const Node* member = geometry.Find(name);
    if (member == nullptr) Refuse("", "the geometry has no " + Quoted(name));
    return *member;
  }

  static bool IsEmptyList(const Node& node) {
    return node.kind == Kind::kArray && node.children.empty() && node.numbers.empty();
  }

  void ReadPart(std::string_view type, const Node& coordinates) {
    if (IsEmptyList(coordinates)) {
      ++out_.empty;
    } else if (type == "polygon") {
      Add(ReadPolygon(coordinates));
    } else if (type == "linestring") {
      Wall wall{ReadPositions(coordinates), radius_};
      if (wall.points.size() < 2) Refuse("", "a line needs at least 2 positions");
      Add(std::move(wall));
    } else if (radius_ > 0 || meaning_.role == Role::kLink) {
      Add(Circle{ReadPosition(coordinates), radius_});
    } else {
      out_.quota.AddVertices(1);
      out_.marks.push_back(ReadPosition(coordinates));
    }
  }

  Polygon ReadPolygon(const Node& rings) const {
    Polygon polygon{.radius = radius_};
    ForEach(rings, "ring", [&](const Node& positions) {
      std::vector<Point> ring = ReadPositions(positions);
      if (ring.size() > 3 && ring.front() == ring.back()) ring.pop_back();
      if (ring.size() < 3) Refuse("", "a ring needs at least 3 corners");
      (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = std::move(ring);
    });
    return polygon;
  }

  void Add(Shape shape) {
    out_.parts.push_back({MakeFeature(std::move(shape), meaning_), id_, name_});
    out_.quota.Add(out_.parts.back().feature);
    out_.quota.AddLabels(id_.size() + name_.size());
  }

  GeoFeatures& out_;
  std::string id_;
  std::string name_;
  Meaning meaning_;
  double radius_ = 0;
};

std::optional<Box> ReadBbox(const Node& root) {
  const Node* bbox = root.Find("bbox");
  if (bbox == nullptr) return std::nullopt;
  const std::vector<double>& values = bbox->numbers;
  if (values.size() != 4 && values.size() != 6) {
    Refuse("", "\"bbox\" must be four numbers: [least x, least y, greatest x, greatest y]");
  }
  const std::size_t half = values.size() / 2;
  return Box{{values[0], values[1]}, {values[half], values[half + 1]}};
}

// The "crs" member of the format's first edition, which GDAL and QGIS still write.
Coords DeclaredCoords(const Node& root) {
  const Node* crs = root.Find("crs");
  const Node* properties = crs == nullptr ? nullptr : crs->Find("properties");
  if (properties == nullptr) return Coords::kAuto;
  const std::string name = Lowered(Label(*properties, "name") + Label(*properties, "code"));
  for (const std::string_view geographic : {"crs84", "crs83", "4326", "4258", "4269", "4979"}) {
    if (name.ends_with(geographic)) return Coords::kDegrees;
  }
  return Coords::kAuto;
}

// Settles the units of `map`, whose bounds are so far those of its points or its bbox. Editors
// declare WGS 84 for any file with no system of its own, so a declaration alone is not enough.
bool IsInDegrees(const Node& root, Map& map, bool has_bbox) {
  if (!FitsDegrees(map.bounds)) return false;
  const bool declared = DeclaredCoords(root) == Coords::kDegrees;
  if (LooksLikeDegrees(map) || (declared && IsSmallEnoughToProject(map.bounds))) return true;
  if (declared || !has_bbox) {
    map.notes.emplace_back("read as planar; if it is in degrees, use --coords degrees");
  }
  return false;
}

void ReadRest(const Node& root, GeoFeatures& read) {
  const std::string type = root.Text("type");
  if (const Node* features = root.Find("features")) {
    for (const Node& feature : ListOf(*features, "features")) ReadNextFeature(feature, read);
  } else if (root.Find("geometry") != nullptr || root.Find("coordinates") != nullptr ||
             root.Find("geometries") != nullptr) {
    FeatureReader(read).Read(root);
  } else if (!SameWord(type, "FeatureCollection") || root.Find("bbox") == nullptr) {
    Refuse("", "neither GeoJSON nor a Tiled map: there are no \"features\" or \"layers\"" +
                   (type.empty() ? "" : ", and its type is " + Quoted(type)));
  }
}

}  // namespace

void ReadNextFeature(const Node& feature, GeoFeatures& features) {
  Within("feature " + std::to_string(++features.count),
         [&] { FeatureReader(features).Read(feature); });
}

Map ReadGeoJson(const Node& root, GeoFeatures features, Coords coords) {
  ReadRest(root, features);
  Map map{.features = std::move(features.parts)};
  const std::optional<Box> bbox = ReadBbox(root);
  std::vector<Point>& marks = features.marks;
  if (!bbox && marks.empty() && map.features.empty()) {
    Refuse("", "there is no \"bbox\", and no feature to take bounds from");
  }
  map.bounds = bbox ? *bbox : Union(ExtentOfPoints(map), ExtentOf(marks));

  if (coords == Coords::kDegrees ||
      (coords == Coords::kAuto && IsInDegrees(root, map, bbox.has_value()))) {
    if (!bbox) map.bounds = ExtentInDegrees(map, marks);
    ProjectToMetres(map);
    for (Point& mark : marks) mark = map.projection->ToMetres(mark);
  }
  if (!bbox) {
    const Box extent = Union(ExtentOf(map), ExtentOf(marks));
    map.bounds = Grown(extent, LongerSide(extent) / 20);
    map.notes.emplace_back("no \"bbox\": the bounds are those of the features, and 5% more");
  }
  if (!(map.bounds.min.x < map.bounds.max.x && map.bounds.min.y < map.bounds.max.y)) {
    Refuse("", "the bounds are empty; give \"bbox\": [least x, least y, greatest x, greatest y]");
  }
  if (!marks.empty()) {
    map.notes.push_back("left out " + Counted(marks.size(), "point") + " with no \"radius\"");
  }
  if (features.empty > 0) {
    map.notes.push_back("left out " + Counted(features.empty, "feature") + " with no geometry");
  }
  return map;
}

std::vector<MapFeature> ReadGeoJsonFeature(const Node& feature) {
  GeoFeatures read;
  FeatureReader(read).Read(feature);
  if (read.parts.empty()) {
    Refuse("", read.marks.empty() ? "the feature has no geometry"
                                  : "a point needs a \"radius\" to be an obstacle or area");
  }
  return std::move(read.parts);
}

}  // namespace tusk::internal::io
