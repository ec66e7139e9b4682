#include "core/search/target.h"

#include <algorithm>
#include <type_traits>

#include "core/collision/boundary_scan.h"
#include "core/geometry/nearest.h"
#include "core/world/sheets.h"

namespace tusk::internal {
namespace {

// Beyond this, the estimate uses a shape's box in place of its edges.
constexpr std::size_t kMaxEdgesInEstimate = 64;

auto NearestOf(const std::vector<Point>& points, Point p) {
  return std::min_element(points.begin(), points.end(),
                          [p](Point a, Point b) { return Distance2(a, p) < Distance2(b, p); });
}

}  // namespace

void Target::SetPoint(Collider& collider, Point point) {
  collider_ = &collider;
  kind_ = Kind::kPoints;
  range_ = 0;
  sight_lines_.clear();
  centers_.assign(1, point);
  stands_.assign(1, point);
  boxes_.assign(1, {point, point});
  is_one_flat_point_ = collider.snapshot().sheets() == nullptr;
  if (!is_one_flat_point_) plan_centers_.assign(1, InPlan(point));
}

Point Target::InPlan(Point p) const {
  const Sheets* sheets = collider_->snapshot().sheets();
  return sheets != nullptr ? sheets->InPlan(p) : p;
}

void Target::Set(Collider& collider, const PathRequest& request, const CollisionShape* shape) {
  SetPoint(collider, request.to);
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) centers_ = any->points;
  shape_ = shape;
  range_ = request.range;
  clear_line_ = request.clear_line;
  if (clear_line_) {
    ray_ = BodyShape(Disc{}, collider.snapshot().epsilon());
    eyes_.emplace(collider.snapshot(), ray_, collider.rules(), collider.vector_sweeps());
  }
  stands_.clear();
  boxes_.clear();
  const double touching = TouchingReach(collider.snapshot());
  if (std::holds_alternative<AwayFrom>(request.goal)) {
    kind_ = Kind::kAway;
    boxes_.push_back(collider.snapshot().root().quad.box());
  } else if (std::holds_alternative<ToObstacle>(request.goal)) {
    kind_ = Kind::kNearShape;
    touch_gap_ = 1e-3 * collider.body().outer_radius() + touching;
    shape_reach_ = std::max(range_, collider.body().reach() + touch_gap_);
    boxes_.push_back(Grown(shape->box(), shape_reach_));
  } else if (range_ > touching) {
    kind_ = Kind::kNearPoints;
    for (const Point center : centers_) boxes_.push_back(Around(center, range_));
  } else {
    range_ = 0;
    for (const Point center : centers_) {
      const std::optional<Point> stand = NearestFit(collider, center, 0);
      if (stand) stands_.push_back(*stand);
      boxes_.push_back(Around(stand.value_or(center), 0));
    }
  }
  is_one_flat_point_ = is_one_flat_point_ && is_one_point();
  if (collider.snapshot().sheets() == nullptr) return;
  plan_centers_.clear();
  for (const Point center : centers_) plan_centers_.push_back(InPlan(center));
}

bool Target::Touches(const Box& box) const {
  if (kind_ == Kind::kAway) {
    const Point center = centers_[0];
    return Length({std::max(center.x - box.min.x, box.max.x - center.x),
                   std::max(center.y - box.min.y, box.max.y - center.y)}) >= range_;
  }
  return std::any_of(boxes_.begin(), boxes_.end(),
                     [&box](const Box& own) { return Overlap(own, box); });
}

double Target::GapToRegion(Point p) const {
  // In an atlas, only points may lie off the ground's sheet.
  if (const Sheets* sheets = collider_->snapshot().sheets()) {
    p = sheets->InPlan(p);
    if (is_points()) return Distance(p, *NearestOf(plan_centers_, p));
  }
  if (kind_ == Kind::kAway) return std::max(0.0, range_ - Distance(p, centers_[0]));
  if (kind_ != Kind::kNearShape) return std::max(0.0, Distance(p, centers_[IndexNear(p)]) - range_);
  if (shape_->vertices().size() > kMaxEdgesInEstimate || Contains(shape_->box(), p)) {
    return std::max(0.0, DistanceToBox(p, shape_->box()) - shape_reach_);
  }
  return std::max(0.0, Distance(p, NearestOnEdges(*shape_, p)) - shape_->radius() - shape_reach_);
}

