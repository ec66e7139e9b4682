#include "hierarchy/rooms/room_search.h"

#include <utility>

namespace tusk::internal {

RoomSearch::RoomSearch(RoomWalk& walk, LandmarkShelf& shelf, RoomQuery query)
    : walk_(walk), shelf_(shelf), query_(std::move(query)), task_(Search()) {}

std::optional<RoomUpdate> RoomSearch::Partial() { return Report(Status::kPartial); }

Task<RoomOutcome> RoomSearch::Search() {
  const RoomSnapshot& graph = *query_.graph;
  const Rules& rules = *query_.rules;
  LandmarkShelf::Loan loan;
  if (query_.use_landmarks) loan = shelf_.Borrow(graph, rules);
  if (loan.extend_near != kNoRoom) {
    loan.landmarks = co_await RoomLandmarks::Extend({pacer_, walk_, graph, rules},
                                                    loan.landmarks.get(), loan.extend_near);
    shelf_.Keep(graph, rules, loan.landmarks);
  }

  walk_.Begin(graph, rules, {.from = SlotOf(query_.from), .to = SlotOf(query_.to)});
  on_route_ = true;
  Progress progress = Walk(loan.landmarks.get());
  for (; progress == Progress::kPaused; progress = Walk(loan.landmarks.get())) {
    co_await pacer_.Pause();
  }
  if (query_.use_landmarks) shelf_.Pay(graph, rules, SlotOf(query_.from), walk_.expanded());
  if (progress == Progress::kReachedGoal) co_return RoomOutcome{Report(Status::kFound), nullptr};

  on_route_ = false;
  RoomOutcome outcome{Report(Status::kUnreachable), nullptr};
  if (query_.wants_proof) {
    walk_.Begin(graph, rules, {.from = SlotOf(query_.to), .way = Way::kIn});
    while (Walk(nullptr) == Progress::kPaused) co_await pacer_.Pause();
    outcome.proof = std::make_shared<const Upstream>(walk_, graph, query_.rules);
  }
  co_return outcome;
}

Progress RoomSearch::Walk(const RoomLandmarks* landmarks) {
  if (landmarks == nullptr) return walk_.Run(pacer_.budget(), NoEstimate());
  return walk_.Run(pacer_.budget(), [landmarks, goal = SlotOf(query_.to)](SlotNo room) {
    return landmarks->Bound(room, goal);
  });
}

RoomUpdate RoomSearch::Report(Status status) {
  RoomUpdate update;
  update.status = status;
  update.world_version = query_.graph->version;
  if (on_route_) {
    walk_.Trace(update);
  } else {
    update.stops = {query_.from};
  }
  return update;
}

}  // namespace tusk::internal
