#include "hierarchy/stars/sector_route.h"

#include <algorithm>

namespace tusk::internal {

void SectorRoute::Begin(const Plan& plan) {
  plan_ = plan;
  expanded_ = 0;
  nodes_.Reset(search_, sectors_.hubs.size());
  const std::uint32_t start = plan.from / Sectors::kStarsPerHub;
  search_.Offer(kNoNode, nodes_.NodeOf(search_, start), 0, Estimate(start));
}

Progress SectorRoute::Run(Budget& budget, std::uint64_t limit) {
  limit_ = limit;
  return search_.Run(*this, budget);
}

// Routes wind more as neighbours get fewer, and their number goes by the cube of the range.
double SectorRoute::StretchOf(const Sectors::Link& link) const {
  const double tightness = link.range / plan_.range;
  return 1 + 1.5 * tightness * tightness * tightness;
}

double SectorRoute::Estimate(std::uint32_t sector) const {
  return plan_.weight * Distance(sectors_.hubs[sector].position, plan_.target);
}

void SectorRoute::Expand(NodeId node) {
  ++expanded_;
  const std::uint32_t sector = nodes_.ItemOf(node);
  const Position& at = sectors_.hubs[sector].position;
  for (const Sectors::Link& link : sectors_.LinksOf(sector)) {
    if (link.range > plan_.range) break;
    const NodeId next = nodes_.NodeOf(search_, link.sector);
    if (search_.IsClosed(next)) continue;
    const double cost =
        search_.CostOf(node) + StretchOf(link) * Distance(at, sectors_.hubs[link.sector].position);
    if (search_.Improves(next, cost)) search_.Offer(node, next, cost, Estimate(link.sector));
  }
}

void SectorRoute::AppendTo(std::vector<Milestone>& guide) const {
  const NodeId reached = search_.reached();
  std::vector<std::uint32_t> way;
  search_.Trace(reached != kNoNode ? reached : search_.most_promising(), way);
  for (std::uint32_t& node : way) node = nodes_.ItemOf(node);
  for (std::size_t i = 0; i < way.size(); ++i) {
    // The way to the first hub is taken to be like the way on from it.
    const std::uint32_t other = i > 0 ? way[i - 1] : way[std::min<std::size_t>(1, way.size() - 1)];
    const auto links = sectors_.LinksOf(way[i]);
    const auto link = std::find_if(links.begin(), links.end(),
                                   [other](const Sectors::Link& l) { return l.sector == other; });
    guide.push_back({static_cast<StarNo>(sectors_.hubs[way[i]].star),
                     link == links.end() ? kUnknownStretch : StretchOf(*link)});
  }
}

}  // namespace tusk::internal
