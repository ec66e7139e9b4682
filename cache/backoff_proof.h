// What one unreachable goal on the plane proves about other requests, and for how long.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/search/query.h"

namespace tusk::internal {

// It speaks only of queries with the same body, rules, range and clear_line. None of its calls
// searches or builds a tile.
class BackoffProof {
 public:
  // `outcome` must be kUnreachable.
  BackoffProof(const Query& query, const Outcome& outcome);

  // Whether the way is still shut in this version of the world. False in an earlier one.
  bool HoldsIn(const Snapshot& snapshot) const;
  // Spares later checks the edits up to `snapshot`, in which the proof must hold.
  void Confirm(const Snapshot& snapshot);
  // Whether the query cannot arrive, given that the proof holds in its snapshot.
  bool Covers(const Query& query) const;

  // Its box is in the plan.
  const UnreachabilityProof& proof() const { return proof_; }
  // On floors, its box is in the atlas.
  const UnreachabilityProof& as_found() const { return as_found_; }
  Point goal() const { return goal_; }
  const std::optional<Point>& closest() const { return closest_; }

 private:
  bool OpeningsLeadNowhere(const Snapshot& snapshot) const;
  bool CoversOnFloors(const Query& query) const;

  Body body_;
  std::shared_ptr<const Rules> rules_;
  UnreachabilityProof as_found_;
  UnreachabilityProof proof_;
  std::shared_ptr<const Snapshot> atlas_;  // On floors, the one that it was found in.
  double start_height_;
  double goal_height_;
  Point start_;  // Where the body stood, after snapping.
  Point goal_;
  double range_;
  std::optional<Point> closest_;
  std::uint64_t version_;
  std::uint64_t confirmed_;
};

}  // namespace tusk::internal
