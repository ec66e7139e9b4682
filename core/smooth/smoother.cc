#include "core/smooth/smoother.h"

#include <algorithm>

#include "core/base/task.h"
#include "core/collision/links.h"
#include "core/smooth/margin.h"

namespace tusk::internal {
namespace {

// A long walk is smoothed a window at a time, so that it can pause. Each window takes in the last
// few bends before it, since what follows may yet loosen those.
constexpr std::size_t kWindow = 96;
constexpr std::size_t kCarried = 6;

// A way onto a shortcut with more points than this seldom goes straight.
constexpr std::size_t kMostTriedStraight = 4;

// How many points of a partial path are smoothed.
constexpr std::size_t kStart = 32;
// A widened walk that costs this much more has been pushed into something costly.
constexpr double kMostWideningCost = 1.05;

// Whether a bend still turns the way it did, now that one of its neighbours has moved.
bool StillTurns(Point fixed, Point bend, Point former, Point moved) {
  return Cross(bend - fixed, former - bend) * Cross(bend - fixed, moved - bend) > 0;
}

}  // namespace

Task<bool> Smoother::Smooth(Pacer& pacer, Setting setting, const RawPath& raw_path,
                            PathUpdate& update) {
  pacer_ = &pacer;
  setting_.emplace(setting);
  update.points.clear();
  update.links.clear();
  const bool took_shortcut =
      raw_path.links.empty() && raw_path.smooth_end > raw_path.smooth_begin + 1;
  std::size_t first = 0;
  double eased = 0;
  for (std::size_t link = 0; link <= raw_path.links.size(); ++link) {
    const bool is_last = link == raw_path.links.size();
    const std::size_t end = is_last ? raw_path.points.size() : raw_path.links[link] + 1;
    Task<bool> stage =
        took_shortcut
            ? SmoothEnds(raw_path)
            : SmoothWalk(setting.smaller, std::span(raw_path.points).subspan(first, end - first));
    if (!co_await stage) co_return false;
    if (is_last && setting.target != nullptr) co_await AimEnd();
    if (setting.margin > 0) {
      const double taut = setting.stepper.terrain.Cost(walk_);
      co_await KeepMargin(pacer, setting.stepper, setting.margin, walk_);
      eased += setting.stepper.terrain.Cost(walk_) - taut;
    }
    update.points.insert(update.points.end(), walk_.begin(), walk_.end());
    if (!is_last) update.links.push_back(update.points.size() - 1);
    first = end;
  }
  Measure(setting.stepper, update);
  taut_cost_ = update.cost - eased;
  // This body may stand elsewhere at the end of a link than the smaller one, or not fit there.
  co_return setting.smaller == nullptr || update.links.empty() || update.cost < kInfinity;
}

bool Smoother::SmoothStart(Setting setting, const RawPath& raw_path, PathUpdate& update) {
  setting.effort = Effort::kLeast;
  std::size_t count = std::min(raw_path.points.size(), kStart);
  // A portal of a smaller disc's raw path may be too tight for this body.
  while (setting.smaller != nullptr && count > 1 &&
         !setting.stepper.collider.Fits(raw_path.points[count - 1])) {
    --count;
  }
  RawPath start{.points = raw_path.points, .links = raw_path.links, .portals = {}};
  start.EndAt(count - 1);
  if (!AtOnce([&](Pacer& pacer) { return Smooth(pacer, setting, start, update); })) return false;
  if (setting.smaller != nullptr || count == raw_path.points.size()) return true;
  for (const std::size_t link : std::span(raw_path.links).subspan(start.links.size()))
    update.links.push_back(link + update.points.size() - count);
  const std::span<const Point> rest = std::span(raw_path.points).subspan(count);
  update.points.insert(update.points.end(), rest.begin(), rest.end());
  Measure(setting.stepper, update);
  return true;
}

// Smooths a path whose middle is a shortcut, and so is smooth already. Only the two ends are pulled
// taut. If that leaves the shortcut's first or last bend slack, the bend joins that end, which is
// pulled again. On priced ground it always joins, since it may slide.
Task<bool> Smoother::SmoothEnds(const RawPath& raw_path) {
  const std::span<const Point> points = raw_path.points;
  std::size_t first = raw_path.smooth_begin;
  std::size_t last = raw_path.smooth_end - 1;
  tail_.assign(points.data() + last, points.data() + points.size());
  bool is_priced = IsPricedNear(points.subspan(last - 1));
  for (bool outermost = true; tail_.size() > 1 && last > first; outermost = false) {
    if (!(is_priced && outermost)) {
      if (!GoesStraight(tail_)) co_await SmoothWalk(nullptr, tail_);
      std::swap(tail_, walk_);
      const Point former = outermost ? raw_path.after_smooth : points[last + 1];
      if (StillTurns(points[last - 1], points[last], former, tail_[1])) break;
    }
    tail_.insert(tail_.begin(), points[--last]);
  }
  head_.assign(points.data(), points.data() + first + 1);
  is_priced = IsPricedNear(points.first(first + 2));
  for (bool outermost = true; first < last; outermost = false) {
    if (!(is_priced && outermost)) {
      if (!GoesStraight(head_)) co_await SmoothWalk(nullptr, head_);
      const Point former = outermost ? raw_path.before_smooth : points[first - 1];
      if (StillTurns(points[first + 1], points[first], former, walk_[walk_.size() - 2])) {
        walk_.insert(walk_.end(), points.data() + first + 1, points.data() + last);
        walk_.insert(walk_.end(), tail_.begin(), tail_.end());
        co_return true;
      }
      std::swap(head_, walk_);
    }
    head_.push_back(points[++first]);
  }
  head_.insert(head_.end(), tail_.begin() + 1, tail_.end());
  co_return co_await SmoothWalk(nullptr, head_);
}

// A short way onto a shortcut, or off it, mostly needs no bend, and one sweep then settles it.
bool Smoother::GoesStraight(std::span<const Point> walk) {
  const Stepper& stepper = setting_->stepper;
  if (walk.size() <= 2 || walk.size() > kMostTriedStraight || IsPricedNear(walk) ||
      !stepper.IsClear(walk.front(), walk.back()))
    return false;
  walk_.assign({walk.front(), walk.back()});
  return true;
}

Task<bool> Smoother::SmoothWalk(Collider* smaller, std::span<const Point> walk) {
  const Stepper& stepper = setting_->stepper;
  walk_.assign(1, walk.front());
  for (std::size_t first = 1, end = 0; first < walk.size(); first = end) {
    if (first > 1 && pacer_->budget().OutOfTime()) co_await pacer_->Pause();
    end = std::min(walk.size(), first + kWindow);
    while (smaller != nullptr && end < walk.size() && !stepper.collider.Fits(walk[end - 1])) ++end;
    const std::size_t settled = walk_.size() - std::min(walk_.size(), kCarried);
    window_.assign(walk_.begin() + static_cast<std::ptrdiff_t>(settled), walk_.end());
    window_.insert(window_.end(), walk.data() + first, walk.data() + end);
    walk_.resize(settled + 1);
    if (IsPricedNear(window_)) {
      if (smaller != nullptr && !WidenWindow(*smaller)) co_return false;
      co_await relaxer_.Relax(*pacer_, stepper, puller_, setting_->effort, window_);
      walk_.insert(walk_.end(), window_.begin() + 1, window_.end());
    } else if (smaller == nullptr) {
      puller_.Begin(stepper.collider, window_);
      while (!puller_.Continue(walk_)) {
        if (setting_->effort == Effort::kLeast) {
          walk_.insert(walk_.end(), window_.begin() + 1, window_.end());
          break;
        }
        if (pacer_->budget().OutOfTime()) co_await pacer_->Pause();
      }
    } else if (!puller_.Widen(*smaller, stepper.collider, window_, walk_)) {
      co_return false;
    }
  }
  co_return true;
}

bool Smoother::IsPricedNear(std::span<const Point> walk) const {
  const Stepper& stepper = setting_->stepper;
  return !stepper.terrain.is_plain() &&
         stepper.terrain.IsPricedIn(Grown(BoxOf(walk), stepper.collider.body().reach()));
}

// Widens only the stretches that this body cannot walk as they are, so that the rest keeps the
// bends that prices gave it.
bool Smoother::WidenWindow(Collider& smaller) {
  const Stepper& stepper = setting_->stepper;
  if (smaller.body().radius() == stepper.collider.body().radius()) return true;
  std::vector<Point> wide{window_[0]};
  for (std::size_t from = 0, to = 1; to < window_.size(); ++to) {
    if (to + 1 < window_.size() && !stepper.collider.Fits(window_[to])) continue;
    const std::span<const Point> stretch = std::span(window_).subspan(from, to - from + 1);
    from = to;
    if (stretch.size() == 2 && stepper.IsClear(stretch[0], stretch[1])) {
      wide.push_back(stretch[1]);
    } else if (!puller_.Widen(smaller, stepper.collider, stretch, wide)) {
      return false;
    }
  }
  std::swap(wide, window_);
  return stepper.terrain.Cost(window_) <= kMostWideningCost * stepper.terrain.Cost(wide);
}

// The search chose where to enter the target as seen from a portal or a waypoint. The smoothed path
// comes from another direction, so it may be able to enter sooner.
Task<bool> Smoother::AimEnd() {
  constexpr int kRounds = 3;
  constexpr std::size_t kBendsPulled = 5;
  for (int round = 0; round < kRounds && walk_.size() > 1; ++round) {
    std::vector<Point> other = ShorterEnd();
    if (other.empty()) other = WedgedEnd();
    if (other.empty()) break;
    // The bends before the last few stay as they are.
    const std::size_t kept =
        std::min(other.size(), walk_.size()) - std::min({other.size(), walk_.size(), kBendsPulled});
    const std::vector<Point> before = walk_;
    co_await SmoothWalk(nullptr, std::span(other).subspan(kept));
    Terrain& terrain = setting_->stepper.terrain;
    const bool saves = terrain.Cost(walk_) < terrain.Cost(std::span(before).subspan(kept));
    walk_.insert(walk_.begin(), other.data(), other.data() + kept);
    if (saves) continue;
    walk_ = before;
    break;
  }
  co_return true;
}

// Where an obstacle hides the nearest part of the target, the best end is where the target's rim
// meets that obstacle. Returns the walk extended to there, or nothing.
std::vector<Point> Smoother::WedgedEnd() const {
  const Stepper& stepper = setting_->stepper;
  const Point end = walk_.back();
  const Point bend = walk_[walk_.size() - 2];
  double least = Distance(bend, end) - stepper.collider.body().slack();
  if (least <= setting_->target->Gap(bend)) return {};
  setting_->target->FindPart(Around(end, std::min(least, stepper.collider.LeafAt(end).quad.half)),
                             part_);
  std::vector<Point> led_on;
  for (const Point anchor : part_.anchors) {
    if (Distance(bend, anchor) >= least || !stepper.IsClear(end, anchor)) continue;
    least = Distance(bend, anchor);
    led_on = walk_;
    led_on.push_back(anchor);
  }
  return led_on;
}

// The walk with the end that saves most; empty if none does.
std::vector<Point> Smoother::ShorterEnd() const {
  constexpr std::size_t kBendsTried = 8;
  const Stepper& stepper = setting_->stepper;
  const std::size_t first = walk_.size() - std::min(walk_.size(), kBendsTried);
  const Box box = BoxOf(std::span(walk_).subspan(first));
  setting_->target->FindRim(Grown(box, LongerSide(box)), part_);
  std::vector<Point> ends;
  std::vector<Point> best;
  double saved = stepper.collider.body().slack();
  for (std::size_t i = first; i + 1 < walk_.size(); ++i) {
    // The nearest place may be blocked, and yet the walk itself may enter the target before its
    // end.
    ends.clear();
    const Segment leg{walk_[i], walk_[i + 1]};
    if (setting_->target->Touches(leg.box())) {
      for (const Segment& segment : part_.rim.segments) Intersect(leg, segment, ends);
      for (const Arc& arc : part_.rim.arcs) Intersect(leg, arc, ends);
    }
    if (setting_->target->Holds(walk_[i])) ends.push_back(walk_[i]);
    setting_->target->ForEachFoot(part_, {walk_[i]}, [&ends](Point foot) { ends.push_back(foot); });
    const double rest = stepper.terrain.Cost(std::span(walk_).subspan(i));
    for (const Point end : ends) {
      const double saving = rest - stepper.terrain.Cost(walk_[i], end);
      if (saving <= saved || !stepper.IsClear(walk_[i], end) || !setting_->target->Holds(end))
        continue;
      saved = saving;
      best.assign(walk_.begin(), walk_.begin() + static_cast<std::ptrdiff_t>(i) + 1);
      if (end != walk_[i]) best.push_back(end);
    }
  }
  return best;
}

void Smoother::Measure(const Stepper& stepper, PathUpdate& update) {
  update.length = update.cost = 0;
  std::size_t next_link = 0;
  for (std::size_t i = 0; i + 1 < update.points.size(); ++i) {
    const Point from = update.points[i];
    const Point to = update.points[i + 1];
    if (next_link < update.links.size() && update.links[next_link] == i) {
      ++next_link;
      update.cost +=
          CheapestLink(stepper.collider, from, to) + stepper.terrain.TollsOnArrival(from, to);
    } else {
      update.length += Distance(from, to);
      update.cost += stepper.terrain.Charge(from, to);
    }
  }
}

}  // namespace tusk::internal
