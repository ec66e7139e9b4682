#include "hierarchy/graph/endpoint_connection.h"

#include "core/base/prefetch.h"

namespace tusk::internal {

void EndpointConnection::AddPoint(const Stepper& stepper, Point end) {
  const TileCosts& tile = *tile_;
  if (tile.portal_count() == 0) return;
  Prefetch<12>(tile.sites.data());
  Prefetch<8>(tile.tangents.data());
  Prefetch<32>(tile.costs.data());
  // Which sites pass is hard to predict, so they are listed without branching.
  const double slack = stepper.collider.body().slack();
  chosen_.resize(tile.sites.size());
  std::size_t count = 0;
  for (std::uint32_t portal = 0; portal < tile.portal_count(); ++portal) {
    if (!tile.RepeatsRow(portal)) chosen_[count++] = portal;
  }
  for (std::size_t site = tile.portal_count(); const Tangents& tangents : tile.tangents) {
    chosen_[count] = static_cast<std::uint32_t>(site);
    count += static_cast<std::size_t>(MayStep(end, {tile.sites[site++], tangents}, slack));
  }
  chosen_.resize(count);
  const auto is_useless = [&](std::uint32_t site) { return !MayLower(stepper, end, site); };
  if (!ways_.empty()) std::erase_if(chosen_, is_useless);
  if (chosen_.empty()) return;
  fan_.Aim(stepper, tile.box());
  fan_.KeepClear(stepper, end, tile.sites, chosen_);
  const bool is_priced = stepper.terrain.IsPricedIn(tile.read);
  for (const std::uint32_t site : chosen_) {
    if (is_priced && is_useless(site)) continue;
    const Point at = tile.sites[site];
    Add({end, site,
         static_cast<float>(is_priced ? stepper.terrain.Cost(end, at) : Distance(end, at))});
  }
}

void EndpointConnection::AddTarget(const Stepper& stepper, const Target& target,
                                   const Target::Part& part) {
  for (std::size_t site = 0;
       site < tile_->sites.size() && !target.is_points() && tile_->portal_count() > 0; ++site) {
    if (tile_->RepeatsRow(site)) continue;
    const Point at = tile_->sites[site];
    if (target.Gap(at) == 0 && target.Holds(at)) {
      // The way to a waypoint in the target has crossed the rim before it gets there.
      if (site < tile_->portal_count()) Add({at, site, 0});
      continue;
    }
    target.ForEachFoot(part, tile_->WaypointAt(site), [&](Point end) {
      if (MayLower(stepper, end, site) && stepper.IsClear(at, end) && target.Holds(end))
        Add({end, site, static_cast<float>(stepper.terrain.Cost(end, at))});
    });
  }
  for (const Point anchor : part.anchors) AddPoint(stepper, anchor);
}

// Cheaper to find out than whether the step is clear, or what it costs.
bool EndpointConnection::MayLower(const Stepper& stepper, Point end, std::size_t site) const {
  const double factor = stepper.terrain.IsCheapIn(tile_->read) ? stepper.terrain.cheap().factor : 1;
  const auto least = static_cast<float>(factor * Distance(end, tile_->sites[site]));
  const float* row = tile_->Row(site);
  int lowers = 0;
  for (std::size_t first = 0; first < tile_->stride; first += TileCosts::kRowStep) {
    for (std::size_t i = first; i < first + TileCosts::kRowStep; ++i)
      lowers |= least + row[i] < costs_[i] ? 1 : 0;
  }
  return lowers != 0;
}

void EndpointConnection::Add(Way way) {
  ways_.push_back(way);
  const float* row = tile_->Row(way.site);
  for (std::size_t first = 0; first < tile_->stride; first += TileCosts::kRowStep) {
    std::array<float, TileCosts::kRowStep> least{};
    for (std::size_t i = 0; i < least.size(); ++i)
      least[i] = std::min(costs_[first + i], way.cost + row[first + i]);
    std::copy(least.begin(), least.end(), &costs_[first]);
  }
}

void EndpointConnection::AppendWay(std::size_t portal, std::vector<Point>& points) const {
  const Way& way = *std::find_if(ways_.begin(), ways_.end(), [&](const Way& other) {
    return other.cost + tile_->Row(other.site)[portal] <= costs_[portal];
  });
  points.push_back(way.end);
  points.push_back(tile_->sites[way.site]);
  tile_->AppendLeg(way.site, portal, points);
}

}  // namespace tusk::internal
