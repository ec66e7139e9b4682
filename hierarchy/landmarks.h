// Costs from a few far-flung gates to all the others, which bound the cost between any two.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/prefetch.h"
#include "core/row_kernels.h"
#include "hierarchy/exits.h"
#include "hierarchy/islands.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

// What matters is only that no two gates' values differ by more than the cost between them. An
// added obstacle cannot break that, and an opened way is mended by lowering values. Landmarks steer
// a search and never prove anything. Immutable once shared.
class Landmarks {
 public:
  static constexpr std::size_t kCount = kLandmarkCount;
  static constexpr float kUnmarked = 1e30F;
  static constexpr std::int16_t kGreatestMark = 32767;

  Version version() const { return version_; }
  std::size_t bytes() const { return bytes_; }

  // Gates that were not connected when the landmarks were made seem at least this far apart.
  double apart() const { return apart_; }

  // Null once these have been mended.
  const Islands* islands() const { return islands_.get(); }

  void FindBearing(const Exits& exits, Bearing& bearing) const;
  void PrefetchFor(const Slot& tile) const { Prefetch<8>(MarksOf(tile)); }
  // Sets a block's estimates to the gates' least costs to the target, times `weight`.
  void Estimate(const Survey& tile, std::size_t first_gate, const Bearing& bearing, float weight,
                RowBlock& block) const {
    kernels_.estimate(block, MarksOf(*tile.slot) + first_gate / kMarkLanes,
                      tile.gate_count() - first_gate, bearing, step_ * weight);
  }

 private:
  friend class LandmarkSpread;

  struct Tile {
    std::vector<float> values;  // For each landmark a row, as long as a row of the survey.
    std::vector<MarkBlock> marks;
  };

  const float* ValuesOf(const Survey& tile) const { return tiles_[tile.slot->id]->values.data(); }
  // A search reads these: the gates' values in whole steps of `step_`.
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
