// A* and Dijkstra's algorithm on a room graph.
#pragma once

#include <limits>

#include "core/astar/limited_search.h"
#include "core/astar/paged_nodes.h"
#include "core/rooms/exit_costs.h"
#include "core/rooms/room_landmarks.h"

namespace tusk::internal {

inline constexpr SlotNo kNoRoom = std::numeric_limits<SlotNo>::max();

// Keeps its memory from one search to the next.
class RoomSearch : public LimitedSearch<RoomSearch> {
 public:
  struct Plan {
    SlotNo from = kNoRoom;
    SlotNo to = kNoRoom;                       // With none, it goes everywhere that it can.
    const RoomLandmarks* landmarks = nullptr;  // The heuristic, if any.
    Direction direction = Direction::kOut;     // kIn follows the exits backwards.
    bool through_disabled = false;
    double unit = 0;  // If not 0, each exit's cost is divided by this and rounded down.
  };

  // `graph`, `rules` and the landmarks must outlive the search.
  void Begin(const RoomSnapshot& graph, const Rules& rules, const Plan& plan);

  // Calls `take(room, cost)` for each room that has been expanded.
  template <class Take>
  void ForEachReached(const Take& take) const {
    for (NodeId node = 0; node < search_.node_count(); ++node) {
      if (search_.IsClosed(node)) take(ItemOf(node), search_.CostOf(node));
    }
  }
  // Appends the stops after the first, up to the goal or else the most promising room.
  void AppendTo(RoomUpdate& update);

  SlotNo ItemOf(NodeId node) const { return nodes_.ItemOf(node); }
  bool IsGoal(NodeId node) const { return ItemOf(node) == plan_.to; }
  void Expand(NodeId node);

 private:
  void Offer(NodeId from, SlotNo room, double cost);

  const RoomSnapshot* graph_ = nullptr;
  Plan plan_;
  ExitCosts costs_;
  PagedNodes nodes_;
};

}  // namespace tusk::internal