std::size_t Target::IndexNear(Point p) const {
  const auto nearest = NearestOf(centers_, p);
  // A point behind a wall may be nearer than the one that is in sight.
  if (clear_line_ && kind_ == Kind::kNearPoints && Distance(*nearest, p) <= range_) {
    for (std::size_t i = 0; i < centers_.size() && !Sees(p, *nearest); ++i) {
      if (Distance(centers_[i], p) <= range_ && Sees(p, centers_[i])) return i;
    }
  }
  return static_cast<std::size_t>(nearest - centers_.begin());
}

std::optional<Point> Target::StandNear(Point p) const {
  const auto nearest = NearestOf(stands_, p);
  return nearest == stands_.end() ? std::nullopt : std::optional(*nearest);
}

std::vector<Segment> Target::Foci(Point start) const {
  std::vector<Segment> foci;
  if (kind_ == Kind::kNearShape) {
    for (const Vertex& edge : shape_->vertices()) foci.push_back({edge.at, edge.next()});
  } else if (kind_ != Kind::kAway) {
    for (const Point center : centers_) foci.push_back({center, center});
  }
  std::ranges::stable_sort(foci, {}, [start](const Segment& focus) {
    return Distance2ToSegment(start, focus.a, focus.b);
  });
  return foci;
}

Box Target::BoxOfWalks(Point start, double length) const {
  if (centers_.size() > 1 || kind_ == Kind::kAway || kind_ == Kind::kNearShape)
    return Around(start, length);
  return BoxOfEllipse(start, Center(boxes_[0]), length + range_);
}

// Areas do not block sight, even where they are forbidden. Nor does what merely touches the far
// end.
bool Target::Sees(Point from, Point to) const {
  const double touching = TouchingReach(collider_->snapshot());
  if (!clear_line_ || Distance(from, to) <= touching) return true;
  const Point end = to + Unit(from - to) * touching;
  const auto hides = [&](const Vertex& edge) {
    return edge.shape != shape_ && edge.shape->role() != Role::kArea;
  };
  const Vertex* blocker = eyes_->Blocker(from, end);
  if (blocker == nullptr || hides(*blocker)) return blocker == nullptr;
  bool sees = true;
  collider_->ForEachEdgeNear(from, end, ray_.reach(), [&](const Vertex& edge) {
    sees = sees && !(hides(edge) && collider_->IsSolid(edge) && ray_.Hits(from, end, edge));
  });
  return sees;
}

bool Target::Holds(Point p) const {
  switch (kind_) {
    case Kind::kPoints:
      return std::find(stands_.begin(), stands_.end(), p) != stands_.end();
    case Kind::kAway:
      return Distance(p, centers_[0]) >= range_;
    case Kind::kNearPoints:
      return std::any_of(centers_.begin(), centers_.end(), [&](Point center) {
        return Distance(p, center) <= range_ && Sees(p, center);
      });
    case Kind::kNearShape:
      break;
  }
  if (!Contains(boxes_[0], p)) return false;
  const Point nearest = NearestOnEdges(*shape_, p);
  const double gap = Distance(p, nearest) - shape_->radius();
  const auto touches = [&](const Vertex& edge) {
    return collider_->body().Hits(p, p, edge, touch_gap_);
  };
  return gap <= 0 || Encloses(*shape_, p) ||
         (gap <= range_ && Sees(p, p + Unit(nearest - p) * gap)) ||
         (gap <= shape_reach_ &&
          std::any_of(shape_->vertices().begin(), shape_->vertices().end(), touches));
}

