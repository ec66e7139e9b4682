// Marching squares: the outlines of a region that is known only by a test of points.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"

namespace tusk::internal {

// Samples a square lattice, a block at a time so that parts of the region may lie far apart. Where
// two neighbouring samples differ, bisection puts a corner of the outline just inside the region.
class Contours {
 public:
  using Index = std::pair<std::int64_t, std::int64_t>;
  static constexpr int kBlockSide = 16;  // In steps of the lattice.

  Contours(Point origin, double spacing) : origin_(origin), spacing_(spacing) {}

  Index BlockAt(Point p) const;
  Box BoxOf(Index block) const;
  // Call it once for every block whose box meets the region.
  void Sample(Index block, const std::function<bool(Point)>& holds);
  // Each has the region on its left, so outer rings go counter-clockwise and holes clockwise.
  std::vector<std::vector<Point>> TakeRings();

 private:
  struct Crossing {
    Point at;
    Index next;
  };

  Point At(std::int64_t x, std::int64_t y) const {
    return origin_ + Point{static_cast<double>(x), static_cast<double>(y)} * spacing_;
  }

  Point origin_;
  double spacing_;
  std::map<Index, Crossing> crossings_;  // By the sum of the indexes of the two samples.
};

}  // namespace tusk::internal
