#include "core/shortcut_use.h"

#include <algorithm>
#include <utility>

#include "core/prefetch.h"
#include "core/tiling.h"

namespace tusk::internal {
namespace {

// Later gates of a long path are reached by few who did not also pass these.
constexpr std::size_t kMaxNewRamps = 12;
// A ramp that passes over fewer gates saves less than it costs.
constexpr std::size_t kLeastGatesSpanned = 2;

// A ramp is ranked by the cost over the gates, so it must not be much dearer than that.
constexpr double kMaxRampStretch = 1.02;

// The index of the first point of the segment nearest to p, from `first` on.
std::size_t NearestSegment(std::span<const Point> path, std::size_t first, Point p) {
  std::size_t nearest = first;
  double least = kInfinity;
  for (std::size_t i = first; i + 1 < path.size(); ++i) {
    const double distance2 = Distance2ToSegment(p, path[i], path[i + 1]);
    if (distance2 < least) {
      least = distance2;
      nearest = i;
    }
  }
  return nearest;
}

}  // namespace

void ShortcutUse::Begin(const Query& query, Collider& collider) {
  End();
  source_ = query.shortcuts;
  collider_ = &collider;
  preference_ = query.options.shortcut_preference;
}

void ShortcutUse::HeadFor(Point goal, bool may_end_there) {
  const Quad& tile = Tiling(collider_->snapshot(), collider_->hull()).TileAt(goal).quad;
  const Digest key =
      MixPoint(Mix(collider_->hull().digest(), collider_->rules().digest()), tile.center);
  heading_ = {key, may_end_there ? MixPoint(key, goal) : 0};
  goal_ = goal;
  demand_ = source_->DemandFor(*heading_);
  dead_.clear();
  met_spoiled_ = false;
  if (has_ramps()) demand_.ramps->PrefetchSlots();
}

void ShortcutUse::End() {
  heading_.reset();
  demand_ = {};
}

std::optional<ShortcutUse::Jump> ShortcutUse::From(Point gate, double limit) {
  const Digest key = RampTable::KeyOf(gate);
  const RampTable::Entry* entry = has_ramps() ? demand_.ramps->Find(key) : nullptr;
  if (entry == nullptr || preference_ * entry->ramp.cost >= limit) return std::nullopt;
  Prefetch<4>(entry->ramp.shortcut.get());
  if (entry->ramp.shortcut->version > collider_->snapshot().version()) return std::nullopt;
  if (!StillHolds(entry->ramp, gate)) {
    // Or the traffic of a spoiled shortcut would move for good to a longer one nearby.
    preference_ = 1;
    met_spoiled_ = true;
  } else if (IsClear(*entry, gate)) {
    return Jump{entry, preference_ * entry->ramp.cost};
  }
  dead_.push_back(key);
  return std::nullopt;
}

// For a ramp that still holds, so that every search would find the same.
bool ShortcutUse::IsClear(const RampTable::Entry& entry, Point gate) const {
  if (entry.swept.load(std::memory_order_relaxed)) return true;
  const Shortcut& shortcut = *entry.ramp.shortcut;
  const std::size_t first = entry.ramp.first_bend;
  if (!collider_->IsClear(gate,
                          first < shortcut.bends.size() ? shortcut.bends[first] : shortcut.exit))
    return false;
  entry.swept.store(true, std::memory_order_relaxed);
  return true;
}

bool ShortcutUse::StillHolds(const Ramp& ramp, Point gate) const {
  const Shortcut& shortcut = *ramp.shortcut;
  const Snapshot& snapshot = collider_->snapshot();
  if (shortcut.version == snapshot.version()) return true;
  if (snapshot.OpenedSince(shortcut.version, shortcut.detours)) return false;
  Point last = gate;
  const auto is_touched = [&](Point next) {
    const Box swept = Grown(BoxOf(std::exchange(last, next), next), collider_->hull().reach());
    return snapshot.ChangedSince(shortcut.version, swept);
  };
  return std::none_of(shortcut.bends.begin() + ramp.first_bend, shortcut.bends.end(), is_touched) &&
         !is_touched(shortcut.exit);
}

void ShortcutUse::Take(const Jump& jump, Track& track) {
  const Ramp& ramp = jump.entry->ramp;
  const Shortcut& shortcut = *ramp.shortcut;
  const std::size_t first = track.points.size();
  track.points.insert(track.points.end(), shortcut.bends.begin() + ramp.first_bend,
                      shortcut.bends.end());
  track.points.push_back(shortcut.exit);
  track.discount += ramp.cost - jump.cost;
  if (track.gates_before_jump > 0) return;
  track.smooth_begin = first;
  track.smooth_end = track.points.size() - (to_point() ? 0 : 1);
  track.before_smooth = ramp.first_bend > 0 ? shortcut.bends[ramp.first_bend - 1] : shortcut.start;
  track.after_smooth = shortcut.end;
  track.gates_before_jump = track.gates.size();
  taken_ = jump.entry->gate;
}

Lesson ShortcutUse::LessonOf(const Track& track, std::span<const Point> path, double cost,
                             double least_factor) {
  Lesson lesson{.heading = heading_,
                .to_point = to_point(),
                .dead = std::move(dead_),
                .spoiled = met_spoiled_};
  if (track.gates_before_jump > 0) lesson.taken = taken_;
  if (demand_.is_popular && track.links.empty() && !track.gates.empty() && path.size() > 1 &&
      (!to_point() || path.back() == goal_)) {
    AddRamps(track, path, cost, least_factor, lesson);
  }
  return lesson;
}

// Smoothing has left the gates to one side, so each is joined to the bend after it.
void ShortcutUse::AddRamps(const Track& track, std::span<const Point> path, double cost,
                           double least_factor, Lesson& lesson) const {
  // A path that took a shortcut adds ramps only at the gates before that one's own.
  const std::size_t too_near = to_point() ? 0 : kLeastGatesSpanned;
  const std::size_t count = std::min(
      kMaxNewRamps, lesson.taken ? track.gates_before_jump - 1
                                 : track.gates.size() - std::min(track.gates.size(), too_near));
  if (count == 0) return;
  const Track::Gate exit = to_point() ? Track::Gate{goal_, goal_, track.cost} : track.gates.back();
  const std::size_t last_bend = to_point() ? path.size() - 2 : NearestSegment(path, 0, exit.at);
  if (!to_point() && last_bend > 0 && !collider_->IsClear(path[last_bend], exit.at)) return;

  const std::span<const Point> bends = path.subspan(1, last_bend);
  const auto bend_or_exit = [&](std::size_t i) { return i < bends.size() ? bends[i] : exit.at; };
  const Box detours = Grown(BoxOfEllipse(path.front(), path.back(), cost / least_factor),
                            collider_->hull().reach());
  const auto shortcut = std::make_shared<const Shortcut>(Shortcut{path.front(),
                                                                  path[last_bend + 1],
                                                                  exit.at,
                                                                  exit.tile,
                                                                  collider_->snapshot().version(),
                                                                  detours,
                                                                  {bends.begin(), bends.end()}});
  lesson.ramps.reserve(count);
  double left = 0;  // From the bend `next` to the exit.
  for (std::size_t i = 0; i < bends.size(); ++i) left += Distance(bends[i], bend_or_exit(i + 1));
  std::size_t next = 0;
  for (const Track::Gate& gate : std::span(track.gates).first(count)) {
    for (const std::size_t nearest = NearestSegment(path.first(last_bend + 2), next, gate.at);
         next < nearest; ++next)
      left -= Distance(bends[next], bend_or_exit(next + 1));
    // Beside a hairpin the nearest stretch of the path can be one that the gate has already passed.
    const double length = Distance(gate.at, bend_or_exit(next)) + left;
    if (length * least_factor > (exit.cost - gate.cost) * kMaxRampStretch) continue;
    lesson.ramps.push_back(
        {RampTable::KeyOf(gate.at),
         {shortcut, static_cast<std::uint32_t>(next), static_cast<float>(exit.cost - gate.cost)}});
  }
}

}  // namespace tusk::internal
