// A path that an agent is walking.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "tusk/crowd.h"
#include "worker/crowd/changes.h"
#include "worker/crowd/surroundings.h"

namespace tusk::internal::crowd {

inline bool IsToPoint(const Order& order) { return std::holds_alternative<ToPoint>(order.goal); }
inline bool HasRange(const Order& order) {
  return (IsToPoint(order) && order.range > 0) || std::holds_alternative<ToObstacle>(order.goal);
}

// Whoever walks it keeps one thing true: a sweep from the agent to next() is clear. The route keeps
// the same true of every later leg. `at` is always where the agent is.
class Route {
 public:
  struct Waypoint {
    Position at;
    double left = 0;       // The walk from here to the end. Links add nothing.
    bool by_link = false;  // The leg that ends here is a link.
    bool fixed = false;    // It leads round something that sweeps do not see.
  };

  Route() = default;
  // It must have one point or more. The first leg leads to the first point.
  Route(const PathUpdate& path, bool fixed);
  // From the waypoint just passed.
  explicit Route(std::vector<Waypoint> points) : points_(std::move(points)), next_(1) { Measure(); }

  bool done() const { return next_ >= points_.size(); }
  std::size_t legs() const { return points_.size() - next_; }
  // These need a route that is not done.
  const Waypoint& next() const { return points_[next_]; }
  Position end() const { return points_.back().at; }
  Position last() const { return points_[next_ - 1].at; }  // The waypoint just passed.
  bool link_follows() const { return legs() > 1 && points_[next_ + 1].by_link; }
  void Pass() { ++next_; }

  std::span<const Waypoint> ahead() const { return std::span(points_).subspan(next_); }
  // True once after each change to the distances in `left`.
  bool TakeNews() { return std::exchange(remeasured_, false); }
  bool HasLink() const;
  bool IsDetour() const;
  double Left(Point at) const;
  // Where this much walking leads, stopping at a link or the end.
  Point After(Position at, double distance) const { return Walk(at, distance).second; }
  Position After(Surroundings& world, Position at, double distance) const {
    const auto [corner, end] = Walk(at, distance);
    return world.Along(corner, end);
  }

  // Takes the route up where it is nearest, if a sweep gets there. With `cuts_corners`, goes on to
  // the last waypoint in sight.
  bool Join(Surroundings& world, Position at, bool cuts_corners);
  // Whether the agent has been carried past the next waypoint, and lies beside the leg after it.
  bool IsBeyond(Point at) const;
  // Passes the next waypoint if the one after is in sight. Unless it may cut that corner, the agent
  // must also be past the bend, as a string from there to the one after would be.
  bool Skip(Surroundings& world, Position at, bool cuts_corners);
  bool PassIfClear(Surroundings& world, Position at);
  // Puts a waypoint before the next.
  void GoVia(Position via);
  // Adds what is left of `rest`, whose next waypoint must be in sight of the end.
  void Append(const Route& rest);
  // Makes the route carry out `order`, if that is to the point `target`, by moving or adding one
  // leg.
  bool Redirect(Surroundings& world, Position at, const Order& order, Position target);

  // Ends the route short of whatever `changes` have put in its way. Returns whether they had. They
  // concern the legs within `reach`, which follow floors that have moved a little.
  bool CutAtBlock(Surroundings& world, Position at, const Changes& changes, double reach);
  void CutAtLink();
  // Whether the route passes through any of them.
  bool Meets(Point at, const Changes& changes) const;

 private:
  // The last corner within that much walking, and where it leads.
  std::pair<Position, Point> Walk(Position at, double distance) const;
  void Measure();
  void Insert(std::size_t before, Position at);

  std::vector<Waypoint> points_;  // The one before the next stays, to give its leg a start.
  std::size_t next_ = 0;
  Box box_ = kEmptyBox;
  bool remeasured_ = true;
};

}  // namespace tusk::internal::crowd
