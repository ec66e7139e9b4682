#include "core/search/lattice_search.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tusk::internal {
namespace {

// The four straight steps come first.
constexpr std::array<std::pair<int, int>, 8> kSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
// Ends and links that are this many steps away, or fewer, are stepped to directly.
constexpr double kNear = 2;
// Bounds the memory that a small body in a large world can take.
constexpr std::size_t kMaxSites = 4'000'000;

}  // namespace

void LatticeSearch::Begin(const CornerSearch::Setting& setting, int directions,
                          Heuristic heuristic) {
  setting_.emplace(setting);
  heuristic_ = std::move(heuristic);
  directions_ = directions;
  const Collider& collider = setting.stepper.collider;
  // A point has no size, so the map gives the least step.
  const double least =
      std::min(collider.snapshot().grain() / 4, LongerSide(collider.snapshot().bounds()) / 128);
  step_ = std::max(collider.body().inner_radius() + collider.body().slack(), least);
  astar_.Reset();
  sites_.clear();
  lattice_.clear();
  link_entries_.clear();
  const NodeId start = SiteAt({0, 0});
  astar_.Offer(kNoNode, start, 0, sites_[start].estimate);
}

NodeId LatticeSearch::AddSite(Site site) {
  site.estimate = site.is_goal ? 0 : setting_->weight * heuristic_(site.at);
  sites_.push_back(site);
  return astar_.AddNodes(1);
}

NodeId LatticeSearch::SiteAt(Index index) {
  const auto [entry, is_new] = lattice_.try_emplace(index, kNoNode);
  if (is_new) {
    const Point offset{static_cast<double>(index.first), static_cast<double>(index.second)};
    entry->second = AddSite({.at = setting_->start + offset * step_, .index = index});
  }
  return entry->second;
}

void LatticeSearch::Propose(NodeId from, NodeId to) {
  const double cost =
      astar_.CostOf(from) + setting_->heuristic.Walk(sites_[from].at, sites_[to].at);
  astar_.Propose(from, to, cost, sites_[to].estimate);
}

double LatticeSearch::Confirm(NodeId from, NodeId to, double /*proposed*/) {
  return astar_.CostOf(from) + setting_->stepper.Cost(sites_[from].at, sites_[to].at);
}

void LatticeSearch::Expand(NodeId node) {
  if (sites_.size() > kMaxSites) return;
  if (sites_[node].link_entry != nullptr) {
    TakeLink(node);
    return;
  }
  ProposeEnds(node);
  ProposeLinks(node);
  const Point offset = (sites_[node].at - setting_->start) * (1 / step_);
  const Index here =
      sites_[node].index.value_or(Index{std::llround(offset.x), std::llround(offset.y)});
  const std::size_t count =
      sites_[node].index ? static_cast<std::size_t>(directions_) : kSteps.size();
  for (std::size_t i = 0; i < count; ++i) {
    Propose(node, SiteAt({here.first + kSteps[i].first, here.second + kSteps[i].second}));
  }
}

void LatticeSearch::ProposeEnds(NodeId from) {
  const Point at = sites_[from].at;
  if (setting_->target.Gap(at) > kNear * step_) return;
  setting_->target.FindPart(Around(at, kNear * step_), part_);
  if (const std::optional<Point> end = setting_->target.Approach(part_, {at}))
    part_.anchors.push_back(*end);
  for (const Point end : part_.anchors) Propose(from, AddSite({.at = end, .is_goal = true}));
}

void LatticeSearch::ProposeLinks(NodeId from) {
  Collider& collider = setting_->stepper.collider;
  if (!collider.snapshot().has_links()) return;
  std::vector<const Vertex*> near;
  collider.EdgesIn(Around(sites_[from].at, kNear * step_), near);
  for (const Vertex* end : near) {
    if (end->shape->role() != Role::kLink || !LeadsAway(*end)) continue;
    const auto [entry, is_new] = link_entries_.try_emplace(end, kNoNode);
    if (const std::optional<Point> stand = is_new ? StandAt(collider, *end) : std::nullopt) {
      entry->second = AddSite({.at = *stand, .link_entry = end});
    }
    if (entry->second != kNoNode) Propose(from, entry->second);
  }
}

void LatticeSearch::TakeLink(NodeId entry) {
  Collider& collider = setting_->stepper.collider;
  const Vertex& end = *sites_[entry].link_entry;
  if (const std::optional<Point> stand = StandAt(collider, FarEnd(end))) {
    const NodeId exit = AddSite({.at = *stand, .by_link = true});
    astar_.Offer(entry, exit, astar_.CostOf(entry) + LinkCost(*end.shape, collider.rules()),
                 sites_[exit].estimate);
  }
}

void LatticeSearch::Trace(RawPath& raw_path) const {
  std::vector<NodeId> nodes;
  astar_.Trace(astar_.reached() != kNoNode ? astar_.reached() : astar_.most_promising(), nodes);
  raw_path.Clear();
  raw_path.WalkTo(setting_->start);
  for (const NodeId node : nodes) {
    if (sites_[node].by_link) {
      raw_path.LinkTo(sites_[node].at);
    } else {
      raw_path.WalkTo(sites_[node].at);
    }
  }
}

void LatticeSearch::AddVisited(std::vector<Point>& points) const {
  for (NodeId node = 0; node < sites_.size(); ++node) {
    if (astar_.IsClosed(node)) points.push_back(sites_[node].at);
  }
}

}  // namespace tusk::internal
