// The small queries that game logic asks of a snapshot.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/body_shape.h"
#include "tusk/sweep_hit.h"

namespace tusk::internal {

// One body under one set of rules in one snapshot, which must all outlive it. Touching is allowed.
// Cheap to make, belongs to one thread, and is quicker when successive calls are near each other.
class Probe {
 public:
  // `body` must have passed CheckBody.
  Probe(const Snapshot& snapshot, const Body& body, const Rules& rules, bool vector_sweeps = true);
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  Collider& collider() { return collider_; }

  bool Fits(Point at);
  // Whether the body fits at both ends and all the way between.
  bool IsClear(Point from, Point to);
  // The share of the way, 0 to 1, that the body can go. 0 if it does not fit at `from`.
  double Sweep(Point from, Point to) {
    const std::optional<SweepHit> hit = Cast(from, to);
    return hit ? hit->share : 1;
  }
  // These two are as on BodyView.
  std::optional<SweepHit> Cast(Point from, Point to);
  Point Slide(Point from, Point to, std::vector<Point>* way);
  // The nearest place within `reach` where the body fits, on whichever side of a wall.
  std::optional<Point> NearestFit(Point at, double reach);
  // The same, among places that `at` gets to in a straight line without crossing an obstacle
  // other than those that it is inside.
  std::optional<Point> NearestWayOut(Point at, double reach);
  // The first segment of a path that can no longer be taken; nothing if all can. `links` lists the
  // segments that are links, as in PathUpdate.
  std::optional<std::size_t> FirstBlocked(std::span<const Point> points,
                                          std::span<const std::size_t> links);

 private:
  ObstacleId ObstacleAt(Point at);

  BodyShape body_;
  Collider collider_;
};

// Collide and slide, as BodyView::Slide, by any kind of cast.
Point SlideAlongWalls(const std::function<std::optional<SweepHit>(Point from, Point to)>& cast,
                      double slack, Point from, Point to, std::vector<Point>* way);

}  // namespace tusk::internal
