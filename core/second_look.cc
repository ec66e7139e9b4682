#include "core/second_look.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

// The search is quadratic in them.
constexpr std::size_t kMaxWaypoints = 256;

Box BoxOfWalks(Point start, const Target& target, double length) {
  return target.is_one_point() ? BoxOfEllipse(start, target.boxes()[0].min, length)
                               : Around(start, length);
}

}  // namespace

bool SecondLook::Begin(Finder& finder, const CornerSearch::Setting& setting, double limit) {
  if (setting.estimate(setting.start) >= limit) return false;
  const Box box =
      BoxOfWalks(setting.start, setting.target, limit / setting.stepper.terrain.least_factor());
  waypoints_.clear();
  shut_.clear();
  if (!finder.ListNear({setting.target, setting.estimate, limit}, box, waypoints_, shut_))
    return false;
  std::erase_if(waypoints_, [&](const Waypoint& waypoint) {
    return setting.estimate.Walk(setting.start, waypoint.at) + setting.estimate(waypoint.at) >=
           limit;
  });
  if (waypoints_.size() > kMaxWaypoints) return false;
  const Stepper stepper{setting.stepper.collider, setting.stepper.terrain, shut_};
  search_.BeginAmong({stepper, setting.target, setting.estimate, setting.start}, waypoints_, box,
                     limit);
  return true;
}

}  // namespace tusk::internal
