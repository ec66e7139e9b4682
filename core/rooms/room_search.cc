#include "core/rooms/room_search.h"

#include <cmath>

#include "core/base/prefetch.h"

namespace tusk::internal {

void RoomSearch::Begin(const RoomSnapshot& graph, const Rules& rules, const Plan& plan) {
  graph_ = &graph;
  plan_ = plan;
  costs_.Use(rules);
  nodes_.Reset(search_, graph.slot_count);
  expanded_ = 0;
  Offer(kNoNode, plan.from, 0);
}

inline void RoomSearch::Offer(NodeId from, SlotNo room, double cost) {
  const NodeId node = nodes_.NodeOf(search_, room);
  if (!search_.Improves(node, cost)) return;
  // Otherwise most of a room's expansion is spent waiting for its exits to come from memory.
  const ExitList& list = graph_->ExitsOf(room, plan_.direction);
  Prefetch<2>(list.entries.data() + list.Begin(room));
  const double rest = plan_.landmarks != nullptr ? plan_.landmarks->Bound(room, plan_.to) : 0;
  if (rest != ExitCosts::kBlocked) search_.Offer(from, node, cost, rest);
}

void RoomSearch::Expand(NodeId node) {
  ++expanded_;
  const SlotNo room = ItemOf(node);
  const double so_far = search_.CostOf(node);
  const ExitList& list = graph_->ExitsOf(room, plan_.direction);
  for (std::uint32_t at = list.Begin(room), end = list.End(room); at < end; ++at) {
    if (!list.entries[at].enabled && !plan_.through_disabled) continue;
    const double cost = costs_.Of(list, at);
    Offer(node, list.entries[at].room,
          so_far + (plan_.unit == 0 ? cost : std::floor(cost / plan_.unit)));
  }
}

// The cheapest exit between two stops is found again here, so that no step has to record it.
void RoomSearch::AppendTo(RoomUpdate& update) {
  const std::vector<SlotNo> path = PathTo(best());
  update.stops.reserve(path.size());
  update.exits.reserve(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) {
    const ExitList& list = graph_->ExitsOf(path[i - 1], Direction::kOut);
    double least = ExitCosts::kBlocked;
    std::uint32_t cheapest = 0;
    for (std::uint32_t at = list.Begin(path[i - 1]); at < list.End(path[i - 1]); ++at) {
      if (list.entries[at].room != path[i] || !list.entries[at].enabled) continue;
      if (const double cost = costs_.Of(list, at); cost < least) {
        least = cost;
        cheapest = at;
      }
    }
    update.stops.push_back(graph_->IdOf(path[i]));
    update.exits.push_back(list.details[cheapest].exit);
    update.length += list.entries[cheapest].cost;
    update.cost += least;
  }
}

}  // namespace tusk::internal
