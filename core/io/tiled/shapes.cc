#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <variant>

#include "core/geometry/vec.h"
#include "core/io/maps/angles.h"
#include "core/io/maps/features.h"
#include "core/io/maps/names.h"
#include "core/io/tiled/model.h"
#include "core/io/tiled/rectangle_merger.h"

namespace tusk::internal::io::tiled {
namespace {

// How far, in pixels, the polygon round an ellipse may stand out from it.
constexpr double kTolerance = 0.1;

Affine Moved(Point by) { return {.shift = by}; }
Affine Scaled(Point by) { return {{by.x, 0}, {0, by.y}}; }

// Quarter turns are exact, so that turned walls still meet.
Affine Turned(double degrees) {
  constexpr std::array<Point, 4> kQuarters = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const double within = std::fmod(degrees, 360);
  const double radians = within * std::numbers::pi / 180;
  const Point x = std::fmod(within, 90) == 0 ? kQuarters[static_cast<int>(within / 90 + 4) % 4]
                                             : Direction(radians);
  return {x, Left(x)};
}

std::vector<Point> Transformed(std::vector<Point> points, const Affine& to_map) {
  for (Point& point : points) point = to_map(point);
  return points;
}

// A polygon that encloses `box` with its corners rounded to `radii`: an ellipse or a stretched
// capsule. It is flush with all four sides of the box.
Polygon RoundedBox(const Box& box, Point radii, const Affine& to_map) {
  const double longest = std::max(radii.x, radii.y) * std::max(Length(to_map.x), Length(to_map.y));
  const double quarter = std::numbers::pi / 2;
  int steps = 3;
  while (steps < 64 && Direction(quarter / steps / 2).x < longest / (longest + kTolerance)) ++steps;
  const double step = quarter / steps;
  const double reach = 1 / Direction(step / 2).x;
  const Box centres{box.min + radii, box.max - radii};
  Polygon polygon;
  for (int i = 0; i < 4 * steps; ++i) {
    const double angle = (i + 0.5) * step;
    const Point out = Direction(angle) * reach;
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

std::optional<Shape> ShapeOfObject(const Object& object, const Affine& parent,
                                   const Layout& layout) {
  // Tiled turns an object on screen, after any isometric projection.
  const Affine turn =
      object.rotation == 0 ? Affine() : layout.to_map * Turned(object.rotation) * layout.to_screen;
  const Affine to_map = parent * Moved(object.at) * turn;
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
Affine ImageToBox(const TileRef& tile, Point image, Point size, bool hexagon = false) {
  Point scale{size.x / image.x, size.y / image.y};
  if (tile.tileset->keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const bool swaps = tile.swap_xy && !hexagon;
  const Point centre = swaps ? Point{size.y / 2, size.y - size.x / 2} : size * 0.5;
  const Affine swap = swaps ? Affine{{0, 1}, {1, 0}} : Affine{};
  const double turn = hexagon ? (tile.swap_xy ? 60 : 0) + (tile.turn_120 ? 120 : 0) : 0;
  return Moved(centre + Scaled(scale)(tile.tileset->offset)) * Turned(turn) *
         Scaled({tile.flip_x ? -1.0 : 1.0, tile.flip_y ? -1.0 : 1.0}) * swap * Scaled(scale) *
         Moved(image * -0.5);
}

Point Or(Point size, Point fallback) { return size.x > 0 && size.y > 0 ? size : fallback; }

// A shape drawn on a tile is solid unless a trait says otherwise.
std::vector<Feature> CollisionShapes(const TileRef& tile, Point image, const Traits& outer,
                                     Affine to_map) {
  // On an isometric grid, shapes count from the top corner of a diamond at the foot of the image.
  const Layout& grid = tile.tileset->grid;
  if (grid.kind == Layout::kIsometric) {
    to_map = to_map * Moved({grid.tile.x / 2, image.y - grid.tile.y}) * grid.to_screen;
  }
  std::vector<Feature> features;
  for (const Object& object : tile.info->shapes) {
    const std::optional<Attributes> attributes =
        object.traits.WithTag(object.class_name).Over(outer).ToAttributes(true);
    std::optional<Shape> shape = ShapeOfObject(object, to_map, grid);
    if (attributes && shape && attributes->role != Role::kLink) {
      features.push_back(MakeFeature(std::move(*shape), *attributes));
    }
  }
  return features;
}

// A shape that is exactly its cell becomes the cell's fill, and so merges with its neighbours.
void PromoteToFill(Cell& cell, Point size) {
  const auto full = std::ranges::find(cell.features, Box{{}, size}, AsRectangle);
  if (full == cell.features.end()) return;
  cell.fill = std::holds_alternative<Area>(*full) ? Cell::Fill::kArea : Cell::Fill::kObstacle;
  cell.tags = TagsOf(*full);
  cell.features.erase(full);
}

// Games use "role" and "cost" too, so values that cannot make a link are passed over.
std::vector<Feature> Single(std::optional<Shape> shape, Traits traits, bool by_default,
                            PropertyNotes& notes) {
  if (!shape) return {};
  const bool is_link = traits.role == Role::kLink;
  if (const char* fault = FaultOfLink(*shape, {traits.role.value_or(Role::kObstacle)})) {
    notes.Add("role", fault);
    traits.role.reset();
  } else if (is_link && traits.cost && (*traits.cost <= 0 || *traits.cost > kMaxProperty)) {
    notes.Add("cost", "the cost of a link must be positive, and at most 1e12");
    traits.cost.reset();
  }
  const std::optional<Attributes> attributes = traits.ToAttributes(by_default);
  if (!attributes) return {};
  notes.CheckSpelling(traits.misspelt, is_link);
  return {MakeFeature(std::move(*shape), *attributes)};
}

}  // namespace

std::vector<Feature> FeaturesOfObject(const Object& object, const Layer& layer,
                                      const Layout& layout, bool by_default, PropertyNotes& notes) {
  const Point offset = layout.to_map(layer.offset);
  const Traits own = object.traits.WithTag(object.class_name);
  by_default |= SoundsSolid(object.class_name);
  if (!object.tile) {
    return Single(ShapeOfObject(object, Moved(offset), layout), own.Over(layer.traits), by_default,
                  notes);
  }
  const TileRef& tile = *object.tile;
  // An object with no class inherits its tile's.
  by_default |= object.class_name.empty() && SoundsSolid(tile.info->class_name);
  const Traits traits =
      own.Over(tile.info->traits.WithTag(tile.info->class_name)).Over(layer.traits);
  const Point size = Or(object.size, tile.info->size);
  const Point image = Or(tile.info->size, size);
  if (!(size.x > 0 && size.y > 0)) return {};
  const Point anchor =
      tile.tileset->anchor.value_or(Point{layout.kind == Layout::kIsometric ? 0.5 : 0, 1});
  const Affine to_map = Moved(offset + object.at) * layout.to_map * Turned(object.rotation) *
                        Moved(-Scaled(size)(anchor)) * ImageToBox(tile, image, size);
  if (!tile.info->shapes.empty()) return CollisionShapes(tile, image, traits, to_map);
  return Single(BoxShape(image, Outline::kRectangle, to_map), traits, by_default, notes);
}

Cell CellOf(std::uint32_t gid, const Tilesets& tilesets, const Traits& layer,
            const Layout& layout) {
  Cell cell;
  if ((gid & kIdBits) == 0) return cell;
  const TileRef tile = LookUp(tilesets, gid);
  const Traits traits = tile.info->traits.WithTag(tile.info->class_name).Over(layer);
  // An image stands on the bottom left corner of the box round its cell.
  const Point image = Or(tile.info->size, layout.tile);
  const Point drawn = tile.tileset->fit_to_cell ? layout.tile : image;
  const double left = layout.kind == Layout::kIsometric ? -layout.tile.x / 2 : 0;
  const Affine to_map = layout.to_map * Moved({left, layout.tile.y - drawn.y}) *
                        ImageToBox(tile, image, drawn, layout.kind == Layout::kHexagonal);
  if (!tile.info->shapes.empty()) {
    cell.features = CollisionShapes(tile, image, traits, to_map);
    if (!layout.staggered()) PromoteToFill(cell, layout.cell);
    return cell;
  }
  const std::optional<Attributes> whole = traits.ToAttributes(SoundsSolid(tile.info->class_name));
  if (!whole || whole->role == Role::kLink) return cell;
  // Other orientations draw images that reach beyond their cells, but those show height, not
  // ground.
  if (layout.kind != Layout::kOrthogonal ||
      (drawn == layout.tile && tile.tileset->offset == Point{})) {
    return {whole->role == Role::kArea ? Cell::Fill::kArea : Cell::Fill::kObstacle, whole->tags};
  }
  return {.features = {MakeFeature(*BoxShape(image, Outline::kRectangle, to_map), *whole)}};
}

}  // namespace tusk::internal::io::tiled
