#include "core/search/refinement.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr double kMaxTiles = 3;
// A trip of one tile is searched again for this much saving. The search grows with the square of
// the trip, so a longer one is searched only for that much more.
constexpr double kLeastSaving = 0.01;
// On priced ground a raw path costs well more than it is smoothed to.
constexpr double kPricedLimit = 1.05;
// The search is quadratic in them. Where there are more, it looks only for a larger saving.
constexpr std::size_t kMaxWaypoints = 96;
constexpr std::size_t kMaxPricedWaypoints = 256;

Box BoxOfWalks(Point start, const Target& target, double length) {
  return target.is_one_point() ? BoxOfEllipse(start, target.boxes()[0].min, length)
                               : Around(start, length);
}

}  // namespace

// Drops the waypoints that no raw path under the limit can pass, which is lowered until few are
// left.
double Refinement::KeepNearest(const CornerSearch::Setting& setting, double limit) {
  bounds_.clear();
  std::size_t kept = 0;
  for (const Waypoint& waypoint : waypoints_) {
    const double bound =
        setting.heuristic.Walk(setting.start, waypoint.at) + setting.heuristic(waypoint.at);
    if (bound >= limit) continue;
    bounds_.push_back(bound);
    waypoints_[kept++] = waypoint;
  }
  waypoints_.resize(kept);
  const std::size_t most = setting.stepper.terrain.uniform() ? kMaxWaypoints : kMaxPricedWaypoints;
  if (kept <= most) return limit;
  const auto first_dropped = bounds_.begin() + static_cast<std::ptrdiff_t>(most);
  std::nth_element(bounds_.begin(), first_dropped, bounds_.end());
  return KeepNearest(setting, *first_dropped);
}

Task<bool> Refinement::Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting,
                            double cost) {
  const double tiles = finder.TilesCrossed(cost);
  if (tiles > kMaxTiles) co_return false;
  double limit =
      cost * (setting.stepper.terrain.uniform() ? 1 - kLeastSaving * std::max(1.0, Square(tiles))
                                                : kPricedLimit);
  if (setting.heuristic(setting.start) >= limit) co_return false;
  const Box box =
      BoxOfWalks(setting.start, setting.target, limit / setting.stepper.terrain.least_factor());
  const bool ready = co_await finder.SurveyNear(box);
  if (!ready) co_return false;
  waypoints_.clear();
  shut_.clear();
  finder.ListNear(box, waypoints_, shut_);
  limit = KeepNearest(setting, limit);
  const Stepper stepper{setting.stepper.collider, setting.stepper.terrain, shut_};
  search_.BeginAmong({stepper, setting.target, setting.heuristic, setting.start}, waypoints_, box,
                     limit);
  co_return co_await RunToEnd(pacer, search_) == Progress::kReachedGoal;
}

}  // namespace tusk::internal
