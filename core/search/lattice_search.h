// The classic on-the-fly search: equal steps in four or eight directions.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/astar/astar.h"
#include "core/search/corner_search.h"

namespace tusk::internal {

// It is the plain baseline. Its steps can miss a narrow gap, so running out of them proves nothing.
class LatticeSearch {
 public:
  using Heuristic = std::function<double(Point)>;

  void Begin(const CornerSearch::Setting& setting, int directions, Heuristic heuristic);
  Progress Run(Budget& budget) { return astar_.Run(*this, budget); }
  // To the goal if that was reached, or else to the most promising place.
  void Trace(RawPath& raw_path) const;
  void AddVisited(std::vector<Point>& points) const;

  // For the A*.
  bool IsGoal(NodeId node) const { return sites_[node].is_goal; }
  void Expand(NodeId node);
  double Confirm(NodeId from, NodeId to, double proposed);

 private:
  using Index = std::pair<std::int64_t, std::int64_t>;

  struct Site {
    Point at;
    double estimate = 0;
    std::optional<Index> index{};  // If it is on the lattice.
    bool is_goal = false;
    const Vertex* link_entry = nullptr;
    bool by_link = false;  // It is the far end of its parent's link.
  };

  NodeId AddSite(Site site);
  NodeId SiteAt(Index index);
  void Propose(NodeId from, NodeId to);
  void ProposeEnds(NodeId from);
  void ProposeLinks(NodeId from);
  void TakeLink(NodeId entry);

  std::optional<CornerSearch::Setting> setting_;
  Heuristic heuristic_;
  int directions_ = 8;
  double step_ = 1;
  AStar<double> astar_;
  std::vector<Site> sites_;
  absl::flat_hash_map<Index, NodeId> lattice_;
  absl::flat_hash_map<const Vertex*, NodeId> link_entries_;
  Target::Part part_;
};

}  // namespace tusk::internal
