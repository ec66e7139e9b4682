#include "hierarchy/stars/sector_search.h"

#include <algorithm>

namespace tusk::internal {

void SectorSearch::Begin(const Plan& plan) {
  plan_ = plan;
  expanded_ = 0;
  nodes_.Reset(search_, sectors_.hubs.size());
  const std::uint32_t start = Sectors::RunOf(plan.from);
  search_.Offer(kNoNode, nodes_.NodeOf(search_, start), 0, Heuristic(start));
}

// Routes wind more as neighbours get fewer, and their number goes by the cube of the range.
double SectorSearch::StretchOf(const Sectors::Link& link) const {
  const double tightness = link.range / plan_.range;
  return 1 + 1.5 * tightness * tightness * tightness;
}

double SectorSearch::Heuristic(std::uint32_t sector) const {
  return plan_.weight * Distance(sectors_.hubs[sector].position, plan_.target);
}

void SectorSearch::Expand(NodeId node) {
  ++expanded_;
  const std::uint32_t sector = ItemOf(node);
  const Position& at = sectors_.hubs[sector].position;
  for (const Sectors::Link& link : sectors_.LinksOf(sector)) {
    if (link.range > plan_.range) break;
    const NodeId next = nodes_.NodeOf(search_, link.sector);
    if (search_.IsClosed(next)) continue;
    const double cost =
        search_.CostOf(node) + StretchOf(link) * Distance(at, sectors_.hubs[link.sector].position);
    if (search_.Improves(next, cost)) search_.Offer(node, next, cost, Heuristic(link.sector));
  }
}

bool SectorSearch::IsGoal(NodeId node) const {
  const std::uint32_t sector = ItemOf(node);
  const NodeId met = plan_.meet != nullptr ? plan_.meet->nodes_.Find(sector) : kNoNode;
  return sector == Sectors::RunOf(plan_.to) ||
         (met != kNoNode && plan_.meet->search_.IsClosed(met));
}

void SectorSearch::AppendTo(std::vector<Milestone>& route) const {
  std::vector<std::uint32_t> path = PathTo(best());
  if (search_.reached() != kNoNode && plan_.meet != nullptr) {
    const std::vector<std::uint32_t> back =
        plan_.meet->PathTo(plan_.meet->nodes_.Find(path.back()));
    path.insert(path.end(), back.rbegin() + 1, back.rend());
  }
  for (std::size_t i = 0; i < path.size(); ++i) {
    // The first hub has no link into it, so it takes the stretch of the link out of it.
    const std::uint32_t other =
        i > 0 ? path[i - 1] : path[std::min<std::size_t>(1, path.size() - 1)];
    const auto links = sectors_.LinksOf(path[i]);
    const auto link = std::ranges::find(links, other, &Sectors::Link::sector);
    route.push_back({static_cast<StarNo>(sectors_.hubs[path[i]].star),
                     link == links.end() ? kUnknownStretch : StretchOf(*link)});
  }
}

}  // namespace tusk::internal
