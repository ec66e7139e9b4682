// The set of places at which a request is met.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/outline.h"
#include "core/waypoints/waypoints.h"
#include "tusk/path.h"

namespace tusk::internal {

class Target {
 public:
  // What a search needs of the target inside one box.
  struct Part {
    Box box;
    Outline rim;
    // Places in the target where the body fits. There is one in each piece of it that obstacles cut
    // off, and one wherever its rim meets an obstacle, since a cheapest path may end there.
    std::vector<Point> anchors;
  };

  // These keep the collider. `shape` is what a ToObstacle goal names; a Wander has no target.
  void Set(Collider& collider, const PathRequest& request, const CollisionShape* shape);
  void SetPoint(Collider& collider, Point point);
  // With `clear_line`, the rim is whole only after this. It pauses when time is up.
  Task<bool> FindSightLines(Pacer& pacer);

  // Whether it is only points, with no range.
  bool is_points() const { return kind_ == Kind::kPoints; }
  bool is_one_point() const { return is_points() && centers_.size() == 1; }
  // Boxes that together hold all of it.
  std::span<const Box> boxes() const { return boxes_; }
  bool Touches(const Box& box) const;
  // No more than the distance from p to the nearest place in it.
  // In an atlas that is measured in the plan, since seams lead from any sheet to any other.
  double Gap(Point p) const {
    return is_one_flat_point_ ? Distance(p, centers_[0]) : GapToRegion(p);
  }
  Point InPlan(Point p) const;
  bool Holds(Point p) const;

  void FindPart(const Box& box, Part& part) const;
  // Without the anchors.
  void FindRim(const Box& box, Part& part) const;
  // The nearest place of a part at which a cheapest path from `from` could end: where it meets the
  // rim square on, and the body fits.
  std::optional<Point> Approach(const Part& part, const Waypoint& from) const;
  // Visits all such places for a point outside the target, without asking whether the body fits
  // there or the target holds them.
  template <class Visit>
  void ForEachFoot(const Part& part, const Waypoint& from, const Visit& visit) const {
    const auto consider = [&](Point p) {
      if (Contains(part.box, p) && MayStep(p, from, collider_->body().slack())) visit(p);
    };
    for (const Arc& arc : part.rim.arcs) {
      const Point out = from.at - arc.center;
      if (arc.radius == 0 || (Cross(arc.first, out) >= 0 && Cross(out, arc.last) >= 0))
        consider(Nearest(arc, from.at));
    }
    for (const Segment& segment : part.rim.segments) consider(Nearest(segment, from.at));
  }
  // Holds every walk from `start` to the target that is no longer than `length`.
  Box BoxOfWalks(Point start, double length) const;

  // For points: the nearest at which the body fits.
  std::optional<Point> StandNear(Point p) const;
  // Which of the request's points is nearest.
  std::size_t IndexNear(Point p) const;
  // The points and edges to get closest to, when the target cannot be reached; nearest first.
  std::vector<Segment> Foci(Point start) const;

 private:
  enum class Kind : std::uint8_t { kPoints, kNearPoints, kNearShape, kAway };

  double GapToRegion(Point p) const;

  bool Sees(Point from, Point to) const;
  void AddRim(const Box& box, Outline& rim) const;
  void AddSightLines(const Vertex& corner, std::optional<Point> center);
  void AddAnchors(Part& part) const;
  void AddCrossings(const Arc& arc, Part& part) const;
  template <class Curve>
  void AddCrossings(const Curve& curve, Segment chord, double bulge, Part& part) const;

  Collider* collider_ = nullptr;
  Kind kind_ = Kind::kPoints;
  bool is_one_flat_point_ = false;
  std::vector<Point> centers_;
  std::vector<Point> plan_centers_;  // In an atlas.
  std::vector<Point> stands_;        // For kPoints: where the body stands, at those that it fits.
  std::vector<Box> boxes_;
  const CollisionShape* shape_ = nullptr;
  double range_ = 0;
  double touch_gap_ = 0;    // A body that is this near a shape touches it.
  double shape_reach_ = 0;  // No position farther from the shape is in range or touches it.
  bool clear_line_ = false;
  std::vector<Segment> sight_lines_;  // The edges of the shadows that corners cast.
  BodyShape ray_;
  mutable std::optional<Collider> eyes_;
  mutable Outline wall_;
};

}  // namespace tusk::internal
