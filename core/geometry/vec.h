// Arithmetic on points and boxes. Only operations that IEEE 754 rounds exactly, for lockstep.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "tusk/geometry.h"

namespace tusk {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator-(Point a) { return {-a.x, -a.y}; }
inline Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }

namespace internal {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline double Square(double value) { return value * value; }
inline double Dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
// Positive when b points to the left of a.
inline double Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline Point Left(Point a) { return {-a.y, a.x}; }
inline double Length2(Point a) { return Dot(a, a); }
inline double Length(Point a) { return std::sqrt(Length2(a)); }
inline double Distance2(Point a, Point b) { return Length2(a - b); }
inline double Distance(Point a, Point b) { return Length(a - b); }
inline Point Lerp(Point a, Point b, double t) { return a + (b - a) * t; }
inline bool IsFinite(Point a) { return std::isfinite(a.x) && std::isfinite(a.y); }

inline Point PlanOf(const Point3& a) { return {a.x, a.y}; }
inline Point3 AtHeight(Point a, double height) { return {a.x, a.y, height}; }
inline double Distance3(const Point3& a, const Point3& b) {
  return std::sqrt(Distance2(PlanOf(a), PlanOf(b)) + Square(a.z - b.z));
}

// The zero vector gives the x axis, so that a direction always exists.
inline Point Unit(Point a) {
  const double length = Length(a);
  return length > 0 ? a * (1 / length) : Point{1, 0};
}

inline Point NearestOnSegment(Point p, Point a, Point b) {
  const Point along = b - a;
  const double ahead = Dot(p - a, along);
  if (ahead <= 0) return a;
  const double length2 = Length2(along);
  return ahead >= length2 ? b : a + along * (ahead / length2);
}

inline double Distance2ToSegment(Point p, Point a, Point b) {
  return Distance2(p, NearestOnSegment(p, a, b));
}

// A point on a line counts as right of it, so a ray through a shared vertex crosses one edge only.
inline bool Crosses(Point p, Point q, Point a, Point b) {
  return (Cross(b - a, p - a) > 0) != (Cross(b - a, q - a) > 0) &&
         (Cross(q - p, a - p) > 0) != (Cross(q - p, b - p) > 0);
}

inline constexpr Box kEmptyBox{{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
inline constexpr Box kEverywhere{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};

inline Box BoxOf(Point a, Point b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}
inline Box Union(const Box& a, const Box& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
inline Box Union(const Box& a, Point p) { return Union(a, Box{p, p}); }
inline Box Intersection(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
inline Box Grown(const Box& a, double by) { return {a.min - Point{by, by}, a.max + Point{by, by}}; }
inline Box Around(Point p, double reach) { return Grown({p, p}, reach); }
inline Point Center(const Box& a) { return (a.min + a.max) * 0.5; }
inline double LongerSide(const Box& a) { return std::max(a.max.x - a.min.x, a.max.y - a.min.y); }
inline bool Overlap(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
inline bool Contains(const Box& a, const Box& b) {
  return a.min.x <= b.min.x && b.max.x <= a.max.x && a.min.y <= b.min.y && b.max.y <= a.max.y;
}
inline bool Contains(const Box& a, Point p) { return Contains(a, Box{p, p}); }
inline Point NearestInBox(Point p, const Box& a) {
  return {std::clamp(p.x, a.min.x, a.max.x), std::clamp(p.y, a.min.y, a.max.y)};
}
// Of the points whose distances from the two foci add up to `length`.
inline Box BoxOfEllipse(Point a, Point b, double length) {
  const Point half{std::sqrt(std::max(0.0, Square(length) - Square(b.y - a.y))) / 2,
                   std::sqrt(std::max(0.0, Square(length) - Square(b.x - a.x))) / 2};
  return {Lerp(a, b, 0.5) - half, Lerp(a, b, 0.5) + half};
}
inline Box BoxOf(std::span<const Point> points) {
  Box box = kEmptyBox;
  for (const Point point : points) box = Union(box, point);
  return box;
}
inline double LengthOf(std::span<const Point> walk) {
  double length = 0;
  for (std::size_t i = 1; i < walk.size(); ++i) length += Distance(walk[i - 1], walk[i]);
  return length;
}
inline double Distance(const Box& a, const Box& b) {
  return Length({std::max({0.0, a.min.x - b.max.x, b.min.x - a.max.x}),
                 std::max({0.0, a.min.y - b.max.y, b.min.y - a.max.y})});
}
inline double DistanceToBox(Point p, const Box& a) { return Distance(p, NearestInBox(p, a)); }

}  // namespace internal
}  // namespace tusk
