// Runs a query among rooms: the search, the upkeep of landmarks, and the proof if it fails.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/base/scratch_pool.h"
#include "core/rooms/room_proof.h"
#include "hierarchy/rooms/room_landmark_store.h"

namespace tusk::internal {

struct RoomQuery {
  RoomId from;  // Both are in `graph`.
  RoomId to;
  std::shared_ptr<const RoomSnapshot> graph;
  std::shared_ptr<const Rules> rules;
  bool use_landmarks = true;
  bool wants_proof = false;  // Of `unreachable`, for backoff. It costs a second search.
};

struct RoomOutcome {
  RoomUpdate update;
  std::shared_ptr<const RoomProof> proof;
};

// Any thread may run it, one at a time.
class RoomPlanner {
 public:
  RoomPlanner(ScratchPool<RoomSearch>::Loan search, RoomLandmarkStore& store, RoomQuery query)
      : search_(std::move(search)), query_(std::move(query)), task_(Plan(store)) {}
  RoomPlanner(const RoomPlanner&) = delete;
  RoomPlanner& operator=(const RoomPlanner&) = delete;

  // Searches on until the budget ends. Returns true when the search is over.
  bool Run(Budget& budget) { return pacer_.Run(task_, budget); }
  // Between runs: the way to the most promising room so far.
  std::optional<RoomUpdate> Partial() { return Report(Status::kPartial, searching_forward_); }
  // Once, after Run has returned true.
  RoomOutcome TakeOutcome() { return task_.await_resume(); }

 private:
  Task<RoomOutcome> Plan(RoomLandmarkStore& store);
  RoomUpdate Report(Status status, bool with_route);

  ScratchPool<RoomSearch>::Loan search_;
  RoomQuery query_;
  bool searching_forward_ = false;
  Pacer pacer_;
  Task<RoomOutcome> task_;
};

}  // namespace tusk::internal