// The rim lies a little inside the target, so that rounding cannot put its points outside.
void Target::AddRim(const Box& box, Outline& rim) const {
  const double inset = collider_->snapshot().epsilon() / 4;
  for (const Segment& line : sight_lines_) {
    if (Overlap(line.box(), box)) rim.segments.push_back(line);
  }
  if (kind_ == Kind::kAway) {
    rim.AddCircle(centers_[0], range_ + inset);
  } else if (kind_ == Kind::kNearPoints) {
    for (const Point center : centers_) {
      if (Overlap(Around(center, range_), box)) rim.AddCircle(center, range_ - inset);
    }
  } else {
    const BodyShape no_body;
    for (const Vertex& edge : shape_->vertices()) {
      if (!Overlap(Grown(box, shape_reach_ + shape_->radius()), BoxOf(edge.at, edge.next())))
        continue;
      if (range_ > collider_->body().inner_radius() - Length(collider_->body().center())) {
        rim.AddCorner(edge, no_body, range_ - inset);
        rim.AddEdge(edge, no_body, range_ - inset);
      }
      if (range_ < shape_reach_ || clear_line_) {
        rim.AddCorner(edge, collider_->body(), inset);
        rim.AddEdge(edge, collider_->body(), inset);
      }
    }
  }
}

Task<bool> Target::FindSightLines(Pacer& pacer) {
  constexpr std::size_t kCornersPerChunk = 64;
  if (!clear_line_ || is_points() || kind_ == Kind::kAway) co_return true;
  sight_lines_.clear();
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const std::optional<Point> center =
        kind_ == Kind::kNearPoints ? std::optional(centers_[i]) : std::nullopt;
    const std::vector<const Vertex*> corners = co_await ListEdges(pacer, *eyes_, boxes_[i]);
    co_await InChunks(pacer, corners.size(), kCornersPerChunk,
                      [&](std::size_t corner) { AddSightLines(*corners[corner], center); });
  }
  co_return true;
}

// As seen from `center` or, with none, from the shape.
void Target::AddSightLines(const Vertex& corner, std::optional<Point> center) {
  if (corner.shape == shape_ || corner.shape->role() == Role::kArea || !collider_->IsSolid(corner))
    return;
  const auto source = [&](Point p) { return center ? *center : NearestOnEdges(*shape_, p); };
  const double epsilon = collider_->snapshot().epsilon();
  const double range = range_ + (center ? 0 : shape_->radius()) - epsilon / 4;
  const double past = 4 * epsilon;
  const double radius = corner.shape->radius() + past;
  const Point eye = source(corner.at);
  const Point toward = corner.at - eye;
  if (Length2(toward) <= Square(radius)) return;
  const double length = std::sqrt(Length2(toward) - Square(radius));
  for (const double side : {-radius, radius}) {
    // A straight side of a shape is seen square on, so its shadows have parallel edges.
    const Point grazed = eye + Unit(toward * length + Left(toward) * side) * length;
    const Point from = source(grazed);
    const Point along = Unit(grazed - from);
    // Only a corner on the silhouette casts the edge of a shadow.
    const auto reaches_across = [&](Point other) {
      return Cross(along, other - corner.at) * std::copysign(1.0, side) > past;
    };
    const double near = Distance(grazed, from);
    if (near >= range || reaches_across(corner.previous()) || reaches_across(corner.next()))
      continue;
    if (Sees(from + along * std::min(near + past, range), from))
      sight_lines_.push_back({grazed, from + along * range});
  }
}

void Target::FindRim(const Box& box, Part& part) const {
  part.box = Grown(box, collider_->snapshot().epsilon());
  part.rim.Clear();
  part.anchors.clear();
  if (!is_points() && Touches(box)) AddRim(box, part.rim);
}

void Target::FindPart(const Box& box, Part& part) const {
  FindRim(box, part);
  for (const Point stand : stands_) {
    if (Contains(box, stand)) part.anchors.push_back(stand);
  }
  if (!is_points()) AddAnchors(part);
}

