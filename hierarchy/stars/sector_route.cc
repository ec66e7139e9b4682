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

bool SectorRoute::IsGoal(NodeId node) const {
  const std::uint32_t sector = nodes_.ItemOf(node);
  return sector == plan_.to / Sectors::kStarsPerHub ||
         (plan_.meet != nullptr && plan_.meet->HasExpanded(sector));
}

bool SectorRoute::HasExpanded(std::uint32_t sector) const {
  const NodeId node = nodes_.Find(sector);
  return node != kNoNode && search_.IsClosed(node);
}

std::vector<std::uint32_t> SectorRoute::WayTo(NodeId node) const {
  std::vector<std::uint32_t> way;
  search_.Trace(node, way);
  for (std::uint32_t& stop : way) stop = nodes_.ItemOf(stop);
  return way;
}

void SectorRoute::AppendTo(std::vector<Milestone>& guide) const {
  const bool arrived = search_.reached() != kNoNode;
  std::vector<std::uint32_t> way = WayTo(arrived ? search_.reached() : search_.most_promising());
  if (arrived && plan_.meet != nullptr) {
    const std::vector<std::uint32_t> back = plan_.meet->WayTo(plan_.meet->nodes_.Find(way.back()));
    way.insert(way.end(), back.rbegin() + 1, back.rend());
  }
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
