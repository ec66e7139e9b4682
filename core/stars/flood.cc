#include "core/stars/flood.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {

void StarFlood::Begin(StarNo from, double range, const Position& target,
                      std::function<bool(StarNo)> is_goal) {
  visited_.Clear();
  stars_.clear();
  search_.Reset();
  is_goal_ = std::move(is_goal);
  target_ = target;
  range_ = range;
  goal_ = kNoStar;
  expanded_ = 0;
  Visit(kNoNode, from);
}

Progress StarFlood::Run(Budget& budget, std::uint64_t limit) {
  const Progress progress = LimitedSearch::Run(budget, limit);
  return goal_ != kNoStar ? Progress::kReachedGoal : progress;
}

void StarFlood::Expand(NodeId node) {
  // A star with more neighbours is queued again for the rest, which keeps every step short.
  constexpr std::size_t kBatch = 16;
  ++expanded_;
  const StarNo star = stars_[node];
  const Position at = tree_.At(star);
  FindNeighbours(tree_,
                 {.from = at,
                  .range = range_,
                  .aim = Ahead(at, target_, range_),
                  .cap = kBatch,
                  .except = &visited_},
                 neighbours_);
  for (const NearStar& neighbour : neighbours_) Visit(node, neighbour.star);
  if (neighbours_.size() == kBatch) Visit(search_.ParentOf(node), star);
}

void StarFlood::Visit(NodeId from, StarNo star) {
  stars_.push_back(star);
  visited_.Add(star);
  search_.Offer(from, search_.AddNodes(1), 0, Distance(tree_.At(star), target_));
  if (goal_ == kNoStar && is_goal_(star)) goal_ = star;
}

NodeId StarFlood::NodeOf(StarNo star) const {
  return static_cast<NodeId>(std::ranges::find(stars_, star) - stars_.begin());
}

}  // namespace tusk::internal
