// The ALT heuristic for rooms: by the triangle inequality, the costs to and from a few landmark
// rooms give a lower bound on the cost between any two.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/rooms/exit_costs.h"

namespace tusk::internal {

// Measured under one set of rules, with every exit switched on. They hold until an edit adds a way
// or may cheapen one, so doors can open and shut freely. Immutable once shared.
//
// Each exit's cost is rounded down to a whole number of units before they are summed. That keeps
// the bounds consistent, so routes stay the cheapest, and fits a room's costs in one cache line.
struct RoomLandmarks {
  static constexpr std::size_t kMost = 16;
  // Greater costs are cut to this many units, which leaves the bounds true.
  static constexpr std::int16_t kFarthest = 16000;
  static constexpr std::int16_t kNoWay = 32767;

  // For each landmark: a room's cost to it, then the negated cost from it.
  struct alignas(64) Row : std::array<std::int16_t, 2 * kMost> {};

  // ExitCosts::kBlocked if there can be no way.
  double Bound(SlotNo from, SlotNo to) const {
    std::int16_t most = 0;
    for (std::size_t i = 0; i < 2 * kMost; ++i) {
      most = std::max(most, static_cast<std::int16_t>(rows[from][i] - rows[to][i]));
    }
    return most > kFarthest ? ExitCosts::kBlocked : most * unit;
  }

  std::vector<Row> rows;  // By room.
  double unit = 1;        // A power of two, so that scaling by it is exact.
  std::size_t count = 0;
  std::uint64_t effort = 0;   // What the last one took to measure, in expansions.
  std::uint64_t version = 0;  // Of the graph measured. An older one may have had more exits.
};

}  // namespace tusk::internal
