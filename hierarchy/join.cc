#include "hierarchy/join.h"

namespace tusk::internal {

void Join::AddPoint(const Stepper& stepper, Point end) {
  if (survey_->gate_count() == 0) return;

  const double slack = stepper.collider.hull().slack();
  // Which sites pass is hard to predict, so they are listed without branching.
  const std::size_t count = survey_->sites.size();
  if (candidates_.size() < count) candidates_.resize(count);
  std::size_t listed = 0;
  for (std::size_t site = survey_->gate_count(); site < count; ++site) {
    candidates_[listed] = site;
    listed += static_cast<std::size_t>(MayStep(end, survey_->sites[site], slack));
  }
  for (std::size_t gate = 0; gate < survey_->gate_count(); ++gate) Try(stepper, end, gate);
  for (std::size_t i = 0; i < listed; ++i) Try(stepper, end, candidates_[i]);
}

void Join::AddTarget(const Stepper& stepper, const Target& target, const Target::Part& part) {
  if (!target.is_points() && survey_->gate_count() > 0) {
    for (std::size_t site = 0; site < survey_->sites.size(); ++site) {
      if (const std::optional<Point> end = target.Approach(part, survey_->sites[site].at))
        Try(stepper, *end, site);
    }
  }
  for (const Point anchor : part.anchors) AddPoint(stepper, anchor);
}

// The step is swept only if it could lower a cost.
void Join::Try(const Stepper& stepper, Point end, std::size_t site) {
  const Point at = survey_->sites[site].at;
  const float* row = survey_->Row(site);
  const auto least = static_cast<float>(Distance(end, at) * stepper.terrain.least_factor());
  float* costs = costs_.data();
  const std::size_t count = costs_.size() / Survey::kRowStep * Survey::kRowStep;
  int lowered = 0;
  for (std::size_t gate = 0; gate < count; ++gate)
    lowered += least + row[gate] < costs[gate] ? 1 : 0;
  if (lowered == 0 || !stepper.IsClear(end, at)) return;
  const float cost =
      stepper.terrain.uniform() ? least : static_cast<float>(stepper.terrain.Cost(end, at));
  ways_.push_back({end, site, cost});
  for (std::size_t gate = 0; gate < count; ++gate)
    costs[gate] = std::min(costs[gate], cost + row[gate]);
}

void Join::AppendWay(std::size_t gate, std::vector<Point>& points) const {
  const Way& way = *std::find_if(ways_.begin(), ways_.end(), [&](const Way& other) {
    return other.cost + survey_->Row(other.site)[gate] <= costs_[gate];
  });
  points.push_back(way.end);
  points.push_back(survey_->sites[way.site].at);
  survey_->AppendLeg(way.site, gate, points);
}

}  // namespace tusk::internal
