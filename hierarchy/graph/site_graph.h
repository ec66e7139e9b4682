// The visibility graph of a tile's sites, and Dijkstra's algorithm on it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/astar/astar.h"
#include "core/collision/fan_sweep.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// Call SweepFrom for every site, then Price for every step, then Connect, then FindLegsTo for every
// portal in order.
class SiteGraph {
 public:
  // The tile must have its sites, and is given the cheapest ways between them.
  SiteGraph(const Stepper& stepper, TileCostsData& tile);

  // The last `size` sites take only short steps, as the points of a lattice do.
  void SetLattice(std::size_t size, double spacing);

  // Adds to the tile's steps those to the sites after it, since a step serves both ways.
  void SweepFrom(std::size_t site);
  void Price(NodeId from, NodeId to);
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
  TileCostsData& tile_;
  std::size_t first_of_lattice_;
  double lattice_reach_ = 0;
  FanSweep fan_;
  std::vector<std::uint32_t> chosen_;
  std::vector<NodeId> distinct_;  // The sites that have rows of their own.
  std::vector<Pair> pairs_;
  std::vector<std::size_t> first_step_;
  std::vector<Step> steps_;
  AStar<float> astar_;
};

}  // namespace tusk::internal
