#include "core/io/extent.h"

#include <variant>

#include "core/geometry/vec.h"

namespace tusk::internal::io {
namespace {

struct RadiusOf {
  double operator()(const Box& /*box*/) const { return 0; }
  template <class Rounded>
  double operator()(const Rounded& shape) const {
    return shape.radius;
  }
};

}  // namespace

const Shape* ShapeOf(const Feature& feature) {
  if (const auto* obstacle = std::get_if<Obstacle>(&feature)) return &obstacle->shape;
  if (const auto* area = std::get_if<Area>(&feature)) return &area->shape;
  return nullptr;
}

Box ExtentOf(std::span<const Point> points) {
  Box box = kEmptyBox;
  for (const Point point : points) box = Union(box, point);
  return box;
}

Box ExtentOf(const Feature& feature) {
  Box box = kEmptyBox;
  ForEachPoint(feature, [&](Point point) { box = Union(box, point); });
  const Shape* shape = ShapeOf(feature);
  return shape == nullptr ? box : Grown(box, std::visit(RadiusOf(), *shape));
}

Box ExtentOf(const Map& map) {
  Box box = kEmptyBox;
  for (const Polygon& polygon : map.floor) box = Union(box, ExtentOf(polygon.outline));
  for (const MapFeature& part : map.features) box = Union(box, ExtentOf(part.feature));
  return box;
}

Box ExtentOfPoints(const Map& map) {
  Box box = kEmptyBox;
  ForEachPointOfMap(map, [&](Point point) { box = Union(box, point); });
  return box;
}

}  // namespace tusk::internal::io
