#include "core/world/sheets.h"

#include <limits>
#include <map>

#include "core/world/snapshot.h"

namespace tusk::internal {
namespace {

FloorTile BlankTile(bool has_ground) {
  FloorTile tile;
  auto solids = std::make_shared<SolidTile>();
  for (int column = 0; column < FloorTile::kSide * FloorTile::kSide; ++column) {
    if (has_ground) {
      tile.floors.items.push_back({0, std::numeric_limits<float>::infinity(), 0, {}, kGroundSheet});
      solids->items.push_back({0, 0, 0, Surface::kFloor});
    }
    tile.floors.EndColumn();
    solids->EndColumn();
  }
  if (has_ground) tile.slices.push_back({kGroundSheet, {0, 0}, {}});
  tile.solids.fill(solids);
  return tile;
}

const FloorTile& Blank(bool has_ground) {
  static const std::array kTiles{BlankTile(false), BlankTile(true)};
  return kTiles[has_ground ? 1 : 0];
}

}  // namespace

Sheets::Sheets(std::shared_ptr<const Snapshot> world, const Gait& gait, Tiles tiles, Hash lineage)
    : world_(std::move(world)),
      gait_(gait),
      tiles_(std::move(tiles)),
      lineage_(lineage),
      blank_(&Blank(world_->has_ground())),
      per_cell_(1 / gait.cell),
      plan_(Grown(world_->bounds(), 2 * gait.cell)),
      stride_(std::ldexp(8.0, std::ilogb(LongerSide(plan_) + 4 * FloorTile::kSide * gait.cell))),
      origin_(Center(plan_) - Point{stride_, stride_} * 0.5) {
  std::map<SheetId, Heights> bands;
  if (world_->has_ground()) bands[kGroundSheet] = {0, 0};
  for (const auto& [index, tile] : tiles_) {
    missing_ += tile ? 0 : 1;
    if (!tile) continue;
    bytes_ += tile->floors.bytes() + tile->slices.size() * sizeof(FloorTile::Slice);
    for (const FloorTile::Slice& slice : tile->slices) {
      Heights& band = bands.try_emplace(slice.sheet, slice.heights).first->second;
      band = {std::min(band.min, slice.heights.min), std::max(band.max, slice.heights.max)};
    }
  }
  for (const auto& [sheet, heights] : bands) bands_.push_back({sheet, heights});
}

Box Sheets::InPlan(const Box& in_atlas) const {
  const SheetId sheet = SheetAt(in_atlas.min);
  if (sheet != SheetAt(in_atlas.max)) return kEverywhere;
  return {in_atlas.min - OffsetOf(sheet), in_atlas.max - OffsetOf(sheet)};
}

bool Sheets::IsBare(const Box& box) const {
  return world_->has_ground() && !FindTile(box, [](CellIndex, const FloorTile*) { return true; });
}

std::optional<Footing> Sheets::Shown(Point in_atlas) const {
  const SheetId sheet = SheetAt(in_atlas);
  const Point at = in_atlas - OffsetOf(sheet);
  if (!Contains(plan_, at)) return std::nullopt;
  const CellIndex cell = CellAt(at);
  const FloorTile* tile = TileOf(cell);
  const FloorTile::Slice* slice = tile->SliceOf(sheet);
  const std::size_t column = cell.Within(FloorTile::kBits);
  if (slice == nullptr || slice->shown[column] == Floor::kNone) return std::nullopt;
  return Footing{at, cell, tile, &tile->floors[column][slice->shown[column]]};
}

std::optional<Footing> Sheets::Under(const Point3& point) const {
  if (!Contains(world_->bounds(), PlanOf(point))) return std::nullopt;
  const CellIndex cell = CellAt(PlanOf(point));
  const FloorTile* tile = TileOf(cell);
  std::optional<Footing> footing;
  // A point just under a ceiling was meant to be on top of it.
  for (const Floor& floor : tile->floors[cell.Within(FloorTile::kBits)]) {
    if (floor.height <= point.z + gait_.climb && point.z < floor.ceiling - gait_.height / 4)
      footing = {PlanOf(point), cell, tile, &floor};
  }
  return footing;
}

}  // namespace tusk::internal
