#include "core/floors/atlas.h"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "core/floors/placement.h"

namespace tusk::internal {
namespace {

// Publishing has a cost of its own, so it waits for this many tiles or the last.
constexpr std::size_t kTilesPerVersion = 16;
// Heights are floats, which must still tell voxels apart.
constexpr double kMostHeightsFromZero = 30000;

bool HashOrder(const ShapePtr& a, const ShapePtr& b) { return a->hash() < b->hash(); }

// Each end may be nearest to another corner of the box, so its quarters are asked too.
bool MayPass(const PlanRegion& region, const Box& box, int halvings) {
  if (Distance(region.from, box) + Distance(box, region.to) > region.length) return false;
  const std::array<Point, 4> corners{
      {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
  return halvings == 0 || std::ranges::any_of(corners, [&](Point corner) {
           return MayPass(region, BoxOf(corner, Center(box)), halvings - 1);
         });
}

// Where two versions of a tile differ in what one sheet shows, in cells.
Box DifferenceOf(const FloorTile::Slice* before, const FloorTile::Slice* after) {
  Box box = kEmptyBox;
  if (before == nullptr || after == nullptr) return {{0, 0}, {FloorTile::kSide, FloorTile::kSide}};
  if (before->shown == after->shown) return box;
  for (int y = 0; y < FloorTile::kSide; ++y) {
    const auto row_of = [y](const FloorTile::Slice* slice) {
      std::uint64_t bits = 0;
      for (int x = 0; x < FloorTile::kSide; ++x)
        bits |= std::uint64_t{slice->shown[CellIndex{x, y}.Within(FloorTile::kBits)] != Floor::kNone
                                  ? 1U
                                  : 0U}
                << x;
      return bits;
    };
    if (const std::uint64_t changed = row_of(before) ^ row_of(after); changed != 0)
      box = Union(box, Box{{1.0 * std::countr_zero(changed), 1.0 * y},
                           {1.0 * FloorTile::kSide - std::countl_zero(changed), y + 1.0}});
  }
  return box;
}

}  // namespace

// What has not changed stays, and so do the tile costs round it.
void Atlas::Edit::Replace(std::vector<ShapePtr>& held, std::vector<ShapePtr> fresh) {
  std::ranges::sort(fresh, HashOrder);
  std::ranges::set_difference(held, fresh, std::back_inserter(removed), HashOrder);
  auto old = held.begin();
  for (ShapePtr& shape : fresh) {
    // As set_difference does, this pairs the first of equal shapes.
    while (old != held.end() && HashOrder(*old, shape)) ++old;
    if (old != held.end() && !HashOrder(shape, *old)) {
      shape = *old++;
    } else {
      added.push_back(shape);
    }
  }
  held = std::move(fresh);
}

template <class Visit>
bool Atlas::FindMissing(const Sheets& sheets, const PlanRegion& region, const Visit& visit) const {
  if (sheets.is_complete()) return false;
  // Bare ground has no edges for a lid to meet, so a world with ground is sliced whole.
  const PlanRegion wanted = sheets.world().has_ground() ? PlanRegion() : region;
  const double margin = (girth_.reach + 1) * gait().cell;
  const Box box = Grown(
      Intersection(Grown(wanted.from, wanted.length), Grown(wanted.to, wanted.length)), margin);
  return sheets.FindTile(box, [&](CellIndex index, const FloorTile* tile) {
    return tile == nullptr && MayPass(wanted, Grown(sheets.BoxOfTile(index), margin), 3) &&
           visit(index);
  });
}

bool Atlas::Holds(const Sheets& sheets, const PlanRegion& region) const {
  return !FindMissing(sheets, region, [](CellIndex) { return true; });
}

Result<std::shared_ptr<const Snapshot>> Atlas::Cover(const std::shared_ptr<const Snapshot>& world,
                                                     const PlanRegion& region,
                                                     const Budget& budget) {
  const auto serves = [&](const std::shared_ptr<const Snapshot>& atlas) {
    return atlas && atlas->sheets()->world().version() >= world->version() &&
           Holds(*atlas->sheets(), region);
  };
  if (std::shared_ptr<const Snapshot> atlas = latest(); serves(atlas)) return atlas;
  const std::lock_guard lock(mutex_);
  while (!serves(latest())) {
    // One version is finished before the next is begun, or steady edits could starve every search.
    if (!world_ || (world->version() > world_->version() && stale_.empty())) {
      if (const Result<> adopted = Adopt(world); !adopted) return adopted.error();
    }
    if (!SliceAll(region, budget)) return std::shared_ptr<const Snapshot>();
    Publish();
  }
  return latest();
}

// Returns false if time ran out first.
bool Atlas::SliceAll(const PlanRegion& region, const Budget& budget) {
  std::set<CellIndex> missing;
  FindMissing(*layout_, region, [&](CellIndex index) {
    if (!fresh_.contains(index)) missing.insert(index);
    return false;
  });
  while (!stale_.empty()) {
    if (!Slice(*stale_.begin(), budget)) return false;
    missing.erase(*stale_.begin());
    stale_.erase(stale_.begin());
    if (!stale_.empty() && budget.OutOfTime()) return false;
  }
  for (const CellIndex index : missing) {
    if (Slice(index, budget) && (index == *missing.rbegin() || !budget.OutOfTime())) continue;
    if (fresh_.size() >= kTilesPerVersion && !world_->has_ground()) Publish();
    return false;
  }
  return true;
}

template <class Visit>
void Atlas::ForEachTileNear(const CollisionShape& source, int cells, const Visit& visit) const {
  // Only the tiles that Sheets::FindTile can come to, or the atlas would never be complete.
  const Box box = Grown(source.box(), (cells + 1) * gait().cell);
  const CellIndex low = layout_->CellAt(box.min).Above(FloorTile::kBits);
  const CellIndex high = layout_->CellAt(box.max).Above(FloorTile::kBits);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) visit(CellIndex{x, y});
  }
}

Result<> Atlas::CheckLimits(const Snapshot& world, std::span<const ShapePtr> sources) const {
  const auto tiles_in = [&](const Box& box) {
    const Box within = Intersection(box, world.bounds());
    const Point size = (within.max - within.min) * (1 / (FloorTile::kSide * gait().cell));
    return (std::max(size.x, 0.0) + 1) * (std::max(size.y, 0.0) + 1);
  };
  Heights heights = world.has_ground() ? Heights{0, 0} : Heights{kInfinity, -kInfinity};
  Box box = kEmptyBox;
  double tiles = 0;
  for (const ShapePtr& source : sources) {
    const Heights own = HeightsOfFloors(*source);
    heights = {std::min(heights.min, own.min), std::max(heights.max, own.max)};
    box = Union(box, source->box());
    tiles += tiles_in(source->box());
  }
  if (std::min(tiles, tiles_in(box)) > kMostTiles) {
    return Error{
        "the layers and meshes cover more than 2^26 of the walker's cells; give it larger cells, "
        "or look for a stray vertex"};
  }
  if (heights.max - heights.min > kMostHeights * gait().height ||
      std::max(-heights.min, heights.max) > kMostHeightsFromZero * gait().height) {
    return Error{
        "layers and meshes must lie within 1,000 of the walker's heights of each other, and within "
        "30,000 of zero; is there a stray vertex?"};
  }
  return {};
}

Result<> Atlas::Adopt(const std::shared_ptr<const Snapshot>& world) {
  const Snapshot::Difference difference = world->DifferenceFrom(world_.get());
  std::vector<ShapePtr> sources = sources_;
  for (const ShapePtr& shape : difference.removed) {
    if (shape->has_floors()) std::erase(sources, shape);
  }
  std::ranges::copy_if(difference.added, std::back_inserter(sources), &CollisionShape::has_floors);
  if (Result<> checked = CheckLimits(*world, sources); !checked) return checked;
  sources_ = std::move(sources);
  const Hash lineage = layout_
                           ? layout_->lineage()
                           : Mix(MixPoint(gait().hash(), {1.0 * girth_.reach, 1.0 * girth_.core}),
                                 2 * world->version() + (girth_.straightens_walls ? 1 : 0));
  world_ = world;
  layout_ = std::make_shared<const Sheets>(world, gait(), Sheets::Tiles(), lineage);
  const auto note = [this](const ShapePtr& source, bool is_added) {
    if (!source->has_floors()) return;
    // The ground round a layer is sliced with it, for as far as its sheets can be affected.
    ForEachTileNear(*source, world_->has_ground() ? girth_.halo() : 1, [&](CellIndex index) {
      std::vector<ShapePtr>& own = tiles_[index].sources;
      if (is_added) own.insert(std::ranges::upper_bound(own, source, HashOrder), source);
      if (!is_added) std::erase(own, source);
    });
    ForEachTileNear(*source, girth_.halo(), [&](CellIndex index) {
      const auto tile = tiles_.find(index);
      if (fresh_.erase(index) > 0 || (tile != tiles_.end() && tile->second.sliced.floors))
        stale_.insert(index);
    });
  };
  for (const ShapePtr& shape : difference.removed) {
    note(shape, false);
    const auto placed = placed_.find(shape.get());
    edit_.Replace(placed->second.shapes, {});
    placed_.erase(placed);
  }
  for (const ShapePtr& shape : difference.added) {
    note(shape, true);
    placed_[shape.get()].feature = shape;
    unplaced_.push_back(shape.get());
  }
  layout_ = std::make_shared<const Sheets>(world, gait(), ListTiles(), lineage);
  return {};
}

// Returns false if time ran out first.
bool Atlas::Slice(CellIndex index, const Budget& budget) {
  constexpr int kShift = FloorTile::kBits - kSolidTileBits;
  const CellIndex first{index.x * FloorTile::kSide, index.y * FloorTile::kSide};
  const int halo = girth_.halo();
  const CellIndex low = (first + CellIndex{-halo, -halo}).Above(kSolidTileBits);
  const CellIndex high =
      (first + CellIndex{FloorTile::kSide + halo - 1, FloorTile::kSide + halo - 1})
          .Above(kSolidTileBits);
  absl::flat_hash_map<CellIndex, std::shared_ptr<const SolidTile>> solids;
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const auto tile = tiles_.find(CellIndex{x, y}.Above(kShift));
      const std::uint64_t before = solids_->rasterised();
      solids[{x, y}] = solids_->Tile(
          {x, y}, tile != tiles_.end() ? std::span(tile->second.sources) : std::span<ShapePtr>());
      if (solids_->rasterised() != before && budget.OutOfTime()) return false;
    }
  }
  const FloorWindow window(gait(), girth_, index, world_->bounds(), world_->has_ground(),
                           [&solids](CellIndex at) -> const SolidTile& { return *solids[at]; });
  SlicedTile sliced = SliceTile(window, *layout_);
  for (int quarter = 0; quarter < 4; ++quarter) {
    sliced.floors->solids[static_cast<std::size_t>(quarter)] =
        solids[first.Above(kSolidTileBits) + CellIndex{quarter % 2, quarter / 2}];
  }
  fresh_[index] = std::move(sliced);
  return true;
}

