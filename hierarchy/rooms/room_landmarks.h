// Lower bounds on the cost between rooms, from the costs to and from a few of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/task.h"
#include "core/rooms/room_walk.h"

namespace tusk::internal {

// Measured under one set of rules, with every exit switched on. They hold until an edit adds a way
// or may cheapen one, so doors can open and shut freely. Immutable once shared.
//
// Each exit's cost is rounded down to a whole number of units before they are summed. That keeps
// the bounds consistent, so routes stay the cheapest, and fits a room's costs in one cache line.
class RoomLandmarks {
 public:
  static constexpr std::size_t kMost = 16;
  static constexpr std::size_t kBytesPerRoom = 64;

  struct Site {
    Pacer& pacer;
    RoomWalk& walk;
    const RoomSnapshot& graph;
    const Rules& rules;
  };

  // `known`, which may be null, and one landmark more. It costs time but no steps.
  static Task<std::shared_ptr<const RoomLandmarks>> Extend(Site site, const RoomLandmarks* known,
                                                           SlotNo hint);

  // By the triangle inequality. Fares::kShut if there can be no way.
  double Bound(SlotNo from, SlotNo to) const {
    const Row& a = rows_[from];
    const Row& b = rows_[to];
    std::int16_t most = 0;
    for (std::size_t i = 0; i < a.units.size(); ++i) {
      most = std::max(most, static_cast<std::int16_t>(a.units[i] - b.units[i]));
    }
    return most > kFarthest ? Fares::kShut : most * unit_;
  }

  std::size_t count() const { return count_; }
  // What the last one took to measure, in expansions.
  std::uint64_t effort() const { return effort_; }
  // Of the graph last measured. An older one may have exits that this did not.
  std::uint64_t version() const { return version_; }
  std::size_t bytes() const { return rows_.size() * kBytesPerRoom; }

 private:
  // Greater costs are cut to this, which leaves the bounds true.
  static constexpr std::int16_t kFarthest = 16000;
  static constexpr std::int16_t kNoWay = 32767;

  // For each landmark: the cost to it, then the negated cost from it.
  struct alignas(kBytesPerRoom) Row {
    std::array<std::int16_t, 2 * kMost> units{};
  };

  static Task<bool> Measure(Site site, RoomWalk::Plan plan);
  static double UnitFor(const RoomWalk& walk);
  int RoundTrip(SlotNo room) const;

  std::vector<Row> rows_;
  double unit_ = 1;  // A power of two, so that scaling by it is exact.
  std::size_t count_ = 0;
  std::uint64_t effort_ = 0;
  std::uint64_t version_ = 0;
};

}  // namespace tusk::internal
