// What the searches among stars, sectors and rooms share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/astar/astar.h"
#include "core/base/task.h"

namespace tusk::internal {

// An A* that can be stopped after a number of expansions. `Derived` supplies the Steps, counts its
// expansions in `expanded_`, and has ItemOf(node): the star, sector or room that a node stands for.
template <class Derived>
class LimitedSearch {
 public:
  // Pauses when the budget ends, or once expanded() has reached `limit`.
  Progress Run(Budget& budget, std::uint64_t limit = Budget::kNoLimit) {
    limit_ = limit;
    budget_ = &budget;
    return search_.Run(static_cast<Derived&>(*this), budget);
  }
  // As Run, over as many time boxes as it takes, so kPaused means that the limit was reached.
  Task<Progress> RunUpTo(Pacer& pacer, std::uint64_t limit = Budget::kNoLimit) {
    for (;;) {
      const Progress progress = static_cast<Derived&>(*this).Run(pacer.budget(), limit);
      if (progress != Progress::kPaused || expanded_ >= limit) co_return progress;
      co_await pacer.Pause();
    }
  }

  std::uint64_t expanded() const { return expanded_; }
  bool Interrupts() const { return expanded_ >= limit_; }
  // The goal if it was reached, or else the expanded node with the least heuristic, if any.
  NodeId best() const {
    return search_.reached() != kNoNode ? search_.reached() : search_.most_promising();
  }
  // The items from the start to `end`, both included.
  std::vector<std::uint32_t> PathTo(NodeId end) const {
    std::vector<std::uint32_t> path;
    search_.Trace(end, path);
    for (std::uint32_t& item : path) item = static_cast<const Derived&>(*this).ItemOf(item);
    return path;
  }
  std::size_t bytes() const { return search_.bytes(); }

 protected:
  AStar<double> search_;
  Budget* budget_ = nullptr;
  std::uint64_t expanded_ = 0;

 private:
  std::uint64_t limit_ = 0;
};

}  // namespace tusk::internal