Sheets::Tiles Atlas::ListTiles() const {
  Sheets::Tiles tiles(tiles_.size());
  for (const auto& [index, tile] : tiles_) {
    const auto fresh = fresh_.find(index);
    if (!tile.sources.empty())
      tiles[index] = (fresh != fresh_.end() ? fresh->second : tile.sliced).floors;
  }
  return tiles;
}

std::vector<ShapePtr> Atlas::Place(const Sheets& sheets, const ShapePtr& feature) {
  const std::lock_guard lock(mutex_);
  const auto seams_of = [this](CellIndex index) {
    return std::span<const SeamCell>(tiles_.at(index).sliced.seams);
  };
  return Placement(sheets, girth_, seams_of).Of(feature);
}

void Atlas::Publish() {
  layout_ = std::make_shared<const Sheets>(world_, gait(), ListTiles(), layout_->lineage());
  Edit edit = std::exchange(edit_, {});
  TakeSliced(*layout_, edit);
  const Placement placement(*layout_, girth_, [this](CellIndex index) {
    return std::span<const SeamCell>(tiles_.at(index).sliced.seams);
  });
  std::ranges::sort(unplaced_, std::less<>());
  unplaced_.erase(std::unique(unplaced_.begin(), unplaced_.end()), unplaced_.end());
  for (const CollisionShape* feature : std::exchange(unplaced_, {})) {
    const auto placed = placed_.find(feature);
    if (placed != placed_.end())
      edit.Replace(placed->second.shapes, placement.Of(placed->second.feature));
  }
  std::vector<PlacedCells> grids = PlaceCostGrids(edit);
  const std::shared_ptr<const Snapshot> before = latest();
  const Snapshot empty(layout_->bounds());
  latest_.Set((before ? *before : empty)
                  .EditedAtlas(layout_, edit.added, edit.removed, edit.touched, std::move(grids)));
}

