#include "worker/crowd/route.h"

#include <algorithm>
#include <array>
#include <optional>

namespace tusk::internal::crowd {
namespace {

// The nearest legs may lie behind a wall, as in a maze.
constexpr std::size_t kLegsTried = 3;
// Stopping this share of the way to the rim of a range keeps rounding from leaving it outside.
constexpr double kWithinRange = 1 - 1e-6;

struct Foot {
  double distance2 = kInfinity;
  std::size_t leg = 0;
  Point at;
};

std::optional<Point> StraightTo(BodyView& view, Point from, const Order& order) {
  const double distance = Distance(from, order.to);
  const Point stop =
      distance <= order.range ? from : Lerp(order.to, from, kWithinRange * order.range / distance);
  if (!view.IsClear(from, order.clear_line ? order.to : stop)) return std::nullopt;
  return stop;
}

}  // namespace

Route::Route(std::span<const Point> points, std::span<const std::size_t> links, bool fixed)
    : next_(1) {
  points_.reserve(points.size() + links.size() + 2);
  points_.push_back({points.front()});
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool by_link = i > 0 && std::find(links.begin(), links.end(), i - 1) != links.end();
    points_.push_back({.at = points[i], .by_link = by_link, .fixed = fixed});
    // Every link has a walked leg on both sides, if only an empty one, for Join to find.
    if (by_link) points_.push_back({points[i]});
  }
  Measure();
}

void Route::Measure() {
  remeasured_ = true;
  box_ = kEmptyBox;
  double left = 0;
  for (std::size_t i = points_.size(); i-- > next_ - 1;) {
    Waypoint& point = points_[i];
    point.left = left;
    box_ = Union(box_, point.at);
    if (i > 0 && !point.by_link) left += Distance(points_[i - 1].at, point.at);
  }
}

void Route::Insert(std::size_t before, Point at) {
  const Waypoint point{at, points_[before].left + Distance(at, points_[before].at)};
  points_.insert(points_.begin() + static_cast<std::ptrdiff_t>(before), point);
  box_ = Union(box_, at);
}

bool Route::HasLink() const {
  return std::any_of(ahead().begin(), ahead().end(), [](const Waypoint& p) { return p.by_link; });
}

bool Route::IsDetour() const {
  return std::any_of(ahead().begin(), ahead().end(), [](const Waypoint& p) { return p.fixed; });
}

double Route::Left(Point at) const {
  if (done()) return 0;
  return next().left + (next().by_link ? 0 : Distance(at, next().at));
}

Point Route::After(Point at, double distance) const {
  for (const Waypoint& point : ahead()) {
    if (point.by_link) break;
    const double length = Distance(at, point.at);
    if (length > distance) return Lerp(at, point.at, distance / length);
    distance -= length;
    at = point.at;
  }
  return at;
}

bool Route::Join(BodyView& view, Point at, bool cuts_corners) {
  if (done()) return false;
  std::array<Foot, kLegsTried> feet{};
  for (std::size_t leg = next().by_link ? next_ - 1 : next_; leg < points_.size(); ++leg) {
    if (points_[leg].by_link) continue;
    const Point nearest = NearestOnSegment(at, points_[leg - 1].at, points_[leg].at);
    Foot foot{Distance2(at, nearest), leg, nearest};
    for (Foot& kept : feet) {
      if (foot.distance2 <= kept.distance2) std::swap(foot, kept);
    }
  }
  for (const Foot& foot : feet) {
    if (foot.leg == 0) break;
    // As far along as is in sight: the leg's end, a slant towards it, or the foot itself.
    const Point end = points_[foot.leg].at;
    const double slant = 2 * std::sqrt(foot.distance2);
    const Point along =
        slant < Distance(foot.at, end) ? foot.at + Unit(end - foot.at) * slant : end;
    const std::array<Point, 3> places{end, along, foot.at};
    const auto place = std::find_if(places.begin() + (cuts_corners ? 0 : 1), places.end(),
                                    [&](Point to) { return view.IsClear(at, to); });
    if (place == places.end()) continue;
    next_ = foot.leg;
    if (*place != end) Insert(next_, *place);
    while (cuts_corners && *place == end && Skip(view, at, true)) {
    }
    return true;
  }
  return false;
}

