// A weighted A* on the sector graph, which leads a long route round voids and sparse regions.
#pragma once

#include <cstdint>
#include <vector>

#include "core/astar/limited_search.h"
#include "core/astar/paged_nodes.h"
#include "core/stars/catalog.h"

namespace tusk::internal {

inline constexpr double kUnknownStretch = 1.2;

// A star of a coarse route. It is known to be reachable from the one before, in any number of hops.
struct Milestone {
  StarNo star = kNoStar;
  // How much longer than a straight line the way there is expected to be.
  double stretch = kUnknownStretch;
};

class SectorSearch : public LimitedSearch<SectorSearch> {
 public:
  explicit SectorSearch(const Sectors& sectors) : sectors_(sectors) {}

  struct Plan {
    StarNo from = kNoStar;  // A hub.
    StarNo to = kNoStar;    // Any star: the goal is the hub among its run of stars.
    Position target;
    double range = 0;
    double weight = 1;  // Of the heuristic.
    // A search from the goal's side. Any sector that it has expanded will do for a goal.
    const SectorSearch* meet = nullptr;
  };

  void Begin(const Plan& plan);
  // Appends the hubs up to the goal, or else up to the one nearest to the target.
  void AppendTo(std::vector<Milestone>& route) const;

  std::uint32_t ItemOf(NodeId node) const { return nodes_.ItemOf(node); }
  bool IsGoal(NodeId node) const;
  void Expand(NodeId node);

 private:
  double StretchOf(const Sectors::Link& link) const;
  double Heuristic(std::uint32_t sector) const;

  const Sectors& sectors_;
  PagedNodes nodes_;
  Plan plan_;
};

}  // namespace tusk::internal
