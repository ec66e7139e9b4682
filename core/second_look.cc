#include "core/second_look.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr double kMaxTiles = 3;
// A trip of one tile is searched again for this much saving. The search grows with the square of
// the trip, so a longer one is searched only for that much more.
constexpr double kLeastSaving = 0.01;
// On priced ground a track costs well more than it is smoothed to.
constexpr double kPricedLimit = 1.05;
// The search is quadratic in them.
constexpr std::size_t kMaxWaypoints = 256;

Box BoxOfWalks(Point start, const Target& target, double length) {
  return target.is_one_point() ? BoxOfEllipse(start, target.boxes()[0].min, length)
                               : Around(start, length);
}

}  // namespace

Task<bool> SecondLook::Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting,
                            double cost) {
  const double tiles = finder.TilesCrossed(cost);
  if (tiles > kMaxTiles) co_return false;
  const double limit =
      cost * (setting.stepper.terrain.uniform() ? 1 - kLeastSaving * std::max(1.0, Square(tiles))
                                                : kPricedLimit);
  if (setting.estimate(setting.start) >= limit) co_return false;
  const Box box =
      BoxOfWalks(setting.start, setting.target, limit / setting.stepper.terrain.least_factor());
  const bool ready = co_await finder.SurveyNear(box);
  if (!ready) co_return false;
  waypoints_.clear();
  shut_.clear();
  finder.ListNear(box, waypoints_, shut_);
  std::erase_if(waypoints_, [&](const Waypoint& waypoint) {
    return setting.estimate.Walk(setting.start, waypoint.at) + setting.estimate(waypoint.at) >=
           limit;
  });
  if (waypoints_.size() > kMaxWaypoints) co_return false;
  const Stepper stepper{setting.stepper.collider, setting.stepper.terrain, shut_};
  search_.BeginAmong({stepper, setting.target, setting.estimate, setting.start}, waypoints_, box,
                     limit);
  co_return co_await RunToEnd(pacer, search_) == Progress::kReachedGoal;
}

}  // namespace tusk::internal
