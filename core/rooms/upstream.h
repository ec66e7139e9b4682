// The proof of `unreachable` among rooms: all those from which the goal can be reached.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/rooms/room_snapshot.h"
#include "core/rooms/room_walk.h"

namespace tusk::internal {

// Immutable, so any thread may share one.
class Upstream {
 public:
  // `walk` has gone against the exits from the goal, to its end.
  Upstream(const RoomWalk& walk, const RoomSnapshot& graph, std::shared_ptr<const Rules> rules);

  bool Has(SlotNo room) const;
  // Whether still no usable exit leads in from outside. False for an older graph.
  bool IsSealedIn(const RoomSnapshot& graph) const;
  const Rules& rules() const { return *rules_; }

 private:
  bool IsEnteredFromOutside(const RoomSnapshot& graph, SlotNo room) const;

  std::vector<std::uint64_t> masks_;  // A bit for each room of each chunk.
  std::uint64_t version_;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace tusk::internal