void Atlas::TakeSliced(const Sheets& sheets, Edit& edit) {
  std::set<CellIndex> near;
  for (auto& [index, fresh] : std::exchange(fresh_, {})) {
    Tile& tile = tiles_[index];
    const FloorTile* before = tile.sliced.floors.get();
    // Tile costs also depend on which side of its walls a sheet has floor.
    const auto compare = [&, corner = sheets.BoxOfTile(index).min,
                          after = fresh.floors.get()](SheetId sheet) {
      const Box cells =
          DifferenceOf(before != nullptr ? before->SliceOf(sheet) : nullptr, after->SliceOf(sheet));
      const Point origin = corner + sheets.OffsetOf(sheet);
      if (cells.min.x < cells.max.x)
        edit.touched.push_back(
            {origin + cells.min * gait().cell, origin + cells.max * gait().cell});
    };
    for (const FloorTile::Slice& slice : fresh.floors->slices) compare(slice.sheet);
    for (std::size_t i = 0; before != nullptr && i < before->slices.size(); ++i) {
      if (fresh.floors->SliceOf(before->slices[i].sheet) == nullptr)
        compare(before->slices[i].sheet);
    }
    edit.Replace(tile.sliced.shapes, std::move(fresh.shapes));
    tile.sliced.floors = std::move(fresh.floors);
    tile.sliced.seams = std::move(fresh.seams);
    const Box reach = Grown(sheets.BoxOfTile(index), girth_.halo() * gait().cell);
    ForEachLeafIn(world_->root(), reach, [&](const Leaf& leaf) {
      for (const Leaf::Piece& piece : leaf.pieces) {
        if (Overlap(piece.shape->box(), reach)) unplaced_.push_back(piece.shape.get());
      }
    });
    near.insert(index);
    for (const CellIndex across : kAcrossSide) near.insert(index + across);
  }
  for (const CellIndex index : near) {
    const auto tile = tiles_.find(index);
    if (tile == tiles_.end() || !tile->second.sliced.floors) continue;
    edit.Replace(tile->second.lids, LidsOf(index, sheets));
    if (tile->second.sources.empty()) tiles_.erase(tile);
  }
}

