#include "core/geometry/outline.h"

#include <algorithm>
#include <array>
#include <span>

namespace tusk::internal {
namespace {

// As an angle, or as a share of a segment.
constexpr double kNearMiss = 1e-7;

struct Bend {
  Point in;
  Point out;
};

// The end of a wall turns right round.
Bend BendAt(const Vertex& vertex) {
  const Point in = Unit(vertex.at - vertex.previous());
  const Point out = Unit(vertex.next() - vertex.at);
  return {vertex.to_previous != 0 ? in : -out, vertex.to_next != 0 ? out : -in};
}

// A convex body passes a vertex with one corner after another, sliding along its sides between.
void AddSlide(const Arc& turn, const BodyShape& body, Outline& outline) {
  const std::size_t count = body.corners().size();
  for (std::size_t i = 0; i < count; ++i) {
    const Arc corner{turn.center - body.corners()[i], turn.radius,
                     -body.normals()[(i + count - 1) % count], -body.normals()[i]};
    const bool starts_inside = corner.Spans(turn.first);
    const bool slides_on = turn.Spans(corner.last);
    if (starts_inside || turn.Spans(corner.first)) {
      const Arc part{corner.center, corner.radius, starts_inside ? turn.first : corner.first,
                     slides_on ? corner.last : turn.last};
      if (Cross(part.first, part.last) > 1e-12) outline.arcs.push_back(part);
    }
    if (slides_on) {
      const Point side = body.corners()[(i + 1) % count] - body.corners()[i];
      outline.segments.push_back({corner.At(corner.last), corner.At(corner.last) - side});
    }
  }
}

// Where a side of the body lies flat against the edge, each end takes its farther corner.
Segment SideOf(const Vertex& edge, const BodyShape& body, double side, double extra) {
  const Point along = Unit(edge.next() - edge.at);
  const Point normal = Left(along) * side;
  const Point out = normal * (body.radius() + edge.shape->radius() + extra);
  return {edge.at + out + body.Support(normal - along * kNearMiss),
          edge.next() + out + body.Support(normal + along * kNearMiss)};
}

template <class Curve>
Box BoxOfAll(std::span<const Curve> curves) {
  Box box = kEmptyBox;
  for (const Curve& curve : curves) box = Union(box, curve.box());
  return box;
}

// Curves that follow one another lie close together, so halving long lists parts most pairs.
template <class A, class B>
void IntersectAll(std::span<const A> a, std::span<const B> b, std::vector<Point>& points) {
  constexpr std::size_t kFewPairs = 32;
  if (a.size() * b.size() <= kFewPairs) {
    for (const A& one : a) {
      for (const B& other : b) Intersect(one, other, points);
    }
    return;
  }
  const Box box_a = BoxOfAll(a);
  const Box box_b = BoxOfAll(b);
  if (!Overlap(Grown(box_a, 4 * kNearMiss * LongerSide(Union(box_a, box_b))), box_b)) return;
  if (a.size() > b.size()) {
    for (const auto half : {a.first(a.size() / 2), a.subspan(a.size() / 2)})
      IntersectAll(half, b, points);
  } else {
    for (const auto half : {b.first(b.size() / 2), b.subspan(b.size() / 2)})
      IntersectAll(a, half, points);
  }
}

constexpr std::array<Point, 4> kAxes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

}  // namespace

bool Arc::Spans(Point direction) const {
  const double miss = kNearMiss * (std::abs(direction.x) + std::abs(direction.y));
  return Cross(first, direction) >= -miss && Cross(direction, last) >= -miss &&
         Dot(direction, first + last) > 0;
}

Point OuterDirection(const Vertex& vertex) {
  const Bend bend = BendAt(vertex);
  if (Dot(bend.in, bend.out) < 0) return Unit(bend.in - bend.out);
  const Point left = Left(Unit(bend.in + bend.out));
  return Cross(bend.in, bend.out) >= 0 ? -left : left;
}

void Outline::AddCircle(Point center, double radius) {
  for (const Point axis : kAxes) arcs.push_back({center, radius, axis, Left(axis)});
}

absl::InlinedVector<Arc, 4> TurnsAt(const Vertex& vertex, double radius) {
  if (vertex.to_previous == 0 && vertex.to_next == 0) {
    absl::InlinedVector<Arc, 4> quarters;
    for (const Point axis : kAxes) quarters.push_back({vertex.at, radius, axis, Left(axis)});
    return quarters;
  }
  const Bend bend = BendAt(vertex);
  const Arc turn = Cross(bend.in, bend.out) >= 0
                       ? Arc{vertex.at, radius, -Left(bend.in), -Left(bend.out)}
                       : Arc{vertex.at, radius, Left(bend.out), Left(bend.in)};
  // Right angles that are a little out stay in one piece.
  if (Dot(bend.in, bend.out) > -0.1) return {turn};
  const Point middle = Unit(bend.in - bend.out);
  return {turn.To(middle), turn.From(middle)};
}

void Outline::AddTurn(const Arc& turn, const BodyShape& body) {
  if (!body.is_disc()) {
    AddSlide(turn, body, *this);
  } else if (Cross(turn.first, turn.last) > 1e-12) {
    arcs.push_back(turn);
  }
}

void Outline::AddCorner(const Vertex& vertex, const BodyShape& body, double extra) {
  for (const Arc& turn : TurnsAt(vertex, body.radius() + vertex.shape->radius() + extra))
    AddTurn(turn, body);
}

void Outline::AddEdge(const Vertex& edge, const BodyShape& body, double extra) {
  if (edge.to_next == 0) return;
  for (const double side : {1.0, -1.0}) segments.push_back(SideOf(edge, body, side, extra));
}

void Outline::Add(const Vertex& edge, const BodyShape& body, unsigned stretches) {
  if ((stretches & kCorner) != 0) AddCorner(edge, body);
  if (edge.to_next == 0) return;
  if ((stretches & kLeftSide) != 0) segments.push_back(SideOf(edge, body, 1, 0));
  if ((stretches & kRightSide) != 0) segments.push_back(SideOf(edge, body, -1, 0));
}

Box Outline::box() const { return Union(BoxOfAll<Segment>(segments), BoxOfAll<Arc>(arcs)); }

// The positions that one edge blocks are convex, so it is enough to try the ends.
bool IsBuriedIn(const BodyShape& body, const Segment& segment, const Vertex& edge) {
  return body.Hits(segment.a, segment.a, edge) && body.Hits(segment.b, segment.b, edge);
}

bool IsBuriedIn(const BodyShape& body, const Arc& arc, const Vertex& edge) {
  return body.Hits(arc.Tip(), arc.Tip(), edge) &&
         IsBuriedIn(body, Segment{arc.At(arc.first), arc.At(arc.last)}, edge);
}

Point Nearest(const Segment& segment, Point p) { return NearestOnSegment(p, segment.a, segment.b); }

Point Nearest(const Arc& arc, Point p) {
  const Point toward = p - arc.center;
  if (arc.Spans(toward)) return arc.At(Unit(toward));
  return arc.At(Dot(toward, arc.first) > Dot(toward, arc.last) ? arc.first : arc.last);
}

void Intersect(const Segment& s, const Segment& t, std::vector<Point>& points) {
  const double across = Cross(s.b - s.a, t.b - t.a);
  if (across == 0) return;
  const double on_s = Cross(t.a - s.a, t.b - t.a) / across;
  const double on_t = Cross(t.a - s.a, s.b - s.a) / across;
  if (std::max(std::abs(on_s - 0.5), std::abs(on_t - 0.5)) <= 0.5 + kNearMiss) {
    points.push_back(Lerp(s.a, s.b, on_s));
  }
}

void Intersect(const Segment& segment, const Arc& arc, std::vector<Point>& points) {
  const double length = Distance(segment.a, segment.b);
  if (length == 0) return;
  const Point along = (segment.b - segment.a) * (1 / length);
  const Point center = arc.center - segment.a;
  const double half2 = Square(arc.radius) - Square(Cross(along, center));
  if (half2 < 0) return;
  for (const double sign : {-1.0, 1.0}) {
    const double ahead = Dot(along, center) + sign * std::sqrt(half2);
    if (std::abs(ahead / length - 0.5) <= 0.5 + kNearMiss && arc.Spans(along * ahead - center)) {
      points.push_back(segment.a + along * ahead);
    }
  }
}

void Intersect(const Arc& a, const Arc& b, std::vector<Point>& points) {
  const Point apart = b.center - a.center;
  const double distance2 = Length2(apart);
  if (distance2 == 0) return;
  const double ahead = (distance2 + Square(a.radius) - Square(b.radius)) / (2 * distance2);
  const double aside2 = Square(a.radius) / distance2 - Square(ahead);
  if (aside2 < 0) return;
  for (const double sign : {-1.0, 1.0}) {
    const Point from_a = apart * ahead + Left(apart) * (sign * std::sqrt(aside2));
    if (a.Spans(from_a) && b.Spans(from_a - apart)) points.push_back(a.center + from_a);
  }
}

void Intersect(const Outline& a, const Outline& b, std::vector<Point>& points) {
  IntersectAll<Segment, Segment>(a.segments, b.segments, points);
  IntersectAll<Segment, Arc>(a.segments, b.arcs, points);
  IntersectAll<Segment, Arc>(b.segments, a.arcs, points);
  IntersectAll<Arc, Arc>(a.arcs, b.arcs, points);
}

}  // namespace tusk::internal
