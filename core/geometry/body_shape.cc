#include "core/geometry/body_shape.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace tusk::internal {
namespace {

// The share by which sweeps shrink a disc: half of the overlap that a path is allowed.
constexpr double kDiscShrink = 5e-4;
// The same for a convex body. It shrinks toward its centroid, which may be a third farther from a
// corner than the body's position is.
constexpr double kConvexShrink = 4e-4;
constexpr std::size_t kMaxCorners = 256;
// Among more corners than this, a binary search is quicker than a scan.
constexpr std::size_t kMostScanned = 12;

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

// The shoelace sums, about the first corner. A library's rounding could change with its version,
// and lockstep results with it.
struct Moments {
  double twice_area = 0;  // Positive if the ring winds to the left.
  Point sum;              // The centroid, times three times that.
};

Moments MomentsOf(std::span<const Point> ring) {
  Moments moments;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Point a = ring[i - 1] - ring[0];
    const Point b = ring[i] - ring[0];
    moments.twice_area += Cross(a, b);
    moments.sum = moments.sum + (a + b) * Cross(a, b);
  }
  return moments;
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
  if (MomentsOf(ring).twice_area < 0) std::reverse(ring.begin(), ring.end());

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
  if (corners.size() < 3 && !(concave && MomentsOf(ring).twice_area > 0)) {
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
  const auto [twice_area, sum] = MomentsOf(corners);
  center_ = corners[0];
  if (twice_area > 0) center_ = center_ + Point{sum.x / (3 * twice_area), sum.y / (3 * twice_area)};
  double depth = kInfinity;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    normals_.push_back(-Left(Unit(corners[(i + 1) % corners.size()] - corners[i])));
    depth = std::min(depth, Dot(corners[i] - center_, normals_[i]));
    reach_ = std::max(reach_, Length(corners[i]));
    outer_radius_ = std::max(outer_radius_, Distance(corners[i], center_));
    swept_corners_.push_back(Lerp(corners[i], center_, kConvexShrink));
    swept_offsets_.push_back(Dot(swept_corners_[i], normals_[i]));
  }
  // A body this thin would lose its slack in rounding, so the disc round it stands in for it.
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

std::size_t BodyShape::Farthest(Point direction) const {
  if (corners_.size() <= kMostScanned) {
    std::size_t farthest = 0;
    double most = -kInfinity;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const double ahead = Dot(corners_[i], direction);
      farthest = ahead > most ? i : farthest;
      most = std::max(most, ahead);
    }
    return farthest;
  }
  // The normals are sorted by their angle from the first, and a corner lies between each two.
  const auto is_past_half_turn = [first = normals_[0]](Point p) {
    return Cross(first, p) < 0 || (Cross(first, p) == 0 && Dot(first, p) < 0);
  };
  const bool is_past = is_past_half_turn(direction);
  const auto after = std::partition_point(normals_.begin(), normals_.end(), [&](Point normal) {
    return is_past_half_turn(normal) != is_past ? is_past : Cross(normal, direction) > 0;
  });
  return after == normals_.end() ? 0 : after - normals_.begin();
}

double BodyShape::ConvexHalfExtent(Point axis) const {
  if (corners_.size() <= kMostScanned) {
    double extent = 0;
    for (const Point corner : swept_corners_)
      extent = std::max(extent, std::abs(Dot(corner - center_, axis)));
    return extent;
  }
  return std::max(Dot(swept_corners_[Farthest(axis)] - center_, axis),
                  Dot(center_ - swept_corners_[Farthest(-axis)], axis));
}

bool BodyShape::Hits(Point p, Point q, const Vertex& edge, double extra) const {
  const Point a = edge.at - p;
  const Point b = edge.next() - p;
  const double radius = edge.shape->radius() + extra;
  if (!is_disc()) return ConvexHits(q - p, a, b, radius);
  return p == q ? Distance2ToSegment({}, a, b) < Square(inner_radius_ + radius)
                : SegmentsWithin({}, q - p, a, b, inner_radius_ + radius);
}

// Seen from the body, the edge sweeps a parallelogram. The separating axis test settles whether the
// two meet. A rounded edge also needs their distance, which a corner of one or the other attains.
bool BodyShape::ConvexHits(Point move, Point a, Point b, double radius) const {
  const auto clearance = [&](Point axis, double extent) {
    return std::min(Dot(a, axis), Dot(b, axis)) - (extent + std::max(Dot(move, axis), 0.0));
  };
  bool is_parted = false;
  for (std::size_t i = 0; i < normals_.size(); ++i) {
    const double gap = clearance(normals_[i], swept_offsets_[i]);
    if (gap > radius) return false;
    is_parted = is_parted || gap > 0;
  }
  for (const Point axis : {Left(b - a), Left(a - b), Left(move), -Left(move)}) {
    if (axis == Point{}) continue;
    const Point corner = swept_corners_[Farthest(axis)];
    const double gap = clearance(axis, Dot(corner, axis));
    if (gap > 0 && Square(gap) >= Square(radius) * Length2(axis)) return false;
    if (radius > 0 && SegmentsWithin(corner, corner + move, a, b, radius)) return true;
    is_parted = is_parted || gap > 0;
  }
  return !is_parted || std::ranges::any_of(std::array{a, b, a - move, b - move}, [&](Point p) {
    return Distance2To(p) < Square(radius);
  });
}

// From outside the swept size, the nearest side is the one whose line is farthest away.
double BodyShape::Distance2To(Point p) const {
  std::size_t side = 0;
  double most = -kInfinity;
  for (std::size_t i = 0; i < normals_.size(); ++i) {
    const double beyond = Dot(p, normals_[i]) - swept_offsets_[i];
    if (beyond > most) side = i;
    most = std::max(most, beyond);
  }
  return Distance2ToSegment(p, swept_corners_[side], swept_corners_[(side + 1) % normals_.size()]);
}

Point BodyShape::ContactNormal(Point p, const Vertex& edge) const {
  const Point a = edge.at - p;
  const Point b = edge.next() - p;
  Point shortest = center_ - NearestOnSegment(center_, a, b);
  for (std::size_t i = 0; i < swept_corners_.size(); ++i) {
    const Point c = swept_corners_[i];
    const Point d = swept_corners_[(i + 1) % swept_corners_.size()];
    for (const Point gap : {c - NearestOnSegment(c, a, b), NearestOnSegment(a, c, d) - a,
                            NearestOnSegment(b, c, d) - b}) {
      if (Length2(gap) < Length2(shortest)) shortest = gap;
    }
  }
  return Unit(shortest);
}

Interval BodyShape::Span(Point p, Point along, const Vertex& edge) const {
  const Point a = edge.at - p;
  const Point b = edge.next() - p;
  const double radius = edge.shape->radius();
  if (is_disc()) return SpanOfCapsule(along, a, b, inner_radius_ + radius);
  // The positions that meet the edge are the Minkowski difference of the edge and the body.
  Interval span;
  ForEachSweptSide(swept_corners_, -a, -b, [&](Point from, Point to) {
    const Interval part = SpanOfCapsule(along, -from, -to, radius);
    span = {std::min(span.low, part.low), std::max(span.high, part.high)};
  });
  return span;
}

}  // namespace tusk::internal
