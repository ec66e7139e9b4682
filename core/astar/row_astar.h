// The A* for graphs whose steps come as rows of costs, as those between a tile's portals do.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/astar/astar.h"
#include "core/astar/row_kernels.h"

namespace tusk::internal {

// Nodes lie in blocks, and a whole block is relaxed at once with no branch. Only each block's best
// node is ranked, in a tournament, so no entry is ever stale. Priorities within two millionths of
// one another may be taken in either order. Keeps its memory across Reset.
class RowAStar {
 public:
  static constexpr float kBlocked = AStar<float>::kBlocked;

  void Reset() {
    block_count_ = 0;
    seats_ = kFirstSeats;
    tournament_.assign(2 * seats_, kNobody);
    reached_ = most_promising_ = kNoNode;
    least_estimate_ = kBlocked;
  }

  // Returns the first of a block of new nodes, for the caller to give their estimates.
  NodeId AddBlock() {
    if (block_count_ == blocks_.size()) blocks_.resize(2 * blocks_.size() + kFirstSeats);
    if (block_count_ == seats_) DoubleSeats();
    blocks_[block_count_].costs.fill(kBlocked);
    return static_cast<NodeId>(block_count_++ * kRowLanes);
  }
  RowBlock& BlockOf(NodeId node) { return blocks_[node / kRowLanes]; }

  // `cost` is the total from the start; starts come from kNoNode.
  void Offer(NodeId from, NodeId to, float cost) {
    RowBlock& block = BlockOf(to);
    if (IsClosed(to) || cost >= block.costs[to % kRowLanes]) return;
    block.costs[to % kRowLanes] = cost;
    block.parents[to % kRowLanes] = from;
    Rank(to, kernels_.best(block));
  }

  // Offers `count` nodes from the first of a block on, at `cost` plus each of `row`, unless that
  // and the estimate reach `limit`. The row must be readable to the end of the last block.
  void OfferRow(NodeId from, NodeId first, std::size_t count, float cost, const float* row,
                float limit) {
    for (NodeId i = 0; i < count; i += kRowLanes) {
      Rank(first + i, kernels_.relax(BlockOf(first + i), row + i, cost, limit, from));
    }
  }

  // Rules a node out, as if it had been expanded.
  void Close(NodeId node) { BlockOf(node).estimates[node % kRowLanes] = kBlocked; }

  // As that of AStar.
  template <Steps S>
  Progress Run(S& steps, Budget& budget) {
    for (NodeId node = Top(); node != kNoNode; node = Top()) {
      if (steps.Interrupts() || !budget.TakeStep()) return Progress::kPaused;
      RowBlock& block = BlockOf(node);
      const float estimate = block.estimates[node % kRowLanes];
      expanding_ = block.costs[node % kRowLanes] + estimate;
      most_promising_ = estimate < least_estimate_ ? node : most_promising_;
      least_estimate_ = std::min(least_estimate_, estimate);
      Rank(node, kernels_.close(block, node % kRowLanes));
      if (steps.IsGoal(node)) {
        reached_ = node;
        return Progress::kReachedGoal;
      }
      steps.Expand(node);
    }
    return Progress::kExhausted;
  }

  bool IsClosed(NodeId node) const {
    return blocks_[node / kRowLanes].estimates[node % kRowLanes] == kBlocked;
  }
  // Of the best way offered so far; kBlocked if there is none.
  float CostOf(NodeId node) const { return blocks_[node / kRowLanes].costs[node % kRowLanes]; }
  // For a node that has been offered.
  NodeId ParentOf(NodeId node) const { return blocks_[node / kRowLanes].parents[node % kRowLanes]; }
  NodeId reached() const { return reached_; }
  // The expanded node with the least estimate, where a partial path leads; kNoNode at first.
  NodeId most_promising() const { return most_promising_; }
  // The cost plus estimate of the node last taken.
  float expanding() const { return expanding_; }
  // No node that is still open lies on a way cheaper than this.
  float lower_bound() {
    const NodeId node = Top();
    return node == kNoNode ? kBlocked : CostOf(node) + BlockOf(node).estimates[node % kRowLanes];
  }

  // Fills `nodes` with the way from the start to `end`.
  void Trace(NodeId end, std::vector<NodeId>& nodes) const {
    nodes.clear();
    for (NodeId node = end; node != kNoNode; node = ParentOf(node)) nodes.push_back(node);
    std::reverse(nodes.begin(), nodes.end());
  }

  std::size_t bytes() const {
    return blocks_.capacity() * sizeof(RowBlock) + tournament_.capacity() * sizeof(Entry);
  }

 private:
  using Entry = std::uint64_t;  // A block's RowRank, and below that its first node.

  static constexpr Entry kNobody = ~Entry{0};
  static constexpr std::size_t kFirstSeats = 32;

  // The best open node, if any.
  NodeId Top() {
    for (;;) {
      const auto rank = static_cast<RowRank>(tournament_[1] >> 32U);
      if (rank >= std::bit_cast<RowRank>(kBlocked)) return kNoNode;
      const NodeId node = static_cast<NodeId>(tournament_[1]) + rank % kRowLanes;
      if (!IsClosed(node)) return node;
      Rank(node, kernels_.best(BlockOf(node)));
    }
  }

  void Rank(NodeId in_block, RowRank rank) {
    Entry winner = Entry{rank} << 32U | (in_block - in_block % kRowLanes);
    std::size_t seat = seats_ + in_block / kRowLanes;
    for (; seat > 1; seat /= 2) {
      tournament_[seat] = winner;
      winner = std::min(winner, tournament_[seat ^ 1U]);
    }
    tournament_[1] = winner;
  }

  void DoubleSeats() {
    tournament_.resize(4 * seats_, kNobody);
    std::copy_n(&tournament_[seats_], seats_, &tournament_[2 * seats_]);
    seats_ *= 2;
    for (std::size_t seat = seats_ - 1; seat > 0; --seat)
      tournament_[seat] = std::min(tournament_[2 * seat], tournament_[2 * seat + 1]);
  }

  RowKernels kernels_ = BestRowKernels();
  std::vector<RowBlock> blocks_;  // The first `block_count_` are in use.
  std::size_t block_count_ = 0;
  // A seat holds the lesser of the two at twice its index. The last `seats_` are the blocks'.
  std::vector<Entry> tournament_;
  std::size_t seats_ = 0;
  NodeId reached_ = kNoNode;
  NodeId most_promising_ = kNoNode;
  float least_estimate_ = kBlocked;
  float expanding_ = 0;
};

}  // namespace tusk::internal
