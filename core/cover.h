// Whether one figure hides a piece of another's outline.
#pragma once

#include <optional>

#include "core/outline.h"

namespace tusk::internal {

// A small figure that can all be seen from one point inside it, the hub. The union of such figures
// has no hole, so whatever has its outline in that union is hidden altogether.
class Cover {
 public:
  static constexpr std::size_t kMostVertices = 64;

  // Nothing if the figure is not of that kind. It must outlive the cover.
  static std::optional<Cover> Of(const Figure& figure, Point hub);

  const Figure& figure() const { return *figure_; }
  // They may err toward false, and toward true only by rounding.
  bool Holds(Point p) const;
  bool Holds(const Segment& segment) const;
  bool Holds(const Arc& arc) const;

 private:
  Cover(const Figure& figure, Point hub);

  bool RingHolds(Point p) const;

  const Figure* figure_;
  Box box_;
  Point hub_;
  double rounding_;
  double winding_ = 0;  // 1 or -1; zero with no ring.
  bool convex_ = true;
};

}  // namespace tusk::internal
