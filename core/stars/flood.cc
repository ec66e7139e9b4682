#include "core/stars/flood.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {

void StarFlood::Begin(StarNo from, double range, const Position& target,
                      std::function<bool(StarNo)> is_goal) {
  claims_.Clear();
  stars_.clear();
  search_.Reset();
  is_goal_ = std::move(is_goal);
  target_ = target;
  range_ = range;
  goal_ = kNoStar;
  expanded_ = 0;
  Take(kNoNode, from);
}

Progress StarFlood::Run(Budget& budget, std::uint64_t limit) {
  limit_ = limit;
  const Progress progress = search_.Run(*this, budget);
  return goal_ != kNoStar ? Progress::kReachedGoal : progress;
}

void StarFlood::Expand(NodeId node) {
  // A star with more neighbours comes up again for the rest, which keeps every step short.
  constexpr std::size_t kBatch = 16;
  ++expanded_;
  const StarNo star = stars_[node];
  const Position at = tree_.At(star);
  FindNeighbours(tree_,
                 {.from = at,
                  .range = range_,
                  .aim = Ahead(at, target_, range_),
                  .cap = kBatch,
                  .except = &claims_},
                 neighbours_);
  for (const NearStar& neighbour : neighbours_) Take(node, neighbour.star);
  if (neighbours_.size() == kBatch) Take(search_.ParentOf(node), star);
}

void StarFlood::Take(NodeId from, StarNo star) {
  stars_.push_back(star);
  claims_.Add(star);
  search_.Offer(from, search_.AddNodes(1), 0, Distance(tree_.At(star), target_));
  if (goal_ == kNoStar && is_goal_(star)) goal_ = star;
}

StarNo StarFlood::closest() const {
  return stars_[search_.most_promising() == kNoNode ? 0 : search_.most_promising()];
}

std::vector<StarNo> StarFlood::TrailTo(StarNo star) const {
  const auto end = std::find(stars_.begin(), stars_.end(), star) - stars_.begin();
  std::vector<StarNo> trail;
  search_.Trace(static_cast<NodeId>(end), trail);
  for (StarNo& stop : trail) stop = stars_[stop];
  return trail;
}

}  // namespace tusk::internal
