// The clear steps between a tile's sites, and the cheapest ways along them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/astar.h"
#include "core/fan_sweep.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

// Call SweepFrom for every site, then Connect, then FindLegsTo for every gate.
class SiteGraph {
 public:
  // The survey has its sites, and is given its legs.
  SiteGraph(const Stepper& stepper, SurveyData& survey);

  // To the sites after it, since a step serves both ways.
  void SweepFrom(std::size_t site);
  void Connect();
  void FindLegsTo(std::size_t gate);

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
  SurveyData& survey_;
  FanSweep fan_;
  std::vector<std::uint32_t> chosen_;
  std::vector<Pair> pairs_;
  std::vector<std::size_t> first_step_;
  std::vector<Step> steps_;
  AStar<float> astar_;
};

}  // namespace tusk::internal
