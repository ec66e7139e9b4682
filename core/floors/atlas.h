// Keeps the flat world that stands for a world with floors, for one walker and girth.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "core/base/budget.h"
#include "core/base/latest.h"
#include "core/floors/slicing.h"
#include "core/floors/solids.h"
#include "core/world/snapshot.h"

namespace tusk::internal {

// The part of the plan that a walk from one box to another can pass, if it is at most this long.
struct PlanRegion {
  Box from = kEverywhere;
  Box to = kEverywhere;
  double length = 0;

  static PlanRegion None() { return {.length = -1}; }
  static PlanRegion Of(const Box& box) { return {box, box}; }
};

// Tiles are sliced when a search or a query first needs them. Until then a wall keeps bodies out.
// An edit redoes the tiles within a halo of a layer or mesh, and the atlas changes only where those
// come out differently. Safe from any thread.
class Atlas {
 public:
  static constexpr std::int64_t kMostTiles = 1 << 14;

  Atlas(std::shared_ptr<SolidStore> solids, const Girth& girth)
      : solids_(std::move(solids)), girth_(girth) {}

  const Gait& gait() const { return solids_->gait(); }
  const std::shared_ptr<SolidStore>& solids() const { return solids_; }
  const Girth& girth() const { return girth_; }
  // Null at first.
  std::shared_ptr<const Snapshot> latest() const { return latest_.Get(); }

  // Whether a version of the atlas has all of a region.
  bool Holds(const Sheets& sheets, const PlanRegion& region) const;
  // A version that has all of a region, and was made from `world` or a later one. Null if time ran
  // out first. Fails if the world's floors are past a limit.
  Result<std::shared_ptr<const Snapshot>> Cover(const std::shared_ptr<const Snapshot>& world,
                                                const PlanRegion& region, const Budget& budget);
  // The shapes that would stand for a feature in a version that was made from the newest world.
  std::vector<ShapePtr> Place(const Sheets& sheets, const ShapePtr& feature);

 private:
  struct Tile {
    std::vector<ShapePtr> sources;  // The layers and meshes that touch it, in order of hash.
    SlicedTile sliced;
    std::vector<ShapePtr> lids;  // The walls toward neighbours that have not been sliced.
  };
  struct Placed {
    ShapePtr feature;
    std::vector<ShapePtr> shapes;
  };
  struct Edit {
    std::vector<ShapePtr> added;
    std::vector<ShapePtr> removed;
    std::vector<Box> touched;

    void Replace(std::vector<ShapePtr>& held, std::vector<ShapePtr> fresh);
  };

  template <class Visit>
  bool FindMissing(const Sheets& sheets, const PlanRegion& region, const Visit& visit) const;
  template <class Visit>
  void ForEachTileNear(const CollisionShape& source, int cells, const Visit& visit) const;
  Result<> Adopt(const std::shared_ptr<const Snapshot>& world);
  Result<> CheckLimits(const Snapshot& world, std::span<const ShapePtr> sources) const;
  bool SliceAll(const PlanRegion& region, const Budget& budget);
  bool Slice(CellIndex index, const Budget& budget);
  Sheets::Tiles ListTiles() const;
  void Publish();
  void TakeSliced(const Sheets& sheets, Edit& edit);
  std::vector<ShapePtr> LidsOf(CellIndex index, const Sheets& sheets) const;
  std::vector<PlacedCells> PlaceCostGrids(Edit& edit) const;

  const std::shared_ptr<SolidStore> solids_;
  const Girth girth_;
  Latest<std::shared_ptr<const Snapshot>> latest_;

  std::mutex mutex_;
  std::shared_ptr<const Snapshot> world_;
  std::shared_ptr<const Sheets> layout_;  // For `world_`, with the tiles that had been published.
  std::vector<ShapePtr> sources_;
  absl::flat_hash_map<CellIndex, Tile> tiles_;
  absl::flat_hash_map<const CollisionShape*, Placed> placed_;
  // What is still to be published.
  std::set<CellIndex> stale_;
  std::map<CellIndex, SlicedTile> fresh_;
  std::vector<const CollisionShape*> unplaced_;
  Edit edit_;
};

}  // namespace tusk::internal
