#include "tests/support/plane.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <tuple>
#include <variant>

namespace tusk::oracle {

Point PartWay(Point a, Point b, double share) {
  return {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

Point OnCircle(Point center, double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)};
}

double NearestShare(Point p, Point a, Point b) {
  const auto [x, y] = Minus(b, a);
  if (a == b) return 0;
  return std::clamp(((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y), 0.0, 1.0);
}

double ApartFromSegment(Point p, Point a, Point b) {
  return Apart(p, PartWay(a, b, NearestShare(p, a, b)));
}

std::optional<double> MeetingShare(Point a, Point b, Point c, Point d) {
  const double before = Turn(c, d, a);
  const double after = Turn(c, d, b);
  if (before == after || before * after > 0 || Turn(a, b, c) * Turn(a, b, d) > 0) return {};
  return before / (before - after);
}

Box BoxRound(std::span<const Point> points, double margin) {
  Box box{points[0], points[0]};
  for (const auto [x, y] : points) {
    box.min = {std::min(box.min.x, x - margin), std::min(box.min.y, y - margin)};
    box.max = {std::max(box.max.x, x + margin), std::max(box.max.y, y + margin)};
  }
  return box;
}

// Andrew's monotone chain: the lower side from left to right, then the upper side back.
std::vector<Point> ConvexSum(std::span<const Point> a, std::span<const Point> b) {
  std::vector<Point> sums;
  sums.reserve(a.size() * b.size());
  for (const Point p : a) {
    for (const Point q : b) sums.push_back(Plus(p, q));
  }
  std::sort(sums.begin(), sums.end(),
            [](Point p, Point q) { return std::tie(p.x, p.y) < std::tie(q.x, q.y); });
  sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
  if (sums.size() < 3) return sums;
  std::vector<Point> hull;
  hull.reserve(sums.size() + 1);
  for (int side = 0; side < 2; ++side) {
    const std::size_t fixed = hull.size();
    for (const Point p : sums) {
      while (hull.size() >= fixed + 2 && Turn(hull[hull.size() - 2], hull.back(), p) <= 0) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(sums.begin(), sums.end());
  }
  return hull;
}

double SignedDistance(Point p, std::span<const Point> hull) {
  double distance = Apart(p, hull[0]);
  bool inside = hull.size() >= 3;
  Point previous = hull.back();
  for (const Point corner : hull) {
    distance = std::min(distance, ApartFromSegment(p, previous, corner));
    inside = inside && Turn(previous, corner, p) > 0;
    previous = corner;
  }
  return inside ? -distance : distance;
}

RoundedHull::RoundedHull(const Body& body) : corners{Point{}} {
  if (const Disc* disc = std::get_if<Disc>(&body)) {
    radius = disc->radius;
  } else {
    corners = std::get<Convex>(body).corners;
  }
}

double RoundedHull::Reach() const {
  double farthest = 0;
  for (const Point corner : corners) farthest = std::max(farthest, Apart({}, corner));
  return farthest + radius;
}

Point RoundedHull::Middle() const {
  Point sum;
  for (const Point corner : corners) sum = Plus(sum, corner);
  return PartWay({}, sum, 1 / static_cast<double>(corners.size()));
}

std::vector<Point> RoundedHull::Mirrored() const {
  std::vector<Point> mirrored = corners;
  for (Point& corner : mirrored) corner = Minus({}, corner);
  return mirrored;
}

}  // namespace tusk::oracle
