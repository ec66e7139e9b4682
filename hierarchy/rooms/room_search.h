// One search among rooms, from its first step to its route.
#pragma once

#include <memory>
#include <optional>

#include "core/base/task.h"
#include "core/rooms/room_walk.h"
#include "core/rooms/upstream.h"
#include "hierarchy/rooms/landmark_shelf.h"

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
  std::shared_ptr<const Upstream> proof;
};

// Any thread may run it, one at a time. It has the walk to itself while it lives.
class RoomSearch {
 public:
  RoomSearch(RoomWalk& walk, LandmarkShelf& shelf, RoomQuery query);
  RoomSearch(const RoomSearch&) = delete;
  RoomSearch& operator=(const RoomSearch&) = delete;

  // Searches on until the budget ends. Returns true when the search is over.
  bool Run(Budget& budget) { return pacer_.Run(task_, budget); }
  // Between runs: the way to the most promising room so far.
  std::optional<RoomUpdate> Partial();
  // Once, after Run has returned true.
  RoomOutcome TakeOutcome() { return task_.await_resume(); }

 private:
  Task<RoomOutcome> Search();
  Progress Walk(const RoomLandmarks* landmarks);
  RoomUpdate Report(Status status);

  RoomWalk& walk_;
  LandmarkShelf& shelf_;
  RoomQuery query_;
  bool on_route_ = false;  // The walk is the one from the start.
  Pacer pacer_;
  Task<RoomOutcome> task_;
};

}  // namespace tusk::internal
