// A flood fill over every star that can be reached from one: the proof of `unreachable`.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/astar/limited_search.h"
#include "core/stars/neighbours.h"

namespace tusk::internal {

// A greedy best-first search that visits each star once, so its time follows the number of stars
// and not of possible hops. Keeps its memory from one flood to the next.
class StarFlood : public LimitedSearch<StarFlood> {
 public:
  explicit StarFlood(const StarTree& tree) : tree_(tree), visited_(tree) {}

  // Spreads towards `target` first, and stops on visiting a star for which `is_goal` holds.
  void Begin(StarNo from, double range, const Position& target,
             std::function<bool(StarNo)> is_goal);
  Progress Run(Budget& budget, std::uint64_t limit);

  bool Has(StarNo star) const { return visited_.Has(star); }
  // All that were visited, some more than once.
  std::span<const StarNo> stars() const { return stars_; }
  // kNoStar until one is visited.
  StarNo goal() const { return goal_; }
  // The first node of a star that was visited.
  NodeId NodeOf(StarNo star) const;
  std::size_t bytes() const { return search_.bytes() + stars_.capacity() * sizeof(StarNo); }

  StarNo ItemOf(NodeId node) const { return stars_[node]; }
  bool IsGoal(NodeId /*node*/) const { return goal_ != kNoStar; }
  void Expand(NodeId node);

 private:
  void Visit(NodeId from, StarNo star);

  const StarTree& tree_;
  VisitedStars visited_;
  std::vector<StarNo> stars_;  // By node.
  std::vector<NearStar> neighbours_;
  std::function<bool(StarNo)> is_goal_;
  Position target_;
  double range_ = 0;
  StarNo goal_ = kNoStar;
};

}  // namespace tusk::internal
