// An A* that can be told to pause after so many expansions.
#pragma once

#include <cstdint>

#include "core/astar.h"

namespace tusk::internal {

// Runs `steps`, counting in `expanded`, and also gives kPaused once that has reached `limit`.
template <Steps S>
Progress RunLimited(AStar<double>& search, S& steps, Budget& budget, std::uint64_t& expanded,
                    std::uint64_t limit) {
  // The limit stops the A* as a goal would.
  struct Counted {
    bool IsGoal(NodeId node) const { return steps.IsGoal(node) || expanded >= limit; }
    void Expand(NodeId node) {
      ++expanded;
      steps.Expand(node);
    }

    S& steps;
    std::uint64_t& expanded;
    std::uint64_t limit;
  } counted{steps, expanded, limit};
  const Progress progress = search.Run(counted, budget);
  if (progress != Progress::kReachedGoal || steps.IsGoal(search.reached())) return progress;
  counted.Expand(search.reached());
  return Progress::kPaused;
}

}  // namespace tusk::internal
