// A body made ready for sweeps, and its exact tests against one edge.
#pragma once

#include <span>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/collision_shape.h"
#include "core/geometry/vec.h"

namespace tusk::internal {

// Distances along a line. Empty when low > high.
struct Interval {
  double low = kInfinity;
  double high = -kInfinity;

  bool empty() const { return low > high; }
  void Include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// Where the line through the origin along the unit vector `along` is within `radius` of a to b.
Interval SpanOfCapsule(Point along, Point a, Point b, double radius);

// The corners of a convex outline, counter-clockwise, without repeated or straight ones.
Result<std::vector<Point>> ConvexCorners(const Convex& given);

// A body has two sizes. Waypoints are placed for the whole of it, and sweeps use one that is
// smaller by `slack`, so that a path that touches is not blocked by rounding. A point is a disc of
// the world's resolution, which shuts seams.
class BodyShape {
 public:
  BodyShape() = default;
  // `given` must have passed CheckBody.
  BodyShape(const Body& given, double epsilon);

  bool is_disc() const { return corners_.empty(); }
  // A disc's whole radius; zero for a convex body.
  double radius() const { return radius_; }
  std::span<const Point> corners() const { return corners_; }
  // normals()[i] points out of the side from corners()[i] to the next.
  std::span<const Point> normals() const { return normals_; }
  double slack() const { return slack_; }
  // The body's centroid, and the radius of the largest disc there that fits in its swept size.
  Point center() const { return center_; }
  double inner_radius() const { return inner_radius_; }
  // From the body's position, and from its centre, to its farthest point.
  double reach() const { return reach_; }
  double outer_radius() const { return outer_radius_; }
  Hash hash() const { return hash_; }

  // How far the swept size reaches from its centre along a unit vector, in the farther sense.
  double HalfExtent(Point axis) const { return is_disc() ? inner_radius_ : ConvexHalfExtent(axis); }
  // The support function: where the body's position is, relative to a vertex, when it touches that
  // from the side that `normal` points to. Radii are left out.
  Point Support(Point normal) const { return is_disc() ? Point{} : -corners_[Farthest(-normal)]; }
  // How many sides of a convex body face a vertex in turn, as the normal of Support goes
  // counter-clockwise from `first` to `last`.
  std::size_t SidesBetween(Point first, Point last) const {
    return (Farthest(-last) + corners_.size() - Farthest(-first)) % corners_.size();
  }

  // Whether the body meets the edge, or comes within `extra` of it, on its way from p to q.
  bool Hits(Point p, Point q, const Vertex& edge, double extra = 0) const;
  // Where on the line from p, along a unit vector, the body meets the edge.
  Interval Span(Point p, Point along, const Vertex& edge) const;
  // For a body at p that is just clear of the edge: the unit vector from the edge to the body.
  Point ContactNormal(Point p, const Vertex& edge) const;

 private:
  void SetDisc(double radius, double epsilon);
  void SetConvex(std::vector<Point> corners, double epsilon);
  // The index of the corner that lies farthest in a direction.
  std::size_t Farthest(Point direction) const;
  double ConvexHalfExtent(Point axis) const;
  bool ConvexHits(Point move, Point a, Point b, double radius) const;
  double Distance2To(Point p) const;

  std::vector<Point> corners_;
  std::vector<Point> normals_;
  std::vector<Point> swept_corners_;
  std::vector<double> swept_offsets_;  // Of each swept side from the position, along its normal.
  Point center_;
  double radius_ = 0;
  double slack_ = 0;
  double inner_radius_ = 0;
  double outer_radius_ = 0;
  double reach_ = 0;
  Hash hash_ = 0;
};

}  // namespace tusk::internal
