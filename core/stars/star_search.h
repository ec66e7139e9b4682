// A weighted A* from one star to another, over neighbours that are found as it goes.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/astar/limited_search.h"
#include "core/stars/neighbours.h"

namespace tusk::internal {

// Keeps its memory from one search to the next.
class StarSearch : public LimitedSearch<StarSearch> {
 public:
  struct Plan {
    StarNo from = kNoStar;
    StarNo to = kNoStar;
    double range = 0;
    double weight = 1;         // Of the heuristic. With 1 and no cap, the route is the shortest.
    std::size_t cap = kNoCap;  // How many neighbours each star offers.
  };

  explicit StarSearch(const StarTree& tree) : tree_(tree) {}

  void Begin(const Plan& plan);
  // Appends the stops after the first, up to the goal or else the most promising star.
  void AppendTo(std::vector<StarNo>& route) const;
  std::size_t bytes() const;

  StarNo ItemOf(NodeId node) const { return stars_[node].star; }
  bool IsGoal(NodeId node) const { return ItemOf(node) == plan_.to; }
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
  absl::flat_hash_map<StarNo, NodeId> nodes_;
  std::vector<Seen> stars_;  // By node.
  std::vector<NearStar> neighbours_;
};

}  // namespace tusk::internal
