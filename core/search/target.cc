#include "core/search/target.h"

#include <algorithm>

#include "core/collision/boundary_scan.h"

namespace tusk::internal {
namespace {

// Beyond this, the estimate uses a shape's box in place of its edges.
constexpr std::size_t kMaxEdgesInEstimate = 64;

auto NearestOf(const std::vector<Point>& points, Point p) {
  return std::min_element(points.begin(), points.end(),
                          [p](Point a, Point b) { return Distance2(a, p) < Distance2(b, p); });
}

bool Encloses(const CollisionShape& shape, Point p) {
  if (!shape.filled() || !Contains(shape.box(), p)) return false;
  const Point outside{shape.box().min.x - LongerSide(shape.box()), p.y};
  bool inside = false;
  for (const Vertex& edge : shape.vertices())
    inside = inside != Crosses(outside, p, edge.at, edge.next());
  return inside;
}

}  // namespace

void Target::SetPoint(Collider& collider, Point point) {
  collider_ = &collider;
  kind_ = Kind::kPoints;
  range_ = 0;
  centers_.assign(1, point);
  stands_.assign(1, point);
  boxes_.assign(1, {point, point});
}

void Target::Set(Collider& collider, const PathRequest& request, const CollisionShape* shape) {
  SetPoint(collider, request.to);
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) centers_ = any->points;
  shape_ = shape;
  range_ = request.range;
  clear_line_ = request.clear_line;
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
  if (kind_ == Kind::kAway) return std::max(0.0, range_ - Distance(p, centers_[0]));
  if (kind_ != Kind::kNearShape) return std::max(0.0, Distance(p, centers_[IndexNear(p)]) - range_);
  if (shape_->vertices().size() > kMaxEdgesInEstimate || Contains(shape_->box(), p)) {
    return std::max(0.0, DistanceToBox(p, shape_->box()) - shape_reach_);
  }
  return std::max(0.0, Distance(p, NearestOnShape(p)) - shape_->radius() - shape_reach_);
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

std::optional<Point> Target::Focus(Point start) const {
  if (kind_ == Kind::kAway) return std::nullopt;
  return kind_ == Kind::kNearShape ? NearestOnShape(start) : centers_[IndexNear(start)];
}

Point Target::NearestOnShape(Point p) const {
  Point nearest = shape_->vertices()[0].at;
  for (const Vertex& edge : shape_->vertices()) {
    const Point on_edge = NearestOnSegment(p, edge.at, edge.next());
    if (Distance2(on_edge, p) < Distance2(nearest, p)) nearest = on_edge;
  }
  return nearest;
}

// Areas do not block sight, even where they are forbidden. Nor does what merely touches the far
// end.
bool Target::Sees(Point from, Point to) const {
  const double touching = TouchingReach(collider_->snapshot());
  if (!clear_line_ || Distance(from, to) <= touching) return true;
  const BodyShape ray(Disc{}, collider_->snapshot().epsilon());
  const Point end = to + Unit(from - to) * touching;
  bool sees = true;
  collider_->ForEachEdgeNear(from, end, ray.reach(), [&](const Vertex& edge) {
    sees = sees && (edge.shape == shape_ || edge.shape->role() == Role::kArea ||
                    !collider_->IsSolid(edge) || !ray.Hits(from, end, edge));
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
  const Point nearest = NearestOnShape(p);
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
  if (kind_ == Kind::kAway) {
    rim.AddCircle(centers_[0], range_ + inset);
  } else if (kind_ == Kind::kNearPoints) {
    for (const Point center : centers_) {
      if (!Overlap(Around(center, range_), box)) continue;
      rim.AddCircle(center, range_ - inset);
      if (clear_line_)
        AddSightLines(
            Around(center, range_), [center](Point /*corner*/) { return center; }, range_ - inset,
            rim);
    }
  } else {
    if (clear_line_) {
      AddSightLines(
          Intersection(boxes_[0], Grown(box, range_)),
          [this](Point corner) { return NearestOnShape(corner); },
          range_ + shape_->radius() - inset, rim);
    }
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

// The edges of the shadows that the corners in `box` cast, as seen from source(corner).
void Target::AddSightLines(const Box& box, const std::function<Point(Point)>& source, double range,
                           Outline& rim) const {
  std::vector<const Vertex*> edges;
  collider_->EdgesIn(box, edges);
  for (const Vertex* vertex : edges) {
    if (vertex->shape == shape_ || !collider_->IsSolid(*vertex)) continue;
    const double past = 4 * collider_->snapshot().epsilon();
    const double radius = vertex->shape->radius() + past;
    const Point center = source(vertex->at);
    const Point toward = vertex->at - center;
    if (Length2(toward) <= Square(radius)) continue;
    const double length = std::sqrt(Length2(toward) - Square(radius));
    for (const double side : {-radius, radius}) {
      // A straight side of a shape is seen square on, so its shadows have parallel edges.
      const Point grazed = center + Unit(toward * length + Left(toward) * side) * length;
      const Point from = source(grazed);
      const Point along = Unit(grazed - from);
      const double near = Distance(grazed, from);
      if (near < range && Sees(from + along * std::min(near + past, range), from)) {
        rim.segments.push_back({grazed, from + along * range});
      }
    }
  }
}

void Target::FindRim(const Box& box, Part& part) const {
  part.rim.Clear();
  part.anchors.clear();
  if (!is_points() && Touches(box)) AddRim(box, part.rim);
}

void Target::FindPart(const Box& box, Part& part) const {
  FindRim(box, part);
  for (const Point stand : stands_) {
    if (Contains(box, stand)) part.anchors.push_back(stand);
  }
  if (!part.rim.arcs.empty() || !part.rim.segments.empty()) AddAnchors(box, part);
}

// A path that gets into the target crosses its rim, along a stretch of it that is free. Such a
// stretch ends at an obstacle's outline, at another part of the rim, or where its own curve does.
void Target::AddAnchors(const Box& box, Part& part) const {
  std::vector<Point>& anchors = part.anchors;
  std::vector<const Vertex*> edges;
  collider_->EdgesIn(Grown(box, collider_->body().reach()), edges);
  Outline walls;
  for (const Vertex* edge : edges) {
    if (!collider_->IsSolid(*edge)) continue;
    walls.AddCorner(*edge, collider_->body());
    walls.AddEdge(*edge, collider_->body());
  }
  Intersect(part.rim, walls, anchors);
  if (clear_line_) Intersect(Outline{part.rim.segments, {}}, Outline{{}, part.rim.arcs}, anchors);
  for (const Arc& arc : part.rim.arcs) anchors.push_back(arc.At(arc.first));
  for (const Segment& segment : part.rim.segments)
    anchors.insert(anchors.end(), {Lerp(segment.a, segment.b, 0.5), segment.b});
  // A link may lead straight into the target; that is found when its end is tried.
  std::erase_if(anchors,
                [&](Point p) { return !Contains(box, p) || !collider_->Fits(p) || !Holds(p); });
}

std::optional<Point> Target::Approach(const Part& part, Point from) const {
  if (is_points()) return std::nullopt;
  if (Holds(from)) return from;
  std::optional<Point> nearest;
  const auto consider = [&](Point p) {
    if ((!nearest || Distance2(p, from) < Distance2(*nearest, from)) && Holds(p) &&
        collider_->Fits(p)) {
      nearest = p;
    }
  };
  for (const Arc& arc : part.rim.arcs) consider(Nearest(arc, from));
  for (const Segment& segment : part.rim.segments) consider(Nearest(segment, from));
  return nearest;
}

}  // namespace tusk::internal