std::vector<ShapePtr> Atlas::LidsOf(CellIndex index, const Sheets& sheets) const {
  const Box box = sheets.BoxOfTile(index);
  const std::array<Point, 4> corners{
      {{box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min}};
  std::vector<ShapePtr> lids;
  for (std::size_t side = 0; side < 4; ++side) {
    const auto beyond = sheets.tiles().find(index + kAcrossSide[side]);
    if (beyond == sheets.tiles().end() || beyond->second) continue;
    for (const FloorTile::Slice& slice : tiles_.at(index).sliced.floors->slices) {
      const Point offset = sheets.OffsetOf(slice.sheet);
      lids.push_back(CollisionShape::OfAtlasWall(
          std::array{corners[side] + offset, corners[(side + 1) % 4] + offset}, true));
    }
  }
  return lids;
}

// Cells count their changes in the world's versions, which the atlas cannot follow, so a change of
// price is an edit here.
std::vector<PlacedCells> Atlas::PlaceCostGrids(Edit& edit) const {
  const std::shared_ptr<const Snapshot> before = latest();
  const std::vector<Box> repriced =
      before ? world_->RepricingsSince(before->sheets()->world().version()) : std::vector<Box>();
  std::vector<PlacedCells> grids;
  for (const PlacedCells& grid : world_->cost_grids()) {
    const auto placed = placed_.find(grid.shape.get());
    if (placed == placed_.end()) continue;
    for (const ShapePtr& shape : placed->second.shapes) {
      grids.push_back({shape, grid.cells});
      const Point offset = shape->box().min - grid.shape->box().min;
      for (const Box& box : repriced) edit.touched.push_back({box.min + offset, box.max + offset});
    }
  }
  return grids;
}

}  // namespace tusk::internal
