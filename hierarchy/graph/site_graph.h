// The clear steps between a tile's sites, and the cheapest ways along them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/astar/astar.h"
#include "core/collision/fan_sweep.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// Call SweepFrom for every site, then Connect, then FindLegsTo for every portal.
class SiteGraph {
 public:
  // The survey has its sites, and is given its legs.
  SiteGraph(const Stepper& stepper, TileCostsData& survey);

  // To the sites after it, since a step serves both ways.
  void SweepFrom(std::size_t site);
  void Connect();
  void FindLegsTo(std::size_t portal);

  // For the A*.
  static bool IsGoal(NodeId /*site*/) { return false; }
  void Expand(NodeId site);

 private:
  struct Step {
    NodeId to;
    float cost;
  };
  struct Pair {
    NodeId from;
    Step step;
  };

  Stepper stepper_;
  TileCostsData& survey_;
  FanSweep fan_;
  std::vector<std::uint32_t> chosen_;
  std::vector<Pair> pairs_;
  std::vector<std::size_t> first_step_;
  std::vector<Step> steps_;
  AStar<float> astar_;
};

}  // namespace tusk::internal
