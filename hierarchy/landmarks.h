// Costs from a few far-flung gates to all the others, which bound the cost between any two.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/prefetch.h"
#include "hierarchy/exits.h"
#include "hierarchy/islands.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

// What matters is only that no two gates' values differ by more than the cost between them. An
// added obstacle cannot break that, and an opened way is mended by lowering values. Landmarks steer
// a search and never prove anything. Immutable once shared.
class Landmarks {
 public:
  static constexpr std::size_t kCount = 16;
  static constexpr float kUnmarked = 1e30F;
  static constexpr std::int16_t kGreatestMark = 32767;

  // A gate's values in whole steps of `step_`: a search reads these, a few to a cache line.
  using Marks = std::array<std::int16_t, kCount>;

  // A target's own values, which have some spread when it is reached from several sides.
  struct Bearing {
    Marks least;
    Marks greatest;
  };

  Version version() const { return version_; }
  std::size_t bytes() const { return bytes_; }

  // Gates that were not connected when the landmarks were made seem at least this far apart.
  double apart() const { return apart_; }

  // Null once these have been mended.
  const Islands* islands() const { return islands_.get(); }

  Bearing BearingOf(const Exits& exits) const;
  void PrefetchFor(const Survey& tile) const { Prefetch<5>(marks_[tile.slot->id]); }
  // Writes each gate's least cost to the target, times `weight`.
  void Estimate(const Survey& tile, const Bearing& bearing, float weight, float* estimates) const;

 private:
  friend class LandmarkSpread;

  struct Tile {
    std::vector<float> values;  // For each landmark a row, as long as a row of the survey.
    std::vector<Marks> marks;   // By gate.
  };

  const float* ValuesOf(const Survey& tile) const { return tiles_[tile.slot->id]->values.data(); }
  std::int16_t MarkOf(float value) const;

  Version version_ = 0;
  std::size_t bytes_ = 0;
  float apart_ = 0;
  float step_ = 1;
  std::shared_ptr<const Islands> islands_;
  // Both by slot. Versions share the tiles that did not change.
  std::vector<std::shared_ptr<Tile>> tiles_;
  std::vector<const Marks*> marks_;
};

}  // namespace tusk::internal
