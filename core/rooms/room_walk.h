// The A*'s steps through a room graph.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/astar/astar.h"
#include "core/astar/paged_nodes.h"
#include "core/base/prefetch.h"
#include "core/rooms/fares.h"
#include "core/rooms/room_snapshot.h"

namespace tusk::internal {

inline constexpr SlotNo kNoRoom = std::numeric_limits<SlotNo>::max();

// The heuristic that makes the A* Dijkstra's algorithm.
struct NoEstimate {
  double operator()(SlotNo /*room*/) const { return 0; }
};

// Keeps its memory from one walk to the next.
class RoomWalk {
 public:
  struct Plan {
    SlotNo from = kNoRoom;
    SlotNo to = kNoRoom;  // With none, the walk goes everywhere that it can.
    Way way = Way::kOut;
    bool through_disabled = false;
    double unit = 0;  // If not 0, each exit costs the whole number of these that it holds.
  };

  // `graph` and `rules` must outlive the walk.
  void Begin(const RoomSnapshot& graph, const Rules& rules, const Plan& plan);

  // `estimate(room)` is consistent, and Fares::kShut where the goal cannot be reached.
  template <class Estimate>
  Progress Run(Budget& budget, const Estimate& estimate) {
    if (!started_) Offer(kNoNode, plan_.from, 0, estimate);
    started_ = true;
    Moves<Estimate> steps{*this, estimate};
    return search_.Run(steps, budget);
  }

  // Calls `take(room, cost)` for each room that has been reached.
  template <class Take>
  void ForEachReached(const Take& take) const {
    for (NodeId node = 0; node < search_.node_count(); ++node) {
      if (search_.IsClosed(node)) take(nodes_.ItemOf(node), search_.CostOf(node));
    }
  }

  // Fills in the way to the goal, or else to the most promising room.
  void Trace(RoomUpdate& update);
  std::uint64_t expanded() const { return expanded_; }
  std::size_t bytes() const { return search_.bytes(); }

 private:
  template <class Estimate>
  struct Moves {
    bool IsGoal(NodeId node) const { return walk.nodes_.ItemOf(node) == walk.plan_.to; }
    void Expand(NodeId node) { walk.Expand(node, estimate); }

    RoomWalk& walk;
    const Estimate& estimate;
  };

  template <class Estimate>
  void Expand(NodeId node, const Estimate& estimate) {
    ++expanded_;
    const SlotNo room = nodes_.ItemOf(node);
    const double cost = search_.CostOf(node);
    const ExitList& list = graph_->ExitsOf(room, plan_.way);
    for (std::uint32_t at = list.Begin(room), end = list.End(room); at < end; ++at) {
      if (list.entries[at].enabled || plan_.through_disabled) {
        const double fare = fares_.Of(list, at);
        Offer(node, list.entries[at].room,
              cost + (plan_.unit == 0 ? fare : std::floor(fare / plan_.unit)), estimate);
      }
    }
  }

  template <class Estimate>
  void Offer(NodeId from, SlotNo room, double cost, const Estimate& estimate) {
    const NodeId node = nodes_.NodeOf(search_, room);
    if (!search_.Improves(node, cost)) return;
    // Waiting for a room's exits would be most of its expansion.
    const ExitList& list = graph_->ExitsOf(room, plan_.way);
    Prefetch<2>(list.entries.data() + list.Begin(room));
    if (const double rest = estimate(room); rest != Fares::kShut) {
      search_.Offer(from, node, cost, rest);
    }
  }

  void AddCheapestExit(SlotNo from, SlotNo to, RoomUpdate& update);

  const RoomSnapshot* graph_ = nullptr;
  Plan plan_;
  Fares fares_;
  AStar<double> search_;
  PagedNodes nodes_;
  std::vector<NodeId> trail_;
  std::uint64_t expanded_ = 0;
  bool started_ = false;
};

}  // namespace tusk::internal
