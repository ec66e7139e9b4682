// The set of places at which a request is met.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/outline.h"
#include "tusk/path.h"

namespace tusk::internal {

class Target {
 public:
  // What a search needs of the target inside one box.
  struct Part {
    Outline rim;
    // Places in the target where the body fits: at least one in each piece of it that obstacles
    // cut off, among them the corners in which a cheapest path may end.
    std::vector<Point> anchors;
  };

  // These keep the collider. `shape` is what a ToObstacle goal names; a Wander has no target.
  void Set(Collider& collider, const PathRequest& request, const CollisionShape* shape);
  void SetPoint(Collider& collider, Point point);

  // Whether it is only points, with no range.
  bool is_points() const { return kind_ == Kind::kPoints; }
  bool is_one_point() const { return is_points() && centers_.size() == 1; }
  // Boxes that together hold all of it.
  std::span<const Box> boxes() const { return boxes_; }
  bool Touches(const Box& box) const;
  // No more than the distance from p to the nearest place in it.
  double Gap(Point p) const { return is_one_point() ? Distance(p, centers_[0]) : GapToRegion(p); }
  bool Holds(Point p) const;

  void FindPart(const Box& box, Part& part) const;
  // Without the anchors.
  void FindRim(const Box& box, Part& part) const;
  // The nearest place of a part that lies in the target and fits the body, if it is on the rim.
  std::optional<Point> Approach(const Part& part, Point from) const;

  // For points: the nearest at which the body fits.
  std::optional<Point> StandNear(Point p) const;
  // Which of the request's points is nearest.
  std::size_t IndexNear(Point p) const;
  // What to get as close to as can be, when the target cannot be reached from `start`.
  std::optional<Point> Focus(Point start) const;

 private:
  enum class Kind : std::uint8_t { kPoints, kNearPoints, kNearShape, kAway };

  double GapToRegion(Point p) const;
  Point NearestOnShape(Point p) const;
  bool Sees(Point from, Point to) const;
  void AddRim(const Box& box, Outline& rim) const;
  void AddSightLines(const Box& box, const std::function<Point(Point)>& source, double range,
                     Outline& rim) const;
  void AddAnchors(const Box& box, Part& part) const;

  Collider* collider_ = nullptr;
  Kind kind_ = Kind::kPoints;
  std::vector<Point> centers_;
  std::vector<Point> stands_;  // For kPoints: where the body stands, at those that it fits.
  std::vector<Box> boxes_;
  const CollisionShape* shape_ = nullptr;
  double range_ = 0;
  double touch_gap_ = 0;    // A body that is this near a shape touches it.
  double shape_reach_ = 0;  // No position farther from the shape is in range or touches it.
  bool clear_line_ = false;
};

}  // namespace tusk::internal
