// The ALT heuristic (A*, landmarks, triangle inequality): costs from a few far-flung portals to all
// the others bound the cost between any two.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/astar/row_kernels.h"
#include "core/base/prefetch.h"
#include "hierarchy/graph/endpoint_connection.h"
#include "hierarchy/graph/goal_connections.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// The connected components of the portals, which building landmarks finds anyway. They are exact,
// and so prove a goal unreachable; for that reason an edit drops them rather than mending them.
struct Islands {
  using Id = std::uint32_t;

  Id Of(const TileCosts& tile, std::size_t portal) const {
    return of_portal[tile.slot->id][portal];
  }

  std::vector<std::vector<Id>> of_portal;  // By slot.
  std::vector<Box> boxes;                  // By island: of the tiles that it has portals in.
};

// The heuristic stays admissible for as long as no two portals' values differ by more than the cost
// between them. An added obstacle cannot break that, and an opened way is mended by lowering
// values. Immutable once shared.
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
  void Estimate(const TileCosts& tile, std::size_t first_portal, const Bearing& bearing,
                float weight, RowBlock& block) const {
    kernels_.estimate(block, MarksOf(*tile.slot) + first_portal / kMarkLanes,
                      tile.portal_count() - first_portal, bearing, step_ * weight);
  }

 private:
  friend class LandmarkBuilder;

  struct Tile {
    std::vector<float> values;  // A row for each landmark, padded to the tile's stride.
    std::vector<MarkBlock> marks;
  };

  const float* ValuesOf(const TileCosts& tile) const {
    return tiles_[tile.slot->id]->values.data();
  }
  // The values rounded to 16 bits, in units of `step_`, which is what a search reads.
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
