// Whether one shape hides a piece of another's outline.
#pragma once

#include <optional>

#include "core/geometry/outline.h"

namespace tusk::internal {

// A small shape that can all be seen from one point inside it, the hub. The union of such shapes
// has no hole, so whatever has its outline in that union is hidden altogether.
class Cover {
 public:
  static constexpr std::size_t kMostVertices = 64;

  // Nothing if the shape is not of that kind. It must outlive the cover.
  static std::optional<Cover> Of(const CollisionShape& shape, Point hub);

  const CollisionShape& shape() const { return *shape_; }
  // They may err toward false, and toward true only by rounding.
  bool Holds(Point p) const;
  bool Holds(const Segment& segment) const;
  bool Holds(const Arc& arc) const;

 private:
  Cover(const CollisionShape& shape, Point hub);

  bool RingHolds(Point p) const;

  const CollisionShape* shape_;
  Box box_;
  Point hub_;
  double rounding_;
  double winding_ = 0;  // 1 or -1; zero with no ring.
  bool convex_ = true;
};

}  // namespace tusk::internal
