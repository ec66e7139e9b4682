// Where an agent stands, or could.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "core/geometry/vec.h"

namespace tusk::internal::crowd {

// A point of the plan, with the height of its floor, which in a flat world is 0. Steering is done
// in the plan, so it passes for a Point. Surroundings finds the position that a step leads to.
struct Position : Point {
  Position() = default;
  Position(Point at, double floor) : Point(at), height(floor) {}
  // From a path's points and heights, as in PathUpdate.
  Position(std::span<const Point> points, std::span<const double> heights, std::size_t index)
      : Position(points[index], heights.empty() ? 0 : heights[index]) {}

  double height = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

inline double Distance3(const Position& a, const Position& b) {
  return std::sqrt(Distance2(a, b) + Square(a.height - b.height));
}

// What is left of a range in the plan, for one who is this far above or below its centre.
inline double RangeInPlan(double range, double rise) {
  return rise == 0 ? range : std::sqrt(std::max(0.0, Square(range) - Square(rise)));
}

// Whether bodies that span these heights can touch.
inline bool Meet(const Heights& a, const Heights& b) { return a.min < b.max && b.min < a.max; }

}  // namespace tusk::internal::crowd
