#include "hierarchy/rooms/room_planner.h"

namespace tusk::internal {

Task<RoomOutcome> RoomPlanner::Plan(RoomLandmarkStore& store) {
  const RoomSnapshot& graph = *query_.graph;
  const Rules& rules = *query_.rules;
  const SlotNo from = SlotOf(query_.from);
  const auto landmarks = query_.use_landmarks ? store.Find(graph, rules) : nullptr;
  search_->Begin(graph, rules, {from, SlotOf(query_.to), landmarks.get()});
  searching_forward_ = true;
  const bool found = co_await search_->RunUpTo(pacer_) == Progress::kReachedGoal;
  searching_forward_ = false;
  RoomOutcome outcome{Report(found ? Status::kFound : Status::kUnreachable, found), nullptr};

  if (query_.use_landmarks) co_await store.Learn(pacer_, *search_, graph, rules, from);
  if (!found && query_.wants_proof) {
    search_->Begin(graph, rules, {.from = SlotOf(query_.to), .direction = Direction::kIn});
    co_await search_->RunUpTo(pacer_);
    outcome.proof = std::make_shared<const RoomProof>(*search_, graph, query_.rules);
  }
  co_return outcome;
}

RoomUpdate RoomPlanner::Report(Status status, bool with_route) {
  RoomUpdate update;
  update.status = status;
  update.world_version = query_.graph->version;
  update.stops = {query_.from};
  if (with_route) search_->AppendTo(update);
  return update;
}

}  // namespace tusk::internal
