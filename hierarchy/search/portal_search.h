// The A* over the portals of the tiles, or of one level's clusters.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/astar/row_astar.h"
#include "core/search/heuristic.h"
#include "core/search/shortcut_use.h"
#include "hierarchy/graph/goal_connections.h"
#include "hierarchy/landmarks/landmarks.h"
#include "hierarchy/search/corridor.h"

namespace tusk::internal {

// A node is a portal, seen from the tile or cluster that it leaves. Expanding it opens the one
// beyond and relaxes all of that one's portals at once. Keeps its memory from search to search.
class PortalSearch {
 public:
  struct Plan {
    Level level{};
    GoalConnections* goals = nullptr;  // With none, it spreads as far as it can.
    const Heuristic* heuristic = nullptr;
    const Landmarks* landmarks = nullptr;
    const Corridor* corridor = nullptr;
    ShortcutUse* shortcuts = nullptr;  // For tiles.
    bool backward = false;
    double weight = 1;
    double limit = kInfinity;
  };

  // What the plan and the connections point to must outlive the search.
  void Begin(GraphView& view, const Plan& plan);
  // Opens a cluster ahead of need.
  void Supply(const TileCosts& tile) { ClusterFor(tile); }
  void Seed(const EndpointConnection& start);
  void Seed(const TileCosts& tile, std::size_t portal);

  // Also pauses after `steps` steps, at a cluster that has not been built, and at a tile that time
  // ran out on.
  Progress Run(Budget& budget, std::size_t steps = ~std::size_t{0});
  // The cluster or tile that it paused at. It goes on from there once that has been built.
  const Slot* missing() const { return missing_; }

  std::size_t expanded() const { return expanded_; }
  double cost() const { return astar_.CostOf(kGoal); }
  // No raw path that is still to be found costs less.
  double lower_bound() { return astar_.lower_bound(); }
  // The cost of getting to a portal, for a search that has run to its end.
  float CostAt(const Slot& slot, std::size_t portal) const;
  // Calls visit(tile) for each that it has opened.
  template <class Visit>
  void ForEachOpened(const Visit& visit) const {
    for (const Cluster& cluster : clusters_) visit(*cluster.tile);
  }
  Box EnteredBox() const;
  std::size_t bytes() const { return astar_.bytes() + clusters_.capacity() * sizeof(Cluster); }
  void AddVisited(std::vector<Point>& points) const;

  // Each follows the way to the goal if that was reached, or else to the most promising portal.
  void AddClusters(Corridor& corridor);
  void Trace(const EndpointConnection& start, RawPath& raw_path);

  // For the A*.
  static bool IsGoal(NodeId node) { return node == kGoal; }
  void Expand(NodeId node);
  bool Interrupts() const { return expanded_ >= pause_at_ || missing_ != nullptr; }

 private:
  static constexpr NodeId kGoal = 0;

  struct Cluster {
    const TileCosts* tile;
    const EndpointConnection* goal;
    NodeId first;
  };

  // How the cheapest way so far gets from its last node to the goal.
  struct Finish {
    std::optional<ShortcutUse::Jump> jump{};
    const EndpointConnection* goal = nullptr;  // Null if the jump ends on the goal.
    std::size_t entry = 0;                     // The portal of that connection.
  };

  const Cluster& ClusterOf(NodeId node) const {
    return clusters_[cluster_of_block_[node / kRowLanes]];
  }
  const Cluster* Enter(const Slot& slot);
  const Cluster& ClusterFor(const TileCosts& tile);
  const Cluster& Open(const TileCosts& tile);
  void SetEstimates(const TileCosts& tile, std::size_t first_portal, RowBlock& block) const;
  void OfferRow(NodeId from, const Cluster& cluster, float cost, const float* row);
  bool Jump(NodeId from, Point portal);
  void OfferGoal(const Finish& finish, NodeId from, float cost);
  void TraceNodes();
  // The cluster that a node's portal leads into, and the portal there.
  GraphView::Place Across(NodeId node);

  GraphView* view_ = nullptr;
  Budget* budget_ = nullptr;
  Plan plan_;
  float limit_ = kNoWay;
  Bearing bearing_{};
  std::size_t expanded_ = 0;
  std::size_t pause_at_ = 0;
  const Slot* missing_ = nullptr;
  NodeId waiting_ = kNoNode;  // To be expanded again once `missing_` is there.

  Finish finish_;

  RowAStar astar_;
  SlotMap cluster_of_slot_;
  std::vector<Cluster> clusters_;
  std::vector<std::uint32_t> cluster_of_block_;
  std::vector<float> column_;
  std::vector<NodeId> nodes_;
  std::vector<Point> way_;
};

}  // namespace tusk::internal
