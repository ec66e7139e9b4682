// The atlases of one world, and what has been learned about each.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/floors/atlas.h"
#include "hierarchy/planner/planner.h"

namespace tusk::internal {

struct PlannedAtlas : Atlas {
  using Atlas::Atlas;

  Planner planner;
};

// Where a query on floors finds its atlas.
struct AtlasRef {
  std::shared_ptr<PlannedAtlas> atlas{};
  // The one version to search, if any. In lockstep, that is all of it, made from the query's own
  // version of the world.
  std::shared_ptr<const Snapshot> pinned{};

  // A version with all of a region, made from exactly this world. If the atlas has gone on to a
  // later one, it is replaced by one that nobody shares.
  Result<std::shared_ptr<const Snapshot>> CoverExactly(const std::shared_ptr<const Snapshot>& world,
                                                       const PlanRegion& region);
};

// Keeps those that were used last. Safe from any thread.
class AtlasStore {
 public:
  struct Totals {
    std::uint64_t rasterised = 0;
    std::size_t bytes = 0;  // Of solids, sheets and their trees.
  };

  // For the walker, body, snapshot and options of a query. Fails on a bad walker or body. In
  // lockstep, nothing may depend on which tiles happen to be there, so this slices them all.
  Result<AtlasRef> For(const Query& query);

  // Work for an idle worker, as Planner::WorkAhead.
  bool WorkAhead(Budget& budget) const;
  // It is for all tile costs together.
  void SetMemoryLimit(std::size_t bytes);
  void Clear();

  std::vector<std::shared_ptr<PlannedAtlas>> atlases() const;
  Totals totals() const;

 private:
  void ShareMemory();

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<PlannedAtlas>> atlases_;  // The one used last is first.
  std::size_t limit_ = 0;
};

}  // namespace tusk::internal
