// An A* from one star to another, over neighbours that are found as it goes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/astar/astar.h"
#include "core/stars/neighbours.h"

namespace tusk::internal {

// Keeps its memory from one leg to the next.
class StarLeg {
 public:
  struct Plan {
    StarNo from = kNoStar;
    StarNo to = kNoStar;
    double range = 0;
    double weight = 1;         // Of the heuristic. With 1 and no cap, the leg is the shortest.
    std::size_t cap = kNoCap;  // How many neighbours each star offers.
  };

  explicit StarLeg(const StarTree& tree) : tree_(tree) {}

  void Begin(const Plan& plan);
  // Also pauses once `expanded()` has reached `limit`.
  Progress Run(Budget& budget, std::uint64_t limit);

  // A star with very many neighbours counts as several.
  std::uint64_t expanded() const { return expanded_; }
  // Appends the stops after the first, up to the goal or else the most promising star.
  void AppendTo(std::vector<StarNo>& route) const;
  std::size_t bytes() const;

  // The steps of the A*.
  bool IsGoal(NodeId node) const { return stars_[node].star == plan_.to; }
  bool Interrupts() const { return expanded_ >= limit_; }
  void Expand(NodeId node);

 private:
  struct Seen {
    Position at;
    StarNo star = kNoStar;
  };

  void Offer(NodeId from, StarNo star);

  const StarTree& tree_;
  Plan plan_;
  Position goal_;
  AStar<double> search_;
  absl::flat_hash_map<StarNo, NodeId> nodes_;
  std::vector<Seen> stars_;  // By node.
  std::vector<NearStar> neighbours_;
  Budget* budget_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t limit_ = 0;
};

}  // namespace tusk::internal