bool Route::IsBeyond(Point at) const {
  if (legs() < 2 || link_follows()) return false;
  const Point past = at - next().at;
  return Dot(past, Unit(points_[next_ + 1].at - next().at) + Unit(next().at - last())) > 0 &&
         Dot(past, points_[next_ + 1].at - next().at) > 0;
}

bool Route::Skip(BodyView& view, Point at, bool cuts_corners) {
  if (legs() < 2) return false;
  if (!cuts_corners || next().fixed) {
    const Point onward = points_[next_ + 1].at - next().at;
    if (!IsBeyond(at) && Cross(next().at - last(), onward) * Cross(next().at - at, onward) > 0)
      return false;
  }
  return PassIfClear(view, at);
}

bool Route::PassIfClear(BodyView& view, Point at) {
  if (legs() < 2 || next().by_link || link_follows()) return false;
  if (!view.IsClear(at, points_[next_ + 1].at)) return false;
  Pass();
  return true;
}

void Route::GoVia(Point via) { Insert(next_, via); }

void Route::Append(const Route& rest) {
  points_.back().fixed = false;
  const bool repeats = rest.next().at == end();
  points_.insert(points_.end(), rest.ahead().begin() + (repeats ? 1 : 0), rest.ahead().end());
  Measure();
}

bool Route::Redirect(BodyView& view, Point at, const Order& order) {
  if (!IsToPoint(order)) return false;
  const Point pivot = legs() > 1 ? points_[points_.size() - 2].at : at;
  if (const std::optional<Point> stop = StraightTo(view, pivot, order)) {
    if (legs() > 1) {
      points_.back().at = *stop;
    } else {
      points_.assign({{at}, {*stop}});
      next_ = 1;
    }
  } else {
    const auto further = done() ? std::nullopt : StraightTo(view, end(), order);
    if (!further) return false;
    points_.push_back({*further});
  }
  Measure();
  return true;
}

bool Route::CutAtBlock(BodyView& view, Point at, const Changes& changes, double radius) {
  if (done() || !changes.Touch(Grown(Union(box_, at), radius))) return false;
  for (std::size_t leg = next_; leg < points_.size(); ++leg) {
    const std::array<Point, 2> ends{leg == next_ ? at : points_[leg - 1].at, points_[leg].at};
    if (!changes.Touch(Grown(BoxOf(ends[0], ends[1]), radius))) continue;
    if (points_[leg].by_link) {
      const std::array<Point, 2> link{points_[leg - 1].at, ends[1]};
      if (!view.FirstBlocked(link, std::array<std::size_t, 1>{0})) continue;
      points_.resize(leg);
    } else {
      const double share = view.Sweep(ends[0], ends[1]);
      if (share >= 1) continue;
      points_.resize(leg + 1);
      points_[leg].at = Lerp(ends[0], ends[1], share);
    }
    Measure();
    return true;
  }
  return false;
}

bool Route::Meets(Point at, const Changes& changes) const {
  if (done() || !changes.Touch(Union(box_, at))) return false;
  for (const Waypoint& point : ahead()) {
    const Point along = point.at - at;
    for (const WorldChange& change : changes.all()) {
      const Point half = (change.box.max - change.box.min) * 0.5;
      const bool beside = std::abs(Cross(along, Center(change.box) - at)) >
                          half.x * std::abs(along.y) + half.y * std::abs(along.x);
      if (!point.by_link && !beside && Overlap(change.box, BoxOf(at, point.at))) return true;
    }
    at = point.at;
  }
  return false;
}

void Route::CutAtLink() {
  if (!HasLink()) return;
  const auto is_link = [](const Waypoint& point) { return point.by_link; };
  const auto first = points_.begin() + static_cast<std::ptrdiff_t>(next_);
  points_.erase(std::find_if(first, points_.end(), is_link), points_.end());
  Measure();
}

}  // namespace tusk::internal::crowd
