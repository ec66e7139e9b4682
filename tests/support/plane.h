// The oracles' own geometry. It shares nothing with core, so that the two cannot share a mistake.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::oracle {

inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

inline Point Plus(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point Minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
Point PartWay(Point a, Point b, double share);
Point OnCircle(Point center, double radius, double turns);
inline double Apart(Point a, Point b) {
  const auto [x, y] = Minus(a, b);
  return std::sqrt(x * x + y * y);
}
// Twice the area of the triangle: positive if `p` is left of the line from `a` to `b`.
inline double Turn(Point a, Point b, Point p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}
// The share of the way from `a` to `b` that is nearest `p`.
double NearestShare(Point p, Point a, Point b);
double ApartFromSegment(Point p, Point a, Point b);
// The share of the way from `a` to `b`, 0 to 1, at which that segment meets the other.
std::optional<double> MeetingShare(Point a, Point b, Point c, Point d);

Box BoxRound(std::span<const Point> points, double margin = 0);
inline bool BoxesMeet(const Box& a, const Box& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y)) <= 0;
}

// The convex hull, counter-clockwise, of every sum of a point of `a` and a point of `b`.
std::vector<Point> ConvexSum(std::span<const Point> a, std::span<const Point> b);
// How far `p` is outside a convex hull, or minus how far inside.
double SignedDistance(Point p, std::span<const Point> hull);

// A body as the points round which it is rounded, and by how much.
struct RoundedHull {
  explicit RoundedHull(const Body& body);

  // From its position to its farthest point.
  double Reach() const;
  // A point inside it, relative to its position.
  Point Middle() const;
  // Its corners through the origin. An obstacle plus these is where the body would overlap it.
  std::vector<Point> Mirrored() const;

  std::vector<Point> corners;
  double radius = 0;
};

}  // namespace tusk::oracle