// Where a curve meets the outlines of the obstacles that are within `bulge` of its chord.
template <class Curve>
void Target::AddCrossings(const Curve& curve, Segment chord, double bulge, Part& part) const {
  const BodyShape& body = collider_->body();
  const Box near = Grown(Intersection(part.box, curve.box()), body.reach());
  collider_->ForEachEdgeNear(chord.a, chord.b, bulge + body.reach(), [&](const Vertex& edge) {
    if (!EdgeTouches(edge, near) || !collider_->IsSolid(edge)) return;
    if constexpr (std::is_same_v<Curve, Arc>) {
      const double reach = body.reach() + edge.shape->radius();
      if (Distance2ToSegment(curve.center, edge.at, edge.next()) > Square(curve.radius + reach) ||
          std::sqrt(std::max(Distance2(curve.center, edge.at),
                             Distance2(curve.center, edge.next()))) < curve.radius - reach)
        return;
    }
    wall_.Clear();
    wall_.Add(edge, body, kAllStretches);
    for (const Segment& segment : wall_.segments) Intersect(segment, curve, part.anchors);
    for (const Arc& arc : wall_.arcs) Intersect(curve, arc, part.anchors);
  });
}

void Target::AddCrossings(const Arc& arc, Part& part) const {
  if (!Overlap(arc.box(), part.box)) return;
  const Segment chord{arc.At(arc.first), arc.At(arc.last)};
  const double bulge = Distance(MiddleOf(chord), MiddleOf(arc));
  if (bulge <= LongerSide(part.box) / 4 + collider_->body().reach())
    return AddCrossings(arc, chord, bulge, part);
  for (const Arc& half : HalvesOf(arc)) AddCrossings(half, part);
}

// A path that gets into the target crosses its rim, along a stretch of it that is free. Such a
// stretch ends at an obstacle's outline or where its own curve does, or else it is a whole loop.
void Target::AddAnchors(Part& part) const {
  std::vector<Point>& anchors = part.anchors;
  for (const Arc& arc : part.rim.arcs) {
    AddCrossings(arc, part);
    if (kind_ != Kind::kNearPoints || arc.first.x == 1) anchors.push_back(arc.At(arc.first));
  }
  for (const Segment& segment : part.rim.segments) {
    const Point middle = Nearest(segment, Center(part.box));
    const Point along = Unit(segment.b - segment.a) * LongerSide(part.box);
    AddCrossings(segment, {Nearest(segment, middle - along), Nearest(segment, middle + along)}, 0,
                 part);
    anchors.push_back(segment.b);
    if (kind_ != Kind::kNearShape) continue;
    anchors.push_back(MiddleOf(segment));
    for (const Arc& arc : clear_line_ ? std::span(part.rim.arcs) : std::span<Arc>())
      Intersect(segment, arc, anchors);
  }
  std::erase_if(anchors, [&](Point p) { return !Contains(part.box, p); });
  // The edges come in an order that depends on that of edits, and some twice.
  std::ranges::sort(anchors, {}, [](Point p) { return std::pair(p.x, p.y); });
  anchors.erase(std::unique(anchors.begin(), anchors.end()), anchors.end());
  // A link may lead straight into the target; that is found when its end is tried.
  std::erase_if(anchors, [&](Point p) { return !collider_->Fits(p) || !Holds(p); });
}

std::optional<Point> Target::Approach(const Part& part, const Waypoint& waypoint) const {
  if (is_points()) return std::nullopt;
  const Point from = waypoint.at;
  if (Holds(from)) return from;
  std::optional<Point> nearest;
  ForEachFoot(part, waypoint, [&](Point p) {
    if ((!nearest || Distance2(p, from) < Distance2(*nearest, from)) && collider_->Fits(p) &&
        Holds(p))
      nearest = p;
  });
  return nearest;
}

}  // namespace tusk::internal
