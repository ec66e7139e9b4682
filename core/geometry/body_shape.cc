#include "core/geometry/body_shape.h"

#include <algorithm>
#include <string>
#include <utility>

namespace tusk::internal {
namespace {

// Half of the overlap that a path is allowed.
constexpr double kDiscShrink = 5e-4;
// About the centroid, which may be a third farther from a corner than the given's position is.
constexpr double kConvexShrink = 4e-4;
constexpr std::size_t kMaxCorners = 256;

bool SegmentsWithin(Point p, Point q, Point a, Point b, double distance) {
  const double limit = Square(distance);
  return Distance2ToSegment(p, a, b) < limit || Distance2ToSegment(q, a, b) < limit ||
         Distance2ToSegment(a, p, q) < limit || Distance2ToSegment(b, p, q) < limit ||
         Crosses(p, q, a, b);
}

// Calls visit(from, to) for segments among which are all the sides of `corners` swept from a to b.
template <class Visit>
void ForEachSweptSide(std::span<const Point> corners, Point a, Point b, const Visit& visit) {
  Point last = corners.back();
  for (const Point corner : corners) {
    visit(a + last, a + corner);
    visit(b + last, b + corner);
    visit(a + corner, b + corner);
    last = corner;
  }
}

double TwiceArea(std::span<const Point> ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    area += Cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return area;
}

Point Centroid(std::span<const Point> ring) {
  Point sum;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Point a = ring[i - 1] - ring[0];
    const Point b = ring[i] - ring[0];
    sum = sum + (a + b) * Cross(a, b);
  }
  return ring[0] + sum * (1 / (3 * TwiceArea(ring)));
}

}  // namespace

Interval SpanOfCapsule(Point along, Point a, Point b, double radius) {
  const Point p{Dot(a, along), Cross(along, a)};
  const Point q{Dot(b, along), Cross(along, b)};
  Interval span;
  for (const Point end : {p, q}) {
    if (std::abs(end.y) > radius) continue;
    const double half = std::sqrt(Square(radius) - Square(end.y));
    span.Include(end.x - half);
    span.Include(end.x + half);
  }
  if (p.y == q.y) return span;
  const Point side = Left(Unit(q - p)) * radius;
  for (const Point start : {p + side, p - side}) {
    const double share = start.y / (p.y - q.y);
    if (share >= 0 && share <= 1) span.Include(start.x + share * (q.x - p.x));
  }
  return span;
}

Result<std::vector<Point>> ConvexCorners(const Convex& given) {
  if (given.corners.size() > kMaxCorners) {
    return Error{"a body may have at most " + std::to_string(kMaxCorners) + " corners"};
  }
  std::vector<Point> ring;
  for (const Point corner : given.corners) {
    if (Result<> checked = CheckPoint(corner, "a body's corner"); !checked) return checked.error();
    if (ring.empty() || corner != ring.back()) ring.push_back(corner);
  }
  if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
  if (TwiceArea(ring) < 0) std::reverse(ring.begin(), ring.end());

  constexpr double kStraight = 1e-9;
  std::vector<Point> corners;
  int turns_past_east = 0;  // A star turns one way throughout, but goes round more than once.
  bool concave = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point in = Unit(ring[i] - ring[(i + ring.size() - 1) % ring.size()]);
    const Point out = Unit(ring[(i + 1) % ring.size()] - ring[i]);
    const double turn = Cross(in, out);
    concave = concave || turn < -kStraight || (turn <= kStraight && Dot(in, out) < 0);
    if (in.y < 0 && out.y >= 0 && in.x + out.x > -1.999) ++turns_past_east;
    if (turn > kStraight) corners.push_back(ring[i]);
  }
  if (corners.size() < 3 && !(concave && TwiceArea(ring) > 0)) {
    return Error{"a convex body needs at least 3 corners that enclose an area"};
  }
  if (concave || turns_past_east > 1) return Error{"the body is not convex"};
  return corners;
}

