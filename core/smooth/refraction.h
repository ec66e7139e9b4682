// Snell's law for a walk: where it should cross the edges between grounds of different cost.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/collision_shape.h"

namespace tusk::internal {

struct Bend {
  Point at;
  double factor = 1;             // Of the leg that leaves it.
  const Vertex* edge = nullptr;  // The one that it is pinned to, and may slide along.
};

// Knows nothing of walls or of other edges, so the caller must sweep and price the result.
class Refraction {
 public:
  // Slides the pinned bends to where the legs cost least. The first and the last stay.
  void Solve(std::span<Bend> chain);

  // The place as far from a bend's edge as the bend is, toward `p`.
  static Point Slid(const Bend& bend, Point p);
  static double CostOf(std::span<const Bend> chain);

 private:
  // One row of Newton's equations, which are tridiagonal.
  struct Row {
    Point along;
    double diagonal = 0;
    double with_next = 0;
    double step = 0;
  };

  void FindSteps(std::span<const Bend> chain);

  std::vector<Row> rows_;
  std::vector<Bend> tried_;
};

}  // namespace tusk::internal
