// What finds tracks from one start, with the tile graph or without.
#pragma once

#include <optional>
#include <vector>

#include "core/astar.h"
#include "core/estimate.h"
#include "core/query.h"
#include "core/task.h"
#include "core/track.h"
#include "core/waypoints.h"

namespace tusk::internal {

// What a finder is asked to reach.
struct Aim {
  const Target& target;
  const Estimate& estimate;
  double limit = kInfinity;  // Dearer tracks are of no interest.
};

class Finder {
 public:
  virtual ~Finder() = default;

  // True if there is a track. If not, and there was no limit, `seal` proves that there is none.
  virtual Task<bool> Find(Aim aim) = 0;
  // After Find has proved that: finds the track to the reachable point that is nearest `focus`.
  virtual Task<bool> FindClosest(Point focus) = 0;

  virtual Seal seal() const = 0;
  // The track that was found or, until there is one, that to the most promising place.
  virtual void Trace(Track& track) = 0;
  virtual void AddVisited(std::vector<Point>& points) const = 0;
};

// Runs a search through as many time boxes as it takes.
template <class Search>
Task<Progress> RunToEnd(Pacer& pacer, Search& search) {
  for (;;) {
    const Progress progress = search.Run(pacer.budget());
    if (progress != Progress::kPaused) co_return progress;
    co_await pacer.Pause();
  }
}

// The box that holds every walk from `start` to the target that costs less than `cost`.
inline Box BoxOfWalks(Point start, const Target& target, double cost, double least_factor) {
  const double length = cost / least_factor;
  if (!target.is_one_point()) return Around(start, length);
  const Point end = target.boxes()[0].min;
  const Point apart = end - start;
  const Point half{std::sqrt(std::max(0.0, Square(length) - Square(apart.y))) / 2,
                   std::sqrt(std::max(0.0, Square(length) - Square(apart.x))) / 2};
  return {Lerp(start, end, 0.5) - half, Lerp(start, end, 0.5) + half};
}

// Gates stand for whole stretches of border, which can mislead a trip of only a tile or two. Such
// a trip is searched again among all the waypoints near it, unless there are more than this.
inline constexpr std::size_t kMaxWaypointsNear = 256;

// Drops the waypoints that no walk cheaper than `cost` passes.
inline void KeepUseful(Point start, const Estimate& estimate, double cost,
                       std::vector<Waypoint>& waypoints) {
  std::erase_if(waypoints, [&](const Waypoint& waypoint) {
    return estimate.Walk(start, waypoint.at) + estimate(waypoint.at) >= cost;
  });
}

}  // namespace tusk::internal