BodyShape::BodyShape(const Body& given, double epsilon) {
  if (const auto* disc = std::get_if<Disc>(&given)) {
    SetDisc(disc->radius, epsilon);
  } else {
    SetConvex(*ConvexCorners(std::get<Convex>(given)), epsilon);
  }
  hash_ = MixReal(MixReal(0, epsilon), radius_);
  for (const Point corner : corners_) hash_ = MixPoint(hash_, corner);
}

void BodyShape::SetDisc(double radius, double epsilon) {
  radius_ = reach_ = outer_radius_ = std::max(radius, 1.5 * epsilon);
  inner_radius_ = std::max(radius * (1 - kDiscShrink) - epsilon / 2, epsilon);
  slack_ = radius_ - inner_radius_;
}

void BodyShape::SetConvex(std::vector<Point> corners, double epsilon) {
  center_ = Centroid(corners);
  double depth = kInfinity;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    normals_.push_back(-Left(Unit(corners[(i + 1) % corners.size()] - corners[i])));
    depth = std::min(depth, Dot(corners[i] - center_, normals_[i]));
    reach_ = std::max(reach_, Length(corners[i]));
    outer_radius_ = std::max(outer_radius_, Distance(corners[i], center_));
    swept_corners_.push_back(Lerp(corners[i], center_, kConvexShrink));
  }
  // Its slack would be lost in rounding, so it goes as the disc round it.
  if (depth < 64 * epsilon) {
    const double reach = reach_;
    *this = BodyShape();
    SetDisc(reach, epsilon);
    return;
  }
  slack_ = depth * kConvexShrink;
  inner_radius_ = depth - slack_;
  corners_ = std::move(corners);
}

double BodyShape::ConvexHalfExtent(Point axis) const {
  double extent = 0;
  for (const Point corner : swept_corners_)
    extent = std::max(extent, std::abs(Dot(corner - center_, axis)));
  return extent;
}

Point BodyShape::ConvexSupport(Point normal) const {
  Point best = corners_[0];
  for (const Point corner : corners_) {
    if (Dot(corner, normal) < Dot(best, normal)) best = corner;
  }
  return -best;
}

bool BodyShape::Hits(Point p, Point q, const Vertex& edge, double extra) const {
  const Point a = edge.at - p;
  const Point b = edge.next() - p;
  const double radius = edge.shape->radius() + extra;
  return is_disc() ? SegmentsWithin({}, q - p, a, b, inner_radius_ + radius)
                   : ConvexHits(q - p, a, b, radius);
}

// Separating axes settle it for a plain edge. A rounded one that is near also needs the distance.
bool BodyShape::ConvexHits(Point move, Point a, Point b, double radius) const {
  const auto parts = [&](Point axis) {
    Interval given;
    for (const Point corner : swept_corners_) given.Include(Dot(corner, axis));
    const double moved = Dot(move, axis);
    return std::min(Dot(a, axis), Dot(b, axis)) > given.high + std::max(moved, 0.0) ||
           std::max(Dot(a, axis), Dot(b, axis)) < given.low + std::min(moved, 0.0);
  };
  if (!parts(Left(b - a)) && !parts(Left(move)) &&
      std::none_of(normals_.begin(), normals_.end(), parts)) {
    return true;
  }
  bool near = false;
  if (radius > 0) {
    ForEachSweptSide(swept_corners_, {}, move, [&](Point from, Point to) {
      near = near || SegmentsWithin(from, to, a, b, radius);
    });
  }
  return near;
}

Interval BodyShape::Span(Point p, Point along, const Vertex& edge) const {
  const Point a = edge.at - p;
  const Point b = edge.next() - p;
  const double radius = edge.shape->radius();
  if (is_disc()) return SpanOfCapsule(along, a, b, inner_radius_ + radius);
  // The positions that meet the edge are the edge less the given: a convex set.
  Interval span;
  ForEachSweptSide(swept_corners_, -a, -b, [&](Point from, Point to) {
    const Interval part = SpanOfCapsule(along, -from, -to, radius);
    span = {std::min(span.low, part.low), std::max(span.high, part.high)};
  });
  return span;
}

}  // namespace tusk::internal
