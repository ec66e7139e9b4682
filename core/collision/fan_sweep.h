// Many sweeps from one point.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/collision/stepper.h"

namespace tusk::internal {

// Picks out the edges that bear on one tile once, and then sweeps to many sites at a time. The
// answers are exactly those of Stepper::IsClear.
class FanSweep {
 public:
  // The body must fit at every point that is given later, and those should lie in or near `tile`.
  void Aim(const Stepper& stepper, const Box& tile);
  // Drops from `chosen`, which indexes `sites`, those that cannot be stepped to. Keeps the order.
  void KeepClear(const Stepper& stepper, Point from, std::span<const Point> sites,
                 std::vector<std::uint32_t>& chosen) const;

 private:
  // With more, sweeps that can pass over whole blocks are quicker.
  static constexpr std::size_t kMaxEdges = 256;

  BandHits Filter(const Collider& collider, const Fan& fan) const;

  const Leaf* leaf_ = nullptr;  // Null if no one leaf lists all that bears on the tile.
  Box covered_;                 // Where the body's centre may be, for these edges to be all.
  std::array<std::uint64_t, kMaxEdges / kLanesPerFilter> edges_{};  // A bit for each of the leaf's.
};

}  // namespace tusk::internal
