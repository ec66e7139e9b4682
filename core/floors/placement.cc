#include "core/floors/placement.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/floors/coverage.h"
#include "core/geometry/cell_outlines.h"
#include "core/world/snapshot.h"

namespace tusk::internal {
namespace {

// Outlines are cut into squares of 2^this cells. An area's toll is paid in each, so those are
// large.
constexpr int kAreaOutlineBits = 11;

// All that is off the ground, as an obstacle that stops only those who walk on it.
ShapePtr OffGround(const CollisionShape& ground, const Gait& gait) {
  const Box box = Grown(ground.box(), 4 * gait.cell);
  Polygon polygon{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, {{}}};
  for (const Vertex& vertex : ground.vertices()) {
    polygon.holes.back().push_back(vertex.at);
    if (vertex.to_next <= 0) polygon.holes.emplace_back();
  }
  std::erase_if(polygon.holes, [](const auto& ring) { return ring.size() < 3; });
  return *CollisionShape::Of(Obstacle{polygon, {}, {-kInfinity, gait.voxel() / 4}});
}

}  // namespace

bool Concerns(const CollisionShape& shape, double floor, const Gait& gait) {
  if (shape.elevation() == nullptr) return true;
  const auto [min, max] = shape.elevation()->heights;
  // On a slope, a cell is as high as its highest corner.
  const double error = gait.voxel() + gait.cell;
  if (shape.role() == Role::kArea) return min - gait.voxel() <= floor && floor <= max + error;
  return min < floor + gait.height &&
         (max > floor + gait.voxel() / 8 + 1e-6 * std::abs(floor) || min >= floor - gait.voxel());
}

std::vector<ShapePtr> Placement::Of(const ShapePtr& feature) const {
  const Gait& gait = sheets_.gait();
  const bool has_ground = sheets_.world().has_ground();
  std::vector<ShapePtr> placed;
  if (feature->role() == Role::kLink) PlaceLink(*feature, placed);
  if (feature->role() == Role::kLink || (feature->role() == Role::kFloor && !has_ground) ||
      (feature->has_floors() && feature->tags().empty()))
    return placed;
  const ShapePtr shape = feature->role() == Role::kFloor ? OffGround(*feature, gait) : feature;
  std::map<SheetId, Cells> cells;
  sheets_.FindTile(Grown(shape->box(), gait.cell), [&](CellIndex index, const FloorTile* tile) {
    if (tile != nullptr) AddCells(*shape, index, *tile, cells);
    return false;
  });
  if (has_ground && !shape->has_floors() && Concerns(*shape, 0, gait)) {
    cells.erase(kGroundSheet);
    placed.push_back(feature->role() == Role::kFloor ? shape->Flattened({}) : shape);
  }
  for (const auto& [sheet, under] : cells) {
    if (shape->has_floors() || under.has_others) {
      PlaceOutlines(*shape, sheet, under.concerned, placed);
    } else if (shape->elevation() == nullptr || !under.concerned.empty()) {
      placed.push_back(shape->Flattened(sheets_.OffsetOf(sheet)));
    }
  }
  if (shape->role() != Role::kCostGrid) AddLinksRound(placed);
  return placed;
}

void Placement::PlaceLink(const CollisionShape& link, std::vector<ShapePtr>& placed) const {
  const std::optional<Footing> from = sheets_.Under(link.LinkEnd(0));
  const std::optional<Footing> to = sheets_.Under(link.LinkEnd(1));
  if (!from || !to || from->floor->owner == kNoSheet || to->floor->owner == kNoSheet) return;
  const Result<ShapePtr> shape =
      CollisionShape::Of(Link{sheets_.InAtlas(*from), sheets_.InAtlas(*to), {}, link.one_way()});
  if (!shape) return;  // Both ends are at one place.
  placed.push_back(
      (*shape)->WithExtras({link.tags().begin(), link.tags().end()}, link.link_cost()));
  placed.back()->set_id(link.id());
}

void Placement::AddCells(const CollisionShape& shape, CellIndex index, const FloorTile& tile,
                         std::map<SheetId, Cells>& cells) const {
  for (const FloorTile::Slice& slice : tile.slices) cells[slice.sheet];
  if (shape.elevation() == nullptr || tile.slices.empty()) return;
  const Gait& gait = sheets_.gait();
  // An obstacle takes every cell that it touches, and so does an area, which may be forbidden.
  const std::vector<std::uint8_t> covered = CellsCovered(
      shape, sheets_.BoxOfTile(index).min, gait.cell, FloorTile::kSide, 0.7072 * gait.cell);
  const CellIndex first{index.x * FloorTile::kSide, index.y * FloorTile::kSide};
  for (const FloorTile::Slice& slice : tile.slices) {
    Cells& under = cells[slice.sheet];
    for (std::size_t column = 0; column < covered.size(); ++column) {
      if (covered[column] == 0 || slice.shown[column] == Floor::kNone) continue;
      const Floor& floor = tile.floors[column][slice.shown[column]];
      if (shape.has_floors() ? floor.source == static_cast<std::uint32_t>(shape.hash())
                             : Concerns(shape, floor.height, gait)) {
        const auto place = static_cast<int>(column);
        under.concerned.push_back(first +
                                  CellIndex{place % FloorTile::kSide, place / FloorTile::kSide});
      } else {
        under.has_others = true;
      }
    }
  }
}

void Placement::PlaceOutlines(const CollisionShape& shape, SheetId sheet,
                              std::span<const CellIndex> cells,
                              std::vector<ShapePtr>& placed) const {
  const bool is_obstacle = shape.role() == Role::kObstacle;
  std::map<CellIndex, std::vector<CellIndex>> squares;
  for (const CellIndex cell : cells)
    squares[cell.Above(is_obstacle ? FloorTile::kBits : kAreaOutlineBits)].push_back(cell);
  for (const auto& [square, members] : squares) {
    const auto [left, right] = std::ranges::minmax(members, {}, &CellIndex::x);
    const auto [bottom, top] = std::ranges::minmax(members, {}, &CellIndex::y);
    const int width = right.x - left.x + 1;
    const int height = top.y - bottom.y + 1;
    std::vector<std::uint8_t> filled(static_cast<std::size_t>(width) *
                                     static_cast<std::size_t>(height));
    for (const CellIndex cell : members)
      filled[static_cast<std::size_t>((cell.y - bottom.y) * width + cell.x - left.x)] = 1;
    const Point corner{static_cast<double>(left.x), static_cast<double>(bottom.y)};
    const auto place = [&](std::vector<Point>& ring) {
      for (Point& p : ring) p = (corner + p) * sheets_.gait().cell + sheets_.OffsetOf(sheet);
    };
    for (Polygon& polygon : TraceOutlines(filled, width, height)) {
      place(polygon.outline);
      std::ranges::for_each(polygon.holes, place);
      const Feature outline = is_obstacle ? Feature(Obstacle{polygon}) : Area{polygon};
      placed.push_back((*CollisionShape::Of(outline))
                           ->WithExtras({shape.tags().begin(), shape.tags().end()}, 0));
      placed.back()->set_id(shape.id());
    }
  }
}

// A shape may cover a seam's only link and still leave room to cross, so round its edges every
// other cell gets one.
void Placement::AddLinksRound(std::vector<ShapePtr>& placed) const {
  std::set<std::tuple<CellIndex, SheetId, SheetId>> links;
  for (const ShapePtr& shape : placed) {
    const SheetId sheet = sheets_.SheetAt(Center(shape->box()));
    const Point offset = sheets_.OffsetOf(sheet);
    const double reach = shape->radius() + (girth_.reach + 2) * sheets_.gait().cell;
    for (const Vertex& edge : shape->vertices()) {
      const Point a = edge.at - offset;
      const Point b = edge.next() - offset;
      sheets_.FindTile(Grown(BoxOf(a, b), reach), [&](CellIndex index, const FloorTile*) {
        for (const SeamCell& seam : seams_of_(index)) {
          if ((seam.lower == sheet || seam.higher == sheet) &&
              (seam.cell.x + seam.cell.y) % 2 == 0 &&
              Distance2ToSegment(sheets_.CenterOf(seam.cell), a, b) < Square(reach))
            links.emplace(seam.cell, seam.lower, seam.higher);
        }
        return false;
      });
    }
  }
  for (const auto& [cell, lower, higher] : links)
    placed.push_back(SeamCell{cell, lower, higher}.Link(sheets_));
}

}  // namespace tusk::internal
