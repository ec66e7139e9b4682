// Finds every star that can be reached from one, with no cap: the proof of `unreachable`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/astar/astar.h"
#include "core/stars/claims.h"
#include "core/stars/neighbours.h"

namespace tusk::internal {

// A greedy search that takes each star once, so its time follows the number of stars and not of
// possible hops. Keeps its memory from one flood to the next.
class StarFlood {
 public:
  explicit StarFlood(const StarTree& tree) : tree_(tree), claims_(tree) {}

  // Spreads towards `target` first, and stops on taking a star for which `is_goal` holds.
  void Begin(StarNo from, double range, const Position& target,
             std::function<bool(StarNo)> is_goal);
  void StopAt(std::function<bool(StarNo)> is_goal) { is_goal_ = std::move(is_goal); }
  // Also pauses once `expanded()` has reached `limit`.
  Progress Run(Budget& budget, std::uint64_t limit);

  std::uint64_t expanded() const { return expanded_; }
  bool Has(StarNo star) const { return claims_.Has(star); }
  // All that were taken, some more than once.
  std::span<const StarNo> stars() const { return stars_; }
  // kNoStar until one is taken.
  StarNo goal() const { return goal_; }
  // The expanded star that is nearest to the target.
  StarNo closest() const;
  // The hops from the start to a star that was taken, both included.
  std::vector<StarNo> TrailTo(StarNo star) const;
  std::size_t bytes() const { return search_.bytes() + stars_.capacity() * sizeof(StarNo); }

  // The steps of the A*.
  bool IsGoal(NodeId /*node*/) const { return goal_ != kNoStar; }
  bool Interrupts() const { return expanded_ >= limit_; }
  void Expand(NodeId node);

 private:
  void Take(NodeId from, StarNo star);

  const StarTree& tree_;
  Claims claims_;
  AStar<double> search_;
  std::vector<StarNo> stars_;  // By node.
  std::vector<NearStar> neighbours_;
  std::function<bool(StarNo)> is_goal_;
  Position target_;
  double range_ = 0;
  StarNo goal_ = kNoStar;
  std::uint64_t expanded_ = 0;
  std::uint64_t limit_ = 0;
};

}  // namespace tusk::internal
