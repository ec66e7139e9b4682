// The resumable A*. Waypoints, lattice points, stars and rooms all go through it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/astar/open_list.h"
#include "core/base/budget.h"

namespace tusk::internal {

// Nodes are numbered densely, by whoever supplies the steps, as they are discovered.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

enum class Progress : std::uint8_t { kPaused, kReachedGoal, kExhausted };

// Expand(node) calls Offer or Propose for each step from the node, with the heuristic's estimate.
// Steps that call Propose also have `Cost Confirm(NodeId from, NodeId to, Cost proposed)`, which
// gives the true cost of reaching `to` that way: no less than proposed, and kBlocked for no way.
// Steps may have `bool Interrupts()`, to pause the search before its budget ends.
template <class T>
concept Steps = requires(T steps, NodeId node) {
  { steps.IsGoal(node) } -> std::same_as<bool>;
  steps.Expand(node);
};

// Keeps its memory across Reset, so a warm search allocates nothing.
template <class Cost>
class AStar {
 public:
  static constexpr Cost kBlocked = std::numeric_limits<Cost>::infinity();

  void Reset() {
    node_count_ = 0;
    proposals_.clear();
    open_.Clear();
    reached_ = most_promising_ = kNoNode;
    least_estimate_ = kBlocked;
  }

  // Returns the first of `count` new nodes.
  NodeId AddNodes(std::size_t count) {
    const auto first = static_cast<NodeId>(node_count_);
    node_count_ += count;
    if (costs_.size() < node_count_ + kFillStep) {
      costs_.resize(node_count_ + kFillStep);
      trails_.resize(node_count_ + kFillStep);
    }
    // Nodes come a few at a time, so filling by whole steps makes the loop's length predictable.
    for (std::size_t i = first; i < node_count_; i += kFillStep) {
      std::fill_n(&costs_[i], kFillStep, kBlocked);
      std::fill_n(&trails_[i], kFillStep, Trail());
    }
    return first;
  }

  // Whether Offer would take this cost: lets steps skip the heuristic.
  bool Improves(NodeId node, Cost cost) const { return cost < costs_[node]; }

  // A step known to be possible. `cost` is the total from the start; starts come from kNoNode.
  void Offer(NodeId from, NodeId to, Cost cost, Cost estimate) {
    if (!Improves(to, cost)) return;
    costs_[to] = cost;
    trails_[to] = {from, cost};
    open_.Push({cost + estimate, to});
  }

  // A step that is costly to check, so it is confirmed only if it leaves the open list.
  void Propose(NodeId from, NodeId to, Cost cost, Cost estimate) {
    if (!Improves(to, cost)) return;
    open_.Push({cost + estimate, static_cast<NodeId>(proposals_.size()) | kProposal});
    proposals_.push_back({from, to, cost, estimate});
  }

  // Rules a node out, as if it had been expanded.
  void Close(NodeId node) { costs_[node] = -1; }

  // May be called again after a pause, or after a goal to look for the next one.
  template <Steps S>
  Progress Run(S& steps, Budget& budget) {
    while (!open_.empty()) {
      const Ranked<Cost> top = open_.Top();
      const bool proposal = (top.item() & kProposal) != 0;
      const NodeId node = proposal ? proposals_[top.item() & ~kProposal].to : top.item();
      if (IsClosed(node)) {
        open_.Pop();
        continue;
      }
      if constexpr (requires { steps.Interrupts(); }) {
        if (steps.Interrupts()) return Progress::kPaused;
      }
      if (!budget.TakeStep()) return Progress::kPaused;
      open_.Pop();
      if (proposal) {
        Confirm(steps, proposals_[top.item() & ~kProposal]);
        continue;
      }
      Close(node);
      if (const Cost estimate = top.priority() - CostOf(node); estimate < least_estimate_) {
        least_estimate_ = estimate;
        most_promising_ = node;
      }
      if (steps.IsGoal(node)) {
        reached_ = node;
        return Progress::kReachedGoal;
      }
      steps.Expand(node);
    }
    return Progress::kExhausted;
  }

  std::size_t node_count() const { return node_count_; }
  bool IsClosed(NodeId node) const { return costs_[node] < 0; }
  // Of the best way offered so far; kBlocked if there is none.
  Cost CostOf(NodeId node) const { return trails_[node].cost; }
  NodeId ParentOf(NodeId node) const { return trails_[node].parent; }
  // The goal that Run last reached.
  NodeId reached() const { return reached_; }
  // The expanded node with the least estimate, where a partial path leads; kNoNode at first.
  NodeId most_promising() const { return most_promising_; }
  // No node that is still open lies on a way cheaper than this.
  Cost lower_bound() { return open_.empty() ? kBlocked : open_.Top().priority(); }

  // Fills `nodes` with the way from the start to `end`.
  void Trace(NodeId end, std::vector<NodeId>& nodes) const {
    nodes.clear();
    for (NodeId node = end; node != kNoNode; node = ParentOf(node)) nodes.push_back(node);
    std::reverse(nodes.begin(), nodes.end());
  }

  std::size_t bytes() const {
    return costs_.capacity() * sizeof(Cost) + trails_.capacity() * sizeof(Trail) +
           proposals_.capacity() * sizeof(Proposal) + open_.bytes();
  }

 private:
  static constexpr NodeId kProposal = NodeId{1} << 31U;

  static constexpr std::size_t kFillStep = 16;

  struct Trail {
    NodeId parent = kNoNode;
    Cost cost = kBlocked;
  };
  struct Proposal {
    NodeId from;
    NodeId to;
    Cost cost;
    Cost estimate;
  };

  template <class S>
  void Confirm(S& steps, Proposal step) {
    if constexpr (requires { steps.Confirm(step.from, step.to, step.cost); }) {
      if (!Improves(step.to, step.cost)) return;
      Offer(step.from, step.to, steps.Confirm(step.from, step.to, step.cost), step.estimate);
    }
  }

  std::size_t node_count_ = 0;
  std::vector<Cost> costs_;  // What a step must beat; negative once the node is closed.
  std::vector<Trail> trails_;
  std::vector<Proposal> proposals_;
  OpenList<Cost> open_;
  NodeId reached_ = kNoNode;
  NodeId most_promising_ = kNoNode;
  Cost least_estimate_ = kBlocked;
};

}  // namespace tusk::internal
