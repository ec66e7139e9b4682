// Costs from a few far-flung portals to all the others, which bound the cost between any two.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/astar/row_kernels.h"
#include "core/base/prefetch.h"
#include "hierarchy/graph/goal_connections.h"
#include "hierarchy/graph/tile_costs.h"
#include "hierarchy/landmarks/islands.h"

namespace tusk::internal {

// What matters is only that no two portals' values differ by more than the cost between them. An
// added obstacle cannot break that, and an opened way is mended by lowering values. Landmarks steer
// a search and never prove anything. Immutable once shared.
class Landmarks {
 public:
  static constexpr std::size_t kCount = kLandmarkCount;
  static constexpr float kUnmarked = 1e30F;
  static constexpr std::int16_t kGreatestMark = 32767;

  Version version() const { return version_; }
  std::size_t bytes() const { return bytes_; }

  // Portals that were not connected when the landmarks were made seem at least this far apart.
  double apart() const { return apart_; }

  // Null once these have been mended.
  const Islands* islands() const { return islands_.get(); }

  void FindBearing(const GoalConnections& goals, Bearing& bearing) const;
  void PrefetchFor(const Slot& tile) const { Prefetch<8>(MarksOf(tile)); }
  // Sets a block's estimates to the portals' least costs to the target, times `weight`.
  void Heuristic(const TileCosts& tile, std::size_t first_portal, const Bearing& bearing,
                 float weight, RowBlock& block) const {
    kernels_.estimate(block, MarksOf(*tile.slot) + first_portal / kMarkLanes,
                      tile.portal_count() - first_portal, bearing, step_ * weight);
  }

 private:
  friend class LandmarkBuilder;

  struct Tile {
    std::vector<float> values;  // For each landmark a row, as long as a row of the survey.
    std::vector<MarkBlock> marks;
  };

  const float* ValuesOf(const TileCosts& tile) const {
    return tiles_[tile.slot->id]->values.data();
  }
  // A search reads these: the portals' values in whole steps of `step_`.
  const MarkBlock* MarksOf(const Slot& tile) const { return marks_[tile.id]; }
  std::int16_t MarkOf(float value) const;

  RowKernels kernels_ = BestRowKernels();
  Version version_ = 0;
  std::size_t bytes_ = 0;
  float apart_ = 0;
  float step_ = 1;
  std::shared_ptr<const Islands> islands_;
  // Both by slot. Versions share the tiles that did not change.
  std::vector<std::shared_ptr<Tile>> tiles_;
  std::vector<const MarkBlock*> marks_;
};

}  // namespace tusk::internal
