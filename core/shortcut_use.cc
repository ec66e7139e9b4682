#include "core/shortcut_use.h"

#include <algorithm>
#include <utility>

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

void ShortcutUse::Begin(const Query& query, Collider& collider, Point goal) {
  End();
  source_ = query.shortcuts;
  collider_ = &collider;
  preference_ = query.options.shortcut_preference;
  const Quad& tile = Tiling(collider.snapshot(), collider.hull()).TileAt(goal).quad;
  heading_ = MixPoint(Mix(collider.hull().digest(), collider.rules().digest()), tile.center);
  demand_ = source_->DemandFor(heading_);
}

void ShortcutUse::End() {
  offered_.clear();
  dead_.clear();
}

std::optional<ShortcutUse::Jump> ShortcutUse::Look(NodeId node, Point gate) {
  const Digest key = MixPoint(0, gate);
  std::optional<Ramp> ramp = source_->Find(heading_, key);
  if (!ramp || ramp->shortcut->version > collider_->snapshot().version()) return std::nullopt;
  if (!StillHolds(*ramp, gate)) {
    dead_.push_back(key);
    return std::nullopt;
  }
  const Jump jump{ramp->shortcut.get(), preference_ * ramp->cost};
  offered_.push_back({node, key, *std::move(ramp)});
  return jump;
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

bool ShortcutUse::AppendJump(NodeId node, Point to, const std::function<bool(double)>& has_cost,
                             Track& track) {
  const auto jump = std::find_if(offered_.begin(), offered_.end(), [&](const Offered& offered) {
    return offered.node == node && offered.ramp.shortcut->exit == to &&
           has_cost(preference_ * offered.ramp.cost);
  });
  if (jump == offered_.end()) return false;
  const Shortcut& shortcut = *jump->ramp.shortcut;
  const std::size_t first = track.points.size();
  track.points.insert(track.points.end(), shortcut.bends.begin() + jump->ramp.first_bend,
                      shortcut.bends.end());
  if (track.gates_before_jump == 0) {
    track.smooth_begin = first;
    track.smooth_end = track.points.size();
    track.gates_before_jump = track.gates.size();
    taken_ = jump->gate;
  }
  track.points.push_back(to);
  track.discount += (1 - preference_) * jump->ramp.cost;
  return true;
}

Lesson ShortcutUse::LessonOf(const Track& track, std::span<const Point> path, double cost,
                             double least_factor) {
  Lesson lesson{.heading = heading_, .dead = std::move(dead_)};
  if (track.gates_before_jump > 0) lesson.taken = taken_;
  if (demand_.is_popular && track.links.empty() &&
      track.gates.size() > (lesson.taken ? 1 : kLeastGatesSpanned)) {
    AddRamps(track, path, cost, least_factor, lesson);
  }
  return lesson;
}

// Smoothing has left the gates to one side, so each is joined to the path by a sweep.
void ShortcutUse::AddRamps(const Track& track, std::span<const Point> path, double cost,
                           double least_factor, Lesson& lesson) const {
  // A path that took a shortcut adds ramps only at the gates before that one's own.
  const std::size_t exit_index = track.gates.size() - 1;
  const std::size_t count =
      std::min(kMaxNewRamps,
               lesson.taken ? track.gates_before_jump - 1 : exit_index + 1 - kLeastGatesSpanned);
  if (count == 0 || count > exit_index) return;
  const Track::Gate& exit = track.gates[exit_index];
  const std::size_t last_bend = NearestSegment(path, 0, exit.at);
  if (last_bend > 0 && !collider_->IsClear(path[last_bend], exit.at)) return;

  const std::span<const Point> bends = path.subspan(1, last_bend);
  const Box detours = Grown(BoxOfEllipse(path.front(), path.back(), cost / least_factor),
                            collider_->hull().reach());
  const auto shortcut = std::make_shared<const Shortcut>(Shortcut{
      {bends.begin(), bends.end()}, exit.at, exit.tile, collider_->snapshot().version(), detours});
  lesson.ramps.reserve(count);
  std::size_t segment = 0;
  for (const Track::Gate& gate : std::span(track.gates).first(count)) {
    segment = NearestSegment(path.first(last_bend + 2), segment, gate.at);
    const Point next = segment < last_bend ? bends[segment] : exit.at;
    double length = Distance(gate.at, next);
    for (std::size_t i = segment; i < last_bend; ++i)
      length += Distance(bends[i], i + 1 < last_bend ? bends[i + 1] : exit.at);
    // Beside a hairpin the nearest stretch of the path can be one that the gate has already passed.
    if (length * least_factor > (exit.cost - gate.cost) * kMaxRampStretch ||
        !collider_->IsClear(gate.at, next))
      continue;
    lesson.ramps.push_back({MixPoint(0, gate.at),
                            {shortcut, static_cast<std::uint32_t>(segment),
                             static_cast<float>(exit.cost - gate.cost)}});
  }
}

}  // namespace tusk::internal
