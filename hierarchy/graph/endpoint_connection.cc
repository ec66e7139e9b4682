#include "hierarchy/graph/endpoint_connection.h"

#include "core/base/prefetch.h"

namespace tusk::internal {

void EndpointConnection::AddPoint(const Stepper& stepper, Point end) {
  const TileCosts& tile = *survey_;
  if (tile.portal_count() == 0) return;
  Prefetch<12>(tile.sites.data());
  Prefetch<8>(tile.tangents.data());
  Prefetch<32>(tile.costs.data());
  fan_.Aim(stepper, tile.slot->quad.box());
  // Which sites pass is hard to predict, so they are listed without branching.
  const double slack = stepper.collider.body().slack();
  chosen_.resize(tile.sites.size());
  std::size_t count = 0;
  for (; count < tile.portal_count(); ++count) chosen_[count] = static_cast<std::uint32_t>(count);
  for (std::size_t site = count; const Tangents& tangents : tile.tangents) {
    chosen_[count] = static_cast<std::uint32_t>(site);
    count += static_cast<std::size_t>(MayStep(end, {tile.sites[site++], tangents}, slack));
  }
  chosen_.resize(count);
  fan_.KeepClear(stepper, end, tile.sites, chosen_);
  for (const std::uint32_t site : chosen_)
    Add({end, site, static_cast<float>(stepper.terrain.Cost(end, tile.sites[site]))});
}

void EndpointConnection::AddTarget(const Stepper& stepper, const Target& target,
                                   const Target::Part& part) {
  if (!target.is_points() && survey_->portal_count() > 0) {
    for (std::size_t site = 0; site < survey_->sites.size(); ++site) {
      const std::optional<Point> end = target.Approach(part, survey_->sites[site]);
      const double cost = end ? stepper.Cost(*end, survey_->sites[site]) : kInfinity;
      if (end && cost != kInfinity) Add({*end, site, static_cast<float>(cost)});
    }
  }
  for (const Point anchor : part.anchors) AddPoint(stepper, anchor);
}

void EndpointConnection::Add(Way way) {
  ways_.push_back(way);
  const float* row = survey_->Row(way.site);
  for (std::size_t first = 0; first < survey_->stride; first += TileCosts::kRowStep) {
    std::array<float, TileCosts::kRowStep> least{};
    for (std::size_t i = 0; i < least.size(); ++i)
      least[i] = std::min(costs_[first + i], way.cost + row[first + i]);
    std::copy(least.begin(), least.end(), &costs_[first]);
  }
}

void EndpointConnection::AppendWay(std::size_t portal, std::vector<Point>& points) const {
  const Way& way = *std::find_if(ways_.begin(), ways_.end(), [&](const Way& other) {
    return other.cost + survey_->Row(other.site)[portal] <= costs_[portal];
  });
  points.push_back(way.end);
  points.push_back(survey_->sites[way.site]);
  survey_->AppendLeg(way.site, portal, points);
}

}  // namespace tusk::internal
