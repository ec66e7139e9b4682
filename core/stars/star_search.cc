#include "core/stars/star_search.h"

namespace tusk::internal {

void StarSearch::Begin(const Plan& plan) {
  plan_ = plan;
  goal_ = tree_.At(plan.to);
  search_.Reset();
  nodes_.clear();
  stars_.clear();
  expanded_ = 0;
  Offer(kNoNode, plan.from);
}

void StarSearch::Expand(NodeId node) {
  ++expanded_;
  const Position at = stars_[node].at;
  // No detour beats the direct hop.
  if (SquaredDistance(at, goal_) <= SquaredReach(plan_.range)) {
    Offer(node, plan_.to);
    return;
  }
  FindNeighbours(
      tree_,
      {.from = at, .range = plan_.range, .aim = Ahead(at, goal_, plan_.range), .cap = plan_.cap},
      neighbours_);
  // A star with very many neighbours counts as several expansions.
  constexpr std::size_t kManyNeighbours = 256;
  constexpr std::size_t kNeighboursPerExpansion = 64;
  if (neighbours_.size() > kManyNeighbours) budget_->NoteSlowWork();
  expanded_ += neighbours_.size() / kNeighboursPerExpansion;
  for (const NearStar& neighbour : neighbours_) Offer(node, neighbour.star);
}

void StarSearch::Offer(NodeId from, StarNo star) {
  const auto [entry, is_new] = nodes_.try_emplace(star, static_cast<NodeId>(stars_.size()));
  const NodeId node = entry->second;
  if (is_new) {
    search_.AddNodes(1);
    stars_.push_back({tree_.At(star), star});
  } else if (search_.IsClosed(node)) {
    return;
  }
  const Position& at = stars_[node].at;
  const double cost = from == kNoNode ? 0 : search_.CostOf(from) + Distance(stars_[from].at, at);
  if (search_.Improves(node, cost)) {
    search_.Offer(from, node, cost, plan_.weight * Distance(at, goal_));
  }
}

void StarSearch::AppendTo(std::vector<StarNo>& route) const {
  const std::vector<StarNo> path = PathTo(best());
  if (!path.empty()) route.insert(route.end(), path.begin() + 1, path.end());
}

std::size_t StarSearch::bytes() const {
  return search_.bytes() + nodes_.capacity() * sizeof(decltype(nodes_)::value_type) +
         stars_.capacity() * sizeof(Seen) + neighbours_.capacity() * sizeof(NearStar);
}

}  // namespace tusk::internal
