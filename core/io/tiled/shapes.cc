#include "core/io/tiled/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <variant>

#include "core/geometry/vec.h"
#include "core/io/extent.h"

namespace tusk::internal::io::tiled {
namespace {

// How far, in pixels, the polygon round an ellipse may stand out from it.
constexpr double kTolerance = 0.1;

struct Affine {
  Point x{1, 0};  // Where the axes go.
  Point y{0, 1};
  Point shift{};

  Point operator()(Point p) const { return x * p.x + y * p.y + shift; }
  // `inner` first, then this.
  Affine operator*(const Affine& inner) const {
    return {x * inner.x.x + y * inner.x.y, x * inner.y.x + y * inner.y.y, (*this)(inner.shift)};
  }
  bool KeepsCircles() const {
    return std::abs(Length2(x) - Length2(y)) + std::abs(Dot(x, y)) <= 1e-9 * Length2(x);
  }
};

Affine Moved(Point by) { return {.shift = by}; }
Affine Scaled(Point by) { return {{by.x, 0}, {0, by.y}}; }

// Quarter turns are exact, so that turned walls still meet.
Affine Turned(double degrees) {
  constexpr std::array<Point, 4> kQuarters = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const double within = std::fmod(degrees, 360);
  const double radians = within * std::numbers::pi / 180;
  const Point x = std::fmod(within, 90) == 0 ? kQuarters[static_cast<int>(within / 90 + 4) % 4]
                                             : Point{std::cos(radians), std::sin(radians)};
  return {x, Left(x)};
}

std::vector<Point> Transformed(std::vector<Point> points, const Affine& to_map) {
  for (Point& point : points) point = to_map(point);
  return points;
}

// An ellipse with these radii, pulled apart to fill `box`. The polygon touches it from outside, and
// is flush with all four sides of the box.
Polygon RoundedBox(const Box& box, Point radii, const Affine& to_map) {
  const double longest = std::max(radii.x, radii.y) * std::max(Length(to_map.x), Length(to_map.y));
  const double quarter = std::numbers::pi / 2;
  const double needed = quarter / (2 * std::acos(longest / (longest + kTolerance)));
  const int steps = needed < 64 ? std::max(3, static_cast<int>(std::ceil(needed))) : 64;
  const double step = quarter / steps;
  const Box centres{box.min + radii, box.max - radii};
  Polygon polygon;
  for (int i = 0; i < 4 * steps; ++i) {
    const double angle = (i + 0.5) * step;
    const Point out = Point{std::cos(angle), std::sin(angle)} * (1 / std::cos(step / 2));
    polygon.outline.push_back(
        to_map({(out.x > 0 ? centres.max : centres.min).x + out.x * radii.x,
                (out.y > 0 ? centres.max : centres.min).y + out.y * radii.y}));
  }
  return polygon;
}

Shape RoundShape(const Box& box, Outline outline, const Affine& to_map) {
  const Point half = (box.max - box.min) * 0.5;
  const double radius = std::min(half.x, half.y);
  const Point radii = outline == Outline::kCapsule ? Point{radius, radius} : half;
  if (radii.x != radii.y || !to_map.KeepsCircles()) return RoundedBox(box, radii, to_map);
  if (half.x == half.y) return Circle{to_map(Center(box)), radius * Length(to_map.x)};
  return Capsule{to_map(box.min + radii), to_map(box.max - radii), radius * Length(to_map.x)};
}

std::optional<Shape> BoxShape(Point size, Outline outline, const Affine& to_map) {
  if (size == Point{}) return std::nullopt;
  if (size.x == 0 || size.y == 0) return Wall{Transformed({{}, size}, to_map)};
  if (outline != Outline::kRectangle) return RoundShape(BoxOf({}, size), outline, to_map);
  return Polygon{Transformed({{}, {size.x, 0}, size, {0, size.y}}, to_map)};
}

std::optional<Shape> ShapeOfObject(const Object& object, const Affine& parent) {
  const Affine to_map = parent * Moved(object.at) * Turned(object.rotation);
  if (object.outline == Outline::kNone) return std::nullopt;
  if (object.outline != Outline::kPolygon && object.outline != Outline::kPolyline) {
    return BoxShape(object.size, object.outline, to_map);
  }
  std::vector<Point> points = Transformed(object.points, to_map);
  if (points.size() < 2) return std::nullopt;
  if (object.outline == Outline::kPolyline || points.size() == 2) return Wall{std::move(points)};
  return Polygon{std::move(points)};
}

// From a tile's image to a box of `size` at the origin. Swapping the axes of a box that is not
// square keeps its bottom left corner in place.
Affine ImageToBox(const TileRef& tile, Point image, Point size) {
  Point scale{size.x / image.x, size.y / image.y};
  if (tile.tileset->keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const Point centre = tile.swap_xy ? Point{size.y / 2, size.y - size.x / 2} : size * 0.5;
  const Affine swap = tile.swap_xy ? Affine{{0, 1}, {1, 0}} : Affine{};
  return Moved(centre + Scaled(scale)(tile.tileset->offset)) *
         Scaled({tile.flip_x ? -1.0 : 1.0, tile.flip_y ? -1.0 : 1.0}) * swap * Scaled(scale) *
         Moved(image * -0.5);
}

Point Or(Point size, Point fallback) { return size.x > 0 && size.y > 0 ? size : fallback; }

// A shape drawn on a tile is solid unless a trait says otherwise.
std::vector<Feature> CollisionShapes(const TileInfo& tile, const Traits& outer,
                                     const Affine& to_map) {
  std::vector<Feature> features;
  for (const Object& object : tile.shapes) {
    const std::optional<Meaning> meaning =
        object.traits.WithTag(object.class_name).Over(outer).ToMeaning(true);
    std::optional<Shape> shape = ShapeOfObject(object, to_map);
    if (meaning && shape && meaning->role != Role::kLink) {
      features.push_back(MakeFeature(std::move(*shape), *meaning));
    }
  }
  return features;
}

std::vector<Feature> Single(std::optional<Shape> shape, const std::optional<Meaning>& meaning) {
  if (!shape || !meaning) return {};
  return {MakeFeature(std::move(*shape), *meaning)};
}

bool CoversCell(const Feature& feature, Point size) {
  const auto* polygon = std::get_if<Polygon>(ShapeOf(feature));
  const std::array<Point, 4> corners = {{{}, {size.x, 0}, size, {0, size.y}}};
  if (polygon == nullptr || polygon->outline.size() != 4) return false;
  const std::vector<Point>& ring = polygon->outline;
  return std::is_permutation(corners.begin(), corners.end(), ring.begin()) &&
         ring[0] + ring[2] == size;
}

// A shape that is exactly its cell becomes the cell's fill, and so merges with its neighbours.
void PromoteToFill(Cell& cell, Point size) {
  const auto full = std::find_if(cell.features.begin(), cell.features.end(),
                                 [&](const Feature& feature) { return CoversCell(feature, size); });
  if (full == cell.features.end()) return;
  cell.fill = std::holds_alternative<Area>(*full) ? Cell::Fill::kArea : Cell::Fill::kObstacle;
  cell.tags = std::visit([](const auto& feature) { return feature.tags; }, *full);
  cell.features.erase(full);
}

}  // namespace

std::vector<Feature> FeaturesOfObject(const Object& object, const Traits& layer, Point offset,
                                      bool by_default) {
  if (!object.tile) {
    return Single(ShapeOfObject(object, Moved(offset)),
                  object.traits.WithTag(object.class_name).Over(layer).ToMeaning(by_default));
  }
  const TileRef& tile = *object.tile;
  const Traits traits = object.traits.WithTag(object.class_name)
                            .Over(tile.info->traits.WithTag(tile.info->class_name))
                            .Over(layer);
  const Point size = Or(object.size, tile.info->size);
  const Point image = Or(tile.info->size, size);
  if (!(size.x > 0 && size.y > 0)) return {};
  const Affine to_map = Moved(offset + object.at) * Turned(object.rotation) *
                        Moved(-Scaled(size)(tile.tileset->anchor)) * ImageToBox(tile, image, size);
  if (!tile.info->shapes.empty()) return CollisionShapes(*tile.info, traits, to_map);
  return Single(BoxShape(image, Outline::kRectangle, to_map), traits.ToMeaning(by_default));
}

Cell CellOf(std::uint32_t gid, const Tilesets& tilesets, const Traits& layer, Point size) {
  Cell cell;
  if ((gid & kIdBits) == 0) return cell;
  const TileRef tile = LookUp(tilesets, gid);
  const Traits traits = tile.info->traits.WithTag(tile.info->class_name).Over(layer);
  if (tile.info->shapes.empty()) {
    const std::optional<Meaning> meaning = traits.ToMeaning(false);
    if (!meaning || meaning->role == Role::kLink) return cell;
    return {meaning->role == Role::kArea ? Cell::Fill::kArea : Cell::Fill::kObstacle,
            meaning->tags};
  }
  // An image stands on its cell's bottom left corner.
  const Point image = Or(tile.info->size, size);
  const Point drawn = tile.tileset->fit_to_cell ? size : image;
  cell.features = CollisionShapes(*tile.info, traits,
                                  Moved({0, size.y - drawn.y}) * ImageToBox(tile, image, drawn));
  PromoteToFill(cell, size);
  return cell;
}

}  // namespace tusk::internal::io::tiled
