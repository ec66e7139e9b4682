// The boundary of an obstacle in configuration space: the curves that a body's position follows as
// it slides round an edge.
#pragma once

#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/body_shape.h"
#include "core/geometry/collision_shape.h"

namespace tusk::internal {

// The points center + radius * n, for unit n turning counter-clockwise from `first` to `last`,
// through less than half a turn. The radius is zero where a convex body's corner meets a vertex.
struct Arc {
  Point center;
  double radius = 0;
  Point first;
  Point last;

  Point At(Point normal) const { return center + normal * radius; }
  Point Middle() const { return Unit(first + last); }
  // Where the tangents at its ends meet.
  Point Tip() const { return center + (first + last) * (radius / (1 + Dot(first, last))); }
  // From either end to the tip.
  double Leg() const { return radius * Cross(first, last) / (1 + Dot(first, last)); }
  // A little more than the distance from the tip to the arc.
  double Standout() const { return radius * (1 - Dot(first, last)) / (2 + 2 * Dot(first, last)); }
  Box box() const { return Union(BoxOf(At(first), At(last)), Tip()); }
  Arc From(Point normal) const { return {center, radius, normal, last}; }
  Arc To(Point normal) const { return {center, radius, first, normal}; }
  bool Spans(Point direction) const;
};

struct Segment {
  Point a;
  Point b;

  Box box() const { return BoxOf(a, b); }
};

// The parts of an edge's outline: round its first vertex, and along either side.
enum Stretch : std::uint8_t { kCorner = 1, kLeftSide = 2, kRightSide = 4, kAllStretches = 7 };

inline Point MiddleOf(const Segment& segment) { return Lerp(segment.a, segment.b, 0.5); }
inline Point MiddleOf(const Arc& arc) { return arc.At(arc.Middle()); }
inline std::array<Segment, 2> HalvesOf(const Segment& segment) {
  return {{{segment.a, MiddleOf(segment)}, {MiddleOf(segment), segment.b}}};
}
inline std::array<Arc, 2> HalvesOf(const Arc& arc) {
  return {arc.To(arc.Middle()), arc.From(arc.Middle())};
}

struct Outline {
  std::vector<Segment> segments;
  std::vector<Arc> arcs;

  void Clear() {
    segments.clear();
    arcs.clear();
  }
  bool empty() const { return segments.empty() && arcs.empty(); }
  Box box() const;
  void AddCircle(Point center, double radius);
  // Round the outer side of a vertex, in arcs of at most a quarter turn, `extra` farther out.
  void AddCorner(const Vertex& vertex, const BodyShape& body, double extra = 0);
  // The same, for one of the arcs that TurnsAt gives, or a part of one.
  void AddTurn(const Arc& turn, const BodyShape& body);
  // Along both sides of the edge that leaves it.
  void AddEdge(const Vertex& edge, const BodyShape& body, double extra = 0);
  // `stretches` has a bit for each Stretch that is wanted.
  void Add(const Vertex& edge, const BodyShape& body, unsigned stretches);
};

// The arcs of this radius, each of about a quarter turn at most, round the outer side of a vertex.
absl::InlinedVector<Arc, 4> TurnsAt(const Vertex& vertex, double radius);

// The direction from a vertex into the wider angle between its edges.
Point OuterDirection(const Vertex& vertex);

// Whether the body meets this one edge all along the curve.
bool IsBuriedIn(const BodyShape& body, const Segment& segment, const Vertex& edge);
bool IsBuriedIn(const BodyShape& body, const Arc& arc, const Vertex& edge);

Point Nearest(const Segment& segment, Point p);
Point Nearest(const Arc& arc, Point p);

// Each appends where the two curves meet. A near miss at an end counts.
void Intersect(const Segment& s, const Segment& t, std::vector<Point>& points);
void Intersect(const Segment& segment, const Arc& arc, std::vector<Point>& points);
void Intersect(const Arc& a, const Arc& b, std::vector<Point>& points);
void Intersect(const Outline& a, const Outline& b, std::vector<Point>& points);

}  // namespace tusk::internal
