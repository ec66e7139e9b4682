#include "core/smoother.h"

#include <algorithm>

#include "core/links.h"
#include "core/margin.h"
#include "core/relax.h"

namespace tusk::internal {
namespace {

// How many of a shortcut's bends, at either end, are smoothed again with the walk that meets it.
constexpr std::size_t kOverlap = 1;

}  // namespace

bool Smoother::Smooth(const Setting& setting, const Track& track, PathUpdate& update) {
  update.points.clear();
  update.links.clear();
  std::size_t first = 0;
  for (std::size_t link = 0; link <= track.links.size(); ++link) {
    const bool is_last = link == track.links.size();
    const std::size_t end = is_last ? track.points.size() : track.links[link] + 1;
    if (track.links.empty() && track.smooth_end > track.smooth_begin + 2 * kOverlap) {
      SmoothEnds(setting, track);
    } else if (!SmoothWalk(setting, setting.smaller,
                           std::span(track.points).subspan(first, end - first))) {
      return false;
    }
    if (is_last && setting.target != nullptr) AimEnd(setting);
    if (setting.margin > 0) KeepMargin(setting.stepper, setting.margin, walk_);
    update.points.insert(update.points.end(), walk_.begin(), walk_.end());
    if (!is_last) update.links.push_back(update.points.size() - 1);
    first = end;
  }
  Measure(setting.stepper, update);
  return true;
}

// The middle came from a shortcut, and is left as it is.
void Smoother::SmoothEnds(const Setting& setting, const Track& track) {
  const std::span<const Point> points = track.points;
  const std::size_t head_end = track.smooth_begin + kOverlap;
  const std::size_t tail_begin = track.smooth_end - 1 - kOverlap;
  SmoothWalk(setting, nullptr, points.subspan(tail_begin));
  std::swap(tail_, walk_);
  SmoothWalk(setting, nullptr, points.first(head_end + 1));
  walk_.pop_back();
  const std::span<const Point> middle = points.subspan(head_end, tail_begin - head_end);
  walk_.insert(walk_.end(), middle.begin(), middle.end());
  walk_.insert(walk_.end(), tail_.begin(), tail_.end());
}

bool Smoother::SmoothWalk(const Setting& setting, Collider* smaller, std::span<const Point> walk) {
  if (!setting.stepper.terrain.uniform()) {
    walk_.assign(walk.begin(), walk.end());
    Relax(setting.stepper, tightener_, walk_);
    return true;
  }
  walk_.assign(1, walk.front());
  if (smaller != nullptr) return tightener_.Widen(*smaller, setting.stepper.collider, walk, walk_);
  tightener_.Tighten(setting.stepper.collider, walk, walk_);
  return true;
}

// The search chose the end as seen from a gate or a waypoint. The smoothed walk comes from another
// direction, so it may get into the target sooner.
void Smoother::AimEnd(const Setting& setting) {
  constexpr int kRounds = 3;
  constexpr std::size_t kBendsTried = 8;
  const Stepper& stepper = setting.stepper;
  Target::Part part;
  for (int round = 0; round < kRounds && walk_.size() > 1; ++round) {
    const std::size_t first = walk_.size() - std::min(walk_.size(), kBendsTried);
    Box box = kEmptyBox;
    for (std::size_t i = first; i < walk_.size(); ++i) box = Union(box, walk_[i]);
    setting.target->FindRim(Grown(box, LongerSide(box)), part);
    std::vector<Point> best;
    double saved = stepper.collider.hull().slack();
    for (std::size_t i = first; i + 1 < walk_.size(); ++i) {
      const std::optional<Point> end = setting.target->Approach(part, walk_[i]);
      const double saving =
          end ? stepper.terrain.Cost(std::span(walk_).subspan(i)) - stepper.Cost(walk_[i], *end)
              : 0;
      if (saving <= saved) continue;
      saved = saving;
      best.assign(walk_.begin(), walk_.begin() + static_cast<std::ptrdiff_t>(i) + 1);
      if (*end != walk_[i]) best.push_back(*end);
    }
    if (best.empty()) return;
    SmoothWalk(setting, nullptr, best);
  }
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
