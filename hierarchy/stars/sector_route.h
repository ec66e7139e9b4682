// The search over sectors, which guides a long journey round voids and thin places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/astar/astar.h"
#include "core/astar/paged_nodes.h"
#include "core/stars/catalog.h"

namespace tusk::internal {

inline constexpr double kUnknownStretch = 1.2;

// A star that is known to be reachable from the one before it in a guide.
struct Milestone {
  StarNo star = kNoStar;
  // How much longer than a straight line the way there is expected to be.
  double stretch = kUnknownStretch;
};

class SectorRoute {
 public:
  explicit SectorRoute(const Sectors& sectors) : sectors_(sectors) {}

  struct Plan {
    StarNo from = kNoStar;  // A hub.
    StarNo to = kNoStar;    // Any star: the goal is the hub among its run of stars.
    Position target;
    double range = 0;
    double weight = 1;  // Of the heuristic.
    // A search from the goal's side. Any sector that it has expanded will do for a goal.
    const SectorRoute* meet = nullptr;
  };

  void Begin(const Plan& plan);
  // Also pauses once `expanded()` has reached `limit`.
  Progress Run(Budget& budget, std::uint64_t limit);

  std::uint64_t expanded() const { return expanded_; }
  // Changes whenever a sector nearer to the target is expanded.
  NodeId closest() const { return search_.most_promising(); }
  // Appends the hubs up to the goal, or else up to the one nearest to the target.
  void AppendTo(std::vector<Milestone>& guide) const;
  std::size_t bytes() const { return search_.bytes(); }

  // The steps of the A*.
  bool IsGoal(NodeId node) const;
  bool Interrupts() const { return expanded_ >= limit_; }
  void Expand(NodeId node);

 private:
  bool HasExpanded(std::uint32_t sector) const;
  std::vector<std::uint32_t> WayTo(NodeId node) const;
  double StretchOf(const Sectors::Link& link) const;
  double Estimate(std::uint32_t sector) const;

  const Sectors& sectors_;
  AStar<double> search_;
  PagedNodes nodes_;
  Plan plan_;
  std::uint64_t expanded_ = 0;
  std::uint64_t limit_ = 0;
};

}  // namespace tusk::internal
