// Costs from a few far-flung gates to all the others, which bound the cost between any two.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "hierarchy/exits.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

// What matters is only that no two gates' values differ by more than the cost between them. An
// added obstacle cannot break that, and an opened way is mended by lowering values. Landmarks steer
// a search and never prove anything. Immutable once shared.
class Landmarks {
 public:
  static constexpr std::size_t kCount = 16;
  static constexpr float kUnmarked = 1e30F;

  // One tile's values: for each landmark a row, as long as a row of its survey.
  using Values = std::vector<float>;

  // A target's own values, which have some spread when it is reached from several sides.
  struct Bearing {
    std::array<float, kCount> least;
    std::array<float, kCount> greatest;
  };

  Version version() const { return version_; }
  std::size_t bytes() const { return bytes_; }

  // Gates that were not connected when the landmarks were made seem at least this far apart.
  double apart() const { return apart_; }

  Bearing BearingOf(const Exits& exits) const;
  // Raises each gate's estimate to what the landmarks say. Takes a whole padded row.
  void Raise(const Survey& tile, const Bearing& bearing, float* estimates) const;

 private:
  friend class LandmarkSpread;

  const float* ValuesOf(const Survey& tile) const {
    const std::size_t id = tile.slot->id;
    return id < values_.size() && values_[id] ? values_[id]->data() : nullptr;
  }

  Version version_ = 0;
  std::size_t bytes_ = 0;
  float apart_ = 0;
  std::vector<std::shared_ptr<Values>> values_;  // By slot. Versions share what did not change.
};

}  // namespace tusk::internal
