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

std::optional<Position> StraightTo(Surroundings& world, Position from, const Order& order,
                                   Position target) {
  constexpr int kMostTries = 4;
  const double distance = Distance(from, target);
  // How much of the range is left in the plan depends on the height at which it stops.
  double range = order.range;
  for (int i = 0; i < kMostTries; ++i) {
    const Position stop =
        world.Along(from, distance <= range ? Point(from)
                                            : Lerp(target, from, kWithinRange * range / distance));
    const double rise = stop.height - target.height;
    if (rise != 0 && Distance3(stop, target) > order.range &&
        (range > 0 || !world.AreLevel(stop, target))) {
      if (range == 0) break;
      range = RangeInPlan(order.range, 1.05 * rise);
      continue;
    }
    if (!world.IsClear(from, order.clear_line ? target : stop)) break;
    if (order.clear_line && world.has_floors() && !world.Sees(stop, target)) break;
    return stop;
  }
  return std::nullopt;
}

}  // namespace

Route::Route(const PathUpdate& path, bool fixed) : next_(1) {
  const std::vector<std::size_t>& links = path.links;
  points_.reserve(path.points.size() + links.size() + 2);
  points_.push_back({{path.points, path.heights, 0}});
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const Position at(path.points, path.heights, i);
    const bool by_link = i > 0 && std::find(links.begin(), links.end(), i - 1) != links.end();
    points_.push_back({.at = at, .by_link = by_link, .fixed = fixed});
    // Every link has a walked leg on both sides, if only an empty one, for Join to find.
    if (by_link) points_.push_back({at});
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

void Route::Insert(std::size_t before, Position at) {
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

std::pair<Position, Point> Route::Walk(Position at, double distance) const {
  for (const Waypoint& point : ahead()) {
    if (point.by_link) break;
    const double length = Distance(at, point.at);
    if (length > distance) return {at, Lerp(at, point.at, distance / length)};
    distance -= length;
    at = point.at;
  }
  return {at, at};
}

bool Route::Join(Surroundings& world, Position at, bool cuts_corners) {
  if (done()) return false;
  std::array<Foot, kLegsTried> feet{};
  for (std::size_t leg = next().by_link ? next_ - 1 : next_; leg < points_.size(); ++leg) {
    if (points_[leg].by_link) continue;
    const Position start = points_[leg - 1].at;
    const Position end = points_[leg].at;
    const Point nearest = NearestOnSegment(at, start, end);
    const auto [low, high] = std::minmax(start.height, end.height);
    Foot foot{Distance2(at, nearest) + Square(at.height - std::clamp(at.height, low, high)), leg,
              nearest};
    for (Foot& kept : feet) {
      if (foot.distance2 <= kept.distance2) std::swap(foot, kept);
    }
  }
  for (const Foot& foot : feet) {
    if (foot.leg == 0) break;
    // As far along as is in sight: the leg's end, a slant towards it, or the foot itself.
    const Position end = points_[foot.leg].at;
    const double slant = 2 * std::sqrt(foot.distance2);
    const Point along =
        slant < Distance(foot.at, end) ? foot.at + Unit(end - foot.at) * slant : Point(end);
    const std::array<Position, 3> places{end, world.Along(end, along), world.Along(end, foot.at)};
    const auto place = std::find_if(places.begin() + (cuts_corners ? 0 : 1), places.end(),
                                    [&](const Position& to) { return world.IsClear(at, to); });
    if (place == places.end()) continue;
    next_ = foot.leg;
    if (*place != end) Insert(next_, *place);
    while (cuts_corners && *place == end && Skip(world, at, true)) {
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

bool Route::Skip(Surroundings& world, Position at, bool cuts_corners) {
  if (legs() < 2) return false;
  if (!cuts_corners || next().fixed) {
    const Point onward = points_[next_ + 1].at - next().at;
    if (!IsBeyond(at) && Cross(next().at - last(), onward) * Cross(next().at - at, onward) > 0)
      return false;
  }
  return PassIfClear(world, at);
}

bool Route::PassIfClear(Surroundings& world, Position at) {
  if (legs() < 2 || next().by_link || link_follows()) return false;
  if (!world.IsClear(at, points_[next_ + 1].at)) return false;
  Pass();
  return true;
}

void Route::GoVia(Position via) { Insert(next_, via); }

void Route::Append(const Route& rest) {
  points_.back().fixed = false;
  const bool repeats = rest.next().at == end();
  points_.insert(points_.end(), rest.ahead().begin() + (repeats ? 1 : 0), rest.ahead().end());
  Measure();
}

bool Route::Redirect(Surroundings& world, Position at, const Order& order, Position target) {
  if (!IsToPoint(order)) return false;
  const Position pivot = legs() > 1 ? points_[points_.size() - 2].at : at;
  if (const std::optional<Position> stop = StraightTo(world, pivot, order, target)) {
    if (legs() > 1) {
      points_.back().at = *stop;
    } else {
      points_.assign({{at}, {*stop}});
      next_ = 1;
    }
  } else {
    const auto further = done() ? std::nullopt : StraightTo(world, end(), order, target);
    if (!further) return false;
    points_.push_back({*further});
  }
  Measure();
  return true;
}

bool Route::CutAtBlock(Surroundings& world, Position at, const Changes& changes, double reach) {
  if (done() || !changes.Touch(Grown(Union(box_, at), reach))) return false;
  for (std::size_t leg = next_; leg < points_.size(); ++leg) {
    const Position from = leg == next_ ? at : points_[leg - 1].at;
    const Position to = points_[leg].at;
    if (!changes.Touch(Grown(BoxOf(from, to), reach))) continue;
    if (points_[leg].by_link) {
      if (world.CanTakeLink(points_[leg - 1].at, to)) continue;
      points_.resize(leg);
    } else {
      const double share = world.Sweep(from, to);
      points_[leg].at = world.Along(from, share >= 1 ? Point(to) : Lerp(from, to, share));
      if (share >= 1 && world.AreLevel(points_[leg].at, to)) continue;
      points_.resize(leg + 1);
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
