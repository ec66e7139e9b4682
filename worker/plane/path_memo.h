// What the throttle remembers of an agent's request on the plane, and of its path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/search/query.h"
#include "core/world/snapshot.h"

namespace tusk::internal {

// The answer to the last ChangesSince. Agents that ask on every tick all want the same one.
class RecentChanges {
 public:
  const std::vector<Change>& Between(std::uint64_t version, const Snapshot& snapshot);

 private:
  std::uint64_t from_ = 0;
  std::uint64_t to_ = 0;
  std::vector<Change> changes_;
};

class PathMemo {
 public:
  explicit PathMemo(const Query& query);

  // `proof` is null unless the goal was proved unreachable.
  void Note(const PathUpdate& update, const UnreachabilityProof* proof);

  // The same terms, and a goal that has moved by under a tenth of the remaining distance.
  bool MuchTheSame(const Query& query) const;
  // The start has not moved by more than that either.
  bool SameStart(const Query& query) const;
  // False if an edit has blocked the path, or could open a way or a shorter one.
  bool Stands(const Query& query, RecentChanges& recent);

  std::optional<Point> end() const;

 private:
  bool CouldOpenWay(const Change& change, const Query& query) const;
  bool Blocks(const Change& change, const Query& query) const;

  Hash terms_;
  Point from_;
  Point goal_;
  Heights end_heights_;  // The start's, and the goal's.
  double radius_;
  std::uint64_t version_;  // Edits up to this one have been allowed for.
  Box concern_;            // Edits elsewhere make no difference.
  Box way_;                // Unless found: where an opening could let the agent through.
  Status status_ = Status::kPartial;
  double extent_ = 0;    // A cheaper way is no longer than this.
  double least_factor_;  // Of the terrain.
  double sight_;         // How far from the path's end an obstacle may hide the goal.
  bool has_links_;
  std::vector<Point> points_;
  std::vector<std::size_t> links_;
};

}  // namespace tusk::internal
