#include "core/smooth/string_pulling.h"

#include <algorithm>

namespace tusk::internal {
namespace {

// Far more than any path needs; only a numerical tie that goes round in circles gets here.
constexpr std::size_t kWorkPerPoint = 4096;
// Likewise. A tie within one wrap would use up the stack before the work.
constexpr int kDeepestWrap = 128;
// How many corners one call of PullOn deals with: about a tenth of a millisecond's worth.
constexpr std::size_t kEffortPerPull = 4096;
constexpr std::size_t kEffortPerBend = 8;

// Rises with the angle from `in` to `out`, from -2 to 2, and needs no trigonometry.
double TurnOf(Point in, Point out, double side) {
  const double size = 1 - Dot(in, out);
  return side * Cross(in, out) >= 0 ? std::max(size, 0.0) : -std::max(size, 1e-300);
}

// The string never leaves the convex hull of the walk, so this holds all that it can meet.
Strip StripRound(std::span<const Point> walk, double reach) {
  const Point along = Unit(walk.back() - walk.front());
  Box box = kEmptyBox;
  Interval aside;
  for (const Point point : walk) {
    box = Union(box, point);
    aside.Include(Cross(along, point - walk.front()));
  }
  return {Grown(box, reach), walk.front() + Left(along) * ((aside.low + aside.high) / 2), along,
          (aside.high - aside.low) / 2 + reach};
}

}  // namespace

void TautString::Lay(Collider& collider, std::span<const Point> points,
                     std::span<const Corner> areas) {
  areas_ = areas;
  collider_ = &collider;
  tolerance_ = collider.body().slack() / 2;
  work_left_ = kWorkPerPoint * points.size();
  nearby_.Gather(collider, StripRound(points, 2 * collider.body().reach()));
  pivots_.clear();
  loose_.clear();
  for (const Point point : points) pivots_.push_back({.center = point, .out = {1, 0}});
  end_ = static_cast<std::int32_t>(points.size()) - 1;
  for (std::int32_t i = 0; i < end_; ++i) Connect(i, i + 1);
  stride_ = next_bend_ = 1;
}

TautString::State TautString::PullOn() {
  for (effort_ = 0; work_left_ > 0;) {
    if (loose_.empty() && stride_ >= end_) return State::kTaut;
    if (effort_ >= kEffortPerPull) return State::kSlack;
    if (!loose_.empty()) {
      RemoveNextLoose();
      continue;
    }
    Remove(next_bend_);
    next_bend_ += 2 * stride_;
    if (next_bend_ >= end_) next_bend_ = stride_ *= 2;
  }
  return State::kStuck;
}

bool TautString::Pull(Collider& collider, std::span<const Point> points) {
  Lay(collider, points);
  State state = State::kSlack;
  while (state == State::kSlack) state = PullOn();
  return state == State::kTaut;
}

// Runs the string along the tangent that has each circle on its own side.
void TautString::Connect(std::int32_t from, std::int32_t to) {
  Pivot& a = At(from);
  Pivot& b = At(to);
  a.next = to;
  b.previous = from;
  const Point apart = b.center - a.center;
  const double aside = b.side * b.radius - a.side * a.radius;
  const double distance2 = Length2(apart);
  if (distance2 > Square(aside)) {
    a.span = std::sqrt(distance2 - Square(aside));
    a.out = (apart * a.span - Left(apart) * aside) * (1 / distance2);
  } else {  // They touch, or overlap by the slack.
    a.span = 0;
    if (distance2 > 0) a.out = Unit(Left(apart) * -aside);
  }
}

std::int32_t TautString::Insert(std::int32_t from, const Pivot& pivot) {
  const auto index = static_cast<std::int32_t>(pivots_.size());
  const std::int32_t to = At(from).next;
  pivots_.push_back(pivot);
  pivots_.back().out = At(from).out;
  Connect(from, index);
  Connect(index, to);
  work_left_ -= std::min<std::size_t>(work_left_, 1);
  return index;
}

void TautString::Remove(std::int32_t bend) {
  const Pivot gone = At(bend);
  At(bend).previous = -1;
  const Point first_out = At(gone.previous).out;
  const double side = Cross(first_out, gone.out) > 0 ? 1 : -1;
  Connect(gone.previous, gone.next);
  FindCorners(At(gone.previous), first_out, gone, At(gone.next), side);
  effort_ += kEffortPerBend + corners_.size();
  if (!corners_.empty()) {
    Wrap(gone.previous, 0, side, 0);
    for (std::int32_t i = At(gone.previous).next; i != gone.next; i = At(i).next) Turned(i, side);
  }
  Turned(gone.previous, side);
  Turned(gone.next, side);
}

// An obstacle, grown by the body, is in the way when its farthest point across the new chord lies
// inside the triangle of that chord and the two old legs.
void TautString::FindCorners(const Pivot& from, Point first_out, const Pivot& bend, const Pivot& to,
                             double side) {
  corners_.clear();
  const Point along = from.out;
  const Point normal = Left(along) * -side;
  const Point chord_start = from.Touch(along);
  const Point bend_in = bend.Touch(first_out);
  const Point bend_out = bend.Touch(bend.out);
  const double height =
      std::max(Dot(normal, bend_in - chord_start), Dot(normal, bend_out - chord_start));
  if (height <= tolerance_) return;

  const BodyShape& body = collider_->body();
  const Point offset = body.Support(normal) + normal * body.radius();
  const Point leg_start = from.Touch(first_out);
  const Point leg_end = to.Touch(bend.out);
  const Point chord_end = to.Touch(along);
  const auto boundary = [&](Point inward, Point through, double least) {
    return Boundary{inward, through - offset, Dot(inward, normal), least};
  };
  const std::array boundaries{boundary(normal, chord_start, tolerance_),
                              boundary(Left(first_out) * side, bend_in, -4 * tolerance_),
                              boundary(Left(bend.out) * side, bend_out, -4 * tolerance_)};
  const Box box = Union(Union(BoxOf(chord_start, chord_end), BoxOf(leg_start, leg_end)),
                        BoxOf(bend_in, bend_out));
  const Strip strip{{box.min - offset, box.max - offset},
                    chord_start - offset + normal * (height / 2),
                    along,
                    height / 2 + tolerance_};
  const auto is_in_the_way = [&](Point at, double radius) {
    if (!boundaries[0].Holds(at, radius) || !boundaries[1].Holds(at, radius) ||
        !boundaries[2].Holds(at, radius))
      return false;
    // The legs' tolerance lets a thin triangle reach past its ends.
    const Point farthest = at + offset + normal * radius;
    return (Dot(along, farthest - chord_start) > 0 || Dot(first_out, farthest - leg_start) > 0) &&
           (Dot(along, farthest - chord_end) < 0 || Dot(bend.out, farthest - leg_end) < 0);
  };
  for (const Corner& corner : nearby_.In(strip, boundaries)) {
    if (is_in_the_way(corner.at, corner.radius))
      corners_.push_back({corner.at, corner.radius + body.radius()});
  }
  for (const Corner& corner : areas_) {
    if (corner.is_area ? is_in_the_way(corner.at - offset, corner.radius)
                       : is_in_the_way(corner.at, corner.radius - body.radius()))
      corners_.push_back(corner);
  }
}

// A sweep lets an end of the string lie just inside a side of a corner that a convex body has
// grown. No tangent leads there. A string that went on to the far end of that side would pass over
// its own end, and go round and round the corner.
bool TautString::RunsOverAnEnd(std::int32_t from, Point place) {
  const BodyShape& body = collider_->body();
  const Point a = At(from).Touch(At(from).out);
  const Point b = At(At(from).next).Touch(At(from).out);
  const double deepest2 = Square(2 * body.slack() * body.outer_radius() / body.inner_radius());
  return (Dot(place - b, b - a) > 0 && Distance2ToSegment(b, a, place) < deepest2) ||
         (Dot(place - a, a - b) > 0 && Distance2ToSegment(a, b, place) < deepest2);
}

// Of the corners from `first_corner` on, wraps those that reach across the string after `from`.
void TautString::Wrap(std::int32_t from, std::size_t first_corner, double side, int depth) {
  if (depth == kDeepestWrap) work_left_ = 0;
  const Point normal = Left(At(from).out) * -side;
  const Point support = collider_->body().Support(normal);
  const auto center_of = [&](const Corner& corner) {
    return corner.is_area ? corner.at : corner.at + support;
  };
  const Point chord = At(from).Touch(At(from).out);
  const std::size_t end = corners_.size();
  const bool is_convex = !collider_->body().is_disc();
  Corner farthest{};
  double greatest = 0;
  for (std::size_t i = first_corner; i < end; ++i) {
    const Corner corner = corners_[i];
    const double reach = Dot(normal, center_of(corner) - chord) + corner.radius;
    if (reach <= tolerance_) continue;
    if (is_convex && RunsOverAnEnd(from, center_of(corner) + normal * corner.radius)) continue;
    corners_.push_back(corner);
    if (reach > greatest) {
      greatest = reach;
      farthest = corner;
    }
  }
  const Point center = center_of(farthest);
  const auto is_there = [&](const Pivot& pivot) {
    return pivot.side != 0 && pivot.center == center;
  };
  if (greatest > 0 && work_left_ > 0 && !is_there(At(from)) && !is_there(At(At(from).next))) {
    const std::int32_t added =
        Insert(from, {.center = center, .radius = farthest.radius, .side = side, .out = {}});
    if (corners_.size() > end + 1 || is_convex) {
      Wrap(added, end, side, depth + 1);
      Wrap(from, end, side, depth + 1);
    }
  }
  corners_.resize(end);
}

// Updates how far the string turns at a pivot. Its two directions give that only up to a whole
// turn, so this takes the value nearest to what it was, moved toward the given side.
void TautString::Turned(std::int32_t index, double toward) {
  Pivot& pivot = At(index);
  if (pivot.side == 0) return;
  const Pivot& before = At(pivot.previous);
  const double expected = pivot.turn + toward * pivot.side;
  const double turn = TurnOf(before.out, pivot.out, pivot.side);
  pivot.turn = turn < expected - 2 ? turn + 4 : (turn > expected + 2 ? turn - 4 : turn);
  const double bulge = std::abs(Cross(before.out, pivot.out)) * std::min(before.span, pivot.span);
  // A row of corners in one line needs only its ends.
  if (pivot.turn < 1e-9 && bulge < tolerance_ / 16) pivot.turn = std::min(pivot.turn, -1e-300);
  if (pivot.turn < 0) loose_.push_back(index);
}

void TautString::RemoveNextLoose() {
  const std::int32_t index = loose_.back();
  loose_.pop_back();
  if (At(index).previous >= 0 && At(index).turn < 0) Remove(index);
}

bool TautString::Widen(Collider& collider, double smaller_radius) {
  collider_ = &collider;
  tolerance_ = collider.body().slack() / 2;
  nearby_.Release(collider);
  for (Pivot& pivot : pivots_) {
    if (pivot.side != 0) pivot.radius += collider.body().radius() - smaller_radius;
  }
  for (std::int32_t i = 0; At(i).next >= 0; i = At(i).next) Connect(i, At(i).next);
  for (std::int32_t i = 0; At(i).next >= 0; i = At(i).next) {
    while (work_left_ > 0 && PushOut(i)) {
    }
  }
  for (std::int32_t i = 0; At(i).next >= 0; i = At(i).next) Turned(i, 0);
  while (!loose_.empty() && work_left_ > 0) RemoveNextLoose();
  return work_left_ > 0;
}

// Wraps the corner, on either side, that reaches deepest into the string after `from`. The string
// has moved by less than the smaller radius, so no corner has changed sides.
bool TautString::PushOut(std::int32_t from) {
  const Pivot& start = At(from);
  const Point a = start.Touch(start.out);
  Pivot deepest{};
  double greatest = tolerance_;
  const double body = collider_->body().radius();
  collider_->ForEachEdgeNear(
      a, a + start.out * start.span, body - tolerance_, [&](const Vertex& vertex) {
        const double ahead = Dot(start.out, vertex.at - a);
        const double aside = Cross(start.out, vertex.at - a);
        const double radius = body + vertex.shape->radius();
        if (ahead > 0 && ahead < start.span && radius - std::abs(aside) > greatest &&
            collider_->IsSolid(vertex)) {
          greatest = radius - std::abs(aside);
          deepest = {
              .center = vertex.at, .radius = radius, .side = aside > 0 ? 1.0 : -1.0, .out = {}};
        }
      });
  if (deepest.side != 0) Insert(from, deepest);
  return deepest.side != 0;
}

}  // namespace tusk::internal
