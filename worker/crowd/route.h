// A path that an agent is walking.
#pragma once

#include <cstddef>
#include <span>
#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "tusk/body_view.h"
#include "tusk/crowd.h"
#include "worker/crowd/changes.h"

namespace tusk::internal::crowd {

inline bool IsToPoint(const Order& order) { return std::holds_alternative<ToPoint>(order.goal); }

// Whoever walks it keeps one thing true: a sweep from the agent to next() is clear. The route keeps
// the same true of every later leg. `at` is always where the agent is.
class Route {
 public:
  struct Waypoint {
    Point at;
    double left = 0;       // The walk from here to the end. Links add nothing.
    bool by_link = false;  // The leg that ends here is a link.
  };

  Route() = default;
  // As in PathUpdate, with one point or more. The first leg leads to the first point.
  Route(std::span<const Point> points, std::span<const std::size_t> links);

  bool done() const { return next_ >= points_.size(); }
  std::size_t legs() const { return points_.size() - next_; }
  // These need a route that is not done.
  const Waypoint& next() const { return points_[next_]; }
  Point end() const { return points_.back().at; }
  bool link_follows() const { return legs() > 1 && points_[next_ + 1].by_link; }
  void Pass() { ++next_; }

  std::span<const Waypoint> ahead() const { return std::span(points_).subspan(next_); }
  const Box& box() const { return box_; }
  bool HasLink() const;
  double Left(Point at) const;
  // Where this much walking leads, stopping at a link or the end.
  Point After(Point at, double distance) const;

  // Takes the route up where it is nearest, if a sweep gets there. With `cuts_corners`, goes on to
  // the last waypoint in sight.
  bool Join(BodyView& view, Point at, bool cuts_corners);
  // Passes the next waypoint if the one after is in sight.
  bool Skip(BodyView& view, Point at);
  // Puts a waypoint before the next.
  void GoVia(Point via);
  // Makes the route carry out `order`, if that is to a point, by moving or adding one leg.
  bool Redirect(BodyView& view, Point at, const Order& order);

  // Ends the route short of whatever `changes` have put in its way. Returns whether they had.
  bool CutAtBlock(BodyView& view, Point at, const Changes& changes, double radius);
  void CutAtLink();

 private:
  void Measure();
  void Insert(std::size_t before, Point at);

  std::vector<Waypoint> points_;  // The one before the next stays, to give its leg a start.
  std::size_t next_ = 0;
  Box box_ = kEmptyBox;
};

}  // namespace tusk::internal::crowd
