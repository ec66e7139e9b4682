// Lower bounds on the cost between rooms, from the costs to and from a few of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/rooms/room_walk.h"
#include "core/task.h"

namespace tusk::internal {

// Measured under one set of rules, with every exit switched on. They hold until an edit adds a way
// or may cheapen one, so doors can open and shut freely. Immutable.
class RoomLandmarks {
 public:
  static constexpr std::size_t kMost = 8;

  // `known`, which may be null, and one landmark more. It uses `walk`, and costs time but no steps.
  static Task<std::shared_ptr<const RoomLandmarks>> Extend(Pacer& pacer, RoomWalk& walk,
                                                           const RoomSnapshot& graph,
                                                           const Rules& rules,
                                                           const RoomLandmarks* known, SlotNo hint);

  // By the triangle inequality. Fares::kShut if there can be no way.
  double Bound(SlotNo from, SlotNo to) const {
    const double* a = &costs_[from * stride_];
    const double* b = &costs_[to * stride_];
    double via_in = 0;
    double via_out = 0;
    for (std::size_t i = 0; i < stride_; i += 2) {
      via_in = std::max(via_in, b[i] - a[i]);
      via_out = std::max(via_out, a[i + 1] - b[i + 1]);
    }
    const double bound = std::max(via_in, via_out);
    return bound > kFar / 2 ? Fares::kShut : bound;
  }

  std::size_t count() const { return stride_ / 2; }
  // Of the graph last measured. An older one may have exits that this did not.
  std::uint64_t version() const { return version_; }
  std::size_t bytes() const { return costs_.size() * sizeof(double); }

 private:
  // For no way. Finite, so that the difference of two is zero.
  static constexpr double kFar = 1e300;

  double RoundTrip(SlotNo room) const;

  // For each room and landmark: the cost from the landmark, then the cost to it.
  std::vector<double> costs_;
  std::size_t stride_ = 0;
  std::uint64_t version_ = 0;
};

}  // namespace tusk::internal
