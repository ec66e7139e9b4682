#include "core/io/maps/features.h"

#include <utility>
#include <variant>

#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {

std::optional<Role> ToRole(std::string_view word) {
  word = Trimmed(word);
  if (SameWord(word, "obstacle")) return Role::kObstacle;
  if (SameWord(word, "area")) return Role::kArea;
  if (SameWord(word, "link")) return Role::kLink;
  return std::nullopt;
}

Feature MakeFeature(Shape shape, const Attributes& attributes) {
  if (attributes.role == Role::kObstacle) return Obstacle{std::move(shape), attributes.tags};
  if (attributes.role == Role::kArea) return Area{std::move(shape), attributes.tags};
  const Wall* line = std::get_if<Wall>(&shape);
  if (line == nullptr || line->points.size() != 2) {
    Refuse("a link must be a line of exactly 2 points");
  }
  if (attributes.cost && *attributes.cost <= 0) Refuse("the cost of a link must be positive");
  return Link{line->points[0], line->points[1], attributes.cost, attributes.one_way,
              attributes.tags};
}

const Shape* ShapeOf(const Feature& feature) {
  if (const auto* obstacle = std::get_if<Obstacle>(&feature)) return &obstacle->shape;
  if (const auto* area = std::get_if<Area>(&feature)) return &area->shape;
  return nullptr;
}

Box ExtentOf(const Feature& feature) {
  Box box = kEmptyBox;
  ForEachPoint(feature, [&](Point point) { box = Union(box, point); });
  const auto grow = [&](const auto& shape) {
    if constexpr (requires { shape.radius; }) box = Grown(box, shape.radius);
  };
  if (const Shape* shape = ShapeOf(feature)) std::visit(grow, *shape);
  return box;
}

Box ExtentOf(const Map& map) {
  Box box = kEmptyBox;
  for (const Polygon& polygon : map.floor) {
    for (const Point point : polygon.outline) box = Union(box, point);
  }
  for (const MapFeature& part : map.features) box = Union(box, ExtentOf(part.feature));
  return box;
}

}  // namespace tusk::internal::io
