#include "core/rooms/room_walk.h"

namespace tusk::internal {

void RoomWalk::Begin(const RoomSnapshot& graph, const Rules& rules, const Plan& plan) {
  graph_ = &graph;
  plan_ = plan;
  fares_.Use(rules);
  nodes_.Reset(search_, graph.slot_count);
  expanded_ = 0;
  started_ = false;
}

void RoomWalk::Trace(RoomUpdate& update) {
  const NodeId reached = search_.reached();
  search_.Trace(reached != kNoNode ? reached : search_.most_promising(), trail_);
  update.stops.reserve(trail_.size());
  update.exits.reserve(trail_.size());
  update.stops.assign(1, graph_->IdOf(plan_.from));
  for (std::size_t i = 1; i < trail_.size(); ++i) {
    AddCheapestExit(nodes_.ItemOf(trail_[i - 1]), nodes_.ItemOf(trail_[i]), update);
  }
}

// Finding it again here spares every step of the search from noting it.
void RoomWalk::AddCheapestExit(SlotNo from, SlotNo to, RoomUpdate& update) {
  const ExitList& list = graph_->ExitsOf(from, Way::kOut);
  double least = Fares::kShut;
  std::uint32_t cheapest = 0;
  for (std::uint32_t at = list.Begin(from); at < list.End(from); ++at) {
    if (list.entries[at].room != to || !list.entries[at].enabled) continue;
    if (const double fare = fares_.Of(list, at); fare < least) {
      least = fare;
      cheapest = at;
    }
  }
  update.stops.push_back(graph_->IdOf(to));
  update.exits.push_back(list.details[cheapest].exit);
  update.length += list.entries[cheapest].cost;
  update.cost += least;
}

}  // namespace tusk::internal
