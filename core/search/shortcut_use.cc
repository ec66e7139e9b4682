#include "core/search/shortcut_use.h"

#include <algorithm>
#include <utility>

#include "core/base/prefetch.h"
#include "core/collision/tiling.h"
#include "core/world/sheets.h"

namespace tusk::internal {
namespace {

// Later portals of a long path are reached by few who did not also pass these.
constexpr std::size_t kMaxNewEntries = 12;
// An entry that passes over fewer portals saves less than it costs.
constexpr std::size_t kLeastPortalsSpanned = 2;

// An entry is ranked by the cost over the portals, so it must not be much costlier than that.
constexpr double kMaxEntryStretch = 1.02;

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
  const Quad& tile = Tiling(collider_->snapshot(), collider_->body()).TileAt(goal).quad;
  Hash key = MixPoint(Mix(collider_->body().hash(), collider_->rules().hash()), tile.center);
  if (const Sheets* sheets = collider_->snapshot().sheets()) key = Mix(key, sheets->lineage());
  destination_ = {key, may_end_there ? MixPoint(key, goal) : 0};
  goal_ = goal;
  demand_ = source_->DemandFor(*destination_);
  dead_.clear();
  if (has_entries()) demand_.entries->PrefetchSlots();
}

void ShortcutUse::End() {
  destination_.reset();
  demand_ = {};
}

std::optional<ShortcutUse::Jump> ShortcutUse::From(Point portal, double limit) {
  const Hash key = EntryTable::KeyOf(portal);
  const EntryTable::Row* row = has_entries() ? demand_.entries->Find(key) : nullptr;
  if (row == nullptr || preference_ * row->entry.cost >= limit) return std::nullopt;
  Prefetch<4>(row->entry.shortcut.get());
  if (row->entry.shortcut->version > collider_->snapshot().version()) return std::nullopt;
  if (!StillHolds(row->entry, portal)) {
    // Without the preference this search finds the best way again. With it, all who used the
    // spoiled shortcut would move for good to a longer one nearby.
    preference_ = 1;
  } else if (IsClear(*row, portal)) {
    return Jump{row, preference_ * row->entry.cost};
  }
  dead_.push_back(key);
  return std::nullopt;
}

// The entry must still hold, so that the sweep has the same result for every search.
bool ShortcutUse::IsClear(const EntryTable::Row& row, Point portal) const {
  if (row.swept.load(std::memory_order_relaxed)) return true;
  const Shortcut& shortcut = *row.entry.shortcut;
  const std::size_t first = row.entry.first_bend;
  if (!collider_->IsClear(portal,
                          first < shortcut.bends.size() ? shortcut.bends[first] : shortcut.exit))
    return false;
  row.swept.store(true, std::memory_order_relaxed);
  return true;
}

bool ShortcutUse::StillHolds(const ShortcutEntry& entry, Point portal) const {
  const Shortcut& shortcut = *entry.shortcut;
  const Snapshot& snapshot = collider_->snapshot();
  if (shortcut.version == snapshot.version()) return true;
  if (snapshot.OpenedSince(shortcut.version, shortcut.detours) ||
      snapshot.RepricedSince(shortcut.version, shortcut.detours, &collider_->rules()))
    return false;
  Point last = portal;
  const auto is_touched = [&](Point next) {
    const Box swept = Grown(BoxOf(std::exchange(last, next), next), collider_->body().reach());
    return snapshot.ChangedSince(shortcut.version, swept);
  };
  return std::none_of(shortcut.bends.begin() + entry.first_bend, shortcut.bends.end(),
                      is_touched) &&
         !is_touched(shortcut.exit);
}

void ShortcutUse::Take(const Jump& jump, RawPath& raw_path) {
  const ShortcutEntry& entry = jump.row->entry;
  const Shortcut& shortcut = *entry.shortcut;
  const std::size_t first = raw_path.points.size();
  raw_path.points.insert(raw_path.points.end(), shortcut.bends.begin() + entry.first_bend,
                         shortcut.bends.end());
  raw_path.points.push_back(shortcut.exit);
  raw_path.discount += entry.cost - jump.cost;
  if (raw_path.portals_before_jump > 0) return;
  raw_path.smooth_begin = first;
  raw_path.smooth_end = raw_path.points.size() - (to_point() ? 0 : 1);
  raw_path.before_smooth =
      entry.first_bend > 0 ? shortcut.bends[entry.first_bend - 1] : shortcut.start;
  raw_path.after_smooth = shortcut.end;
  raw_path.portals_before_jump = raw_path.portals.size();
  taken_ = jump.row->portal;
}

CacheUpdate ShortcutUse::UpdateFor(const RawPath& raw_path, std::span<const Point> path,
                                   double cost, double least_factor) {
  CacheUpdate cache_update{
      .destination = destination_, .to_point = to_point(), .dead = std::move(dead_)};
  if (raw_path.portals_before_jump > 0) cache_update.taken = taken_;
  if (demand_.is_popular && raw_path.links.empty() && !raw_path.portals.empty() &&
      path.size() > 1 && (!to_point() || path.back() == goal_)) {
    AddEntries(raw_path, path, cost, least_factor, cache_update);
  }
  return cache_update;
}

// The smoothed path no longer passes through the portals, so each is joined to the bend after it.
void ShortcutUse::AddEntries(const RawPath& raw_path, std::span<const Point> path, double cost,
                             double least_factor, CacheUpdate& cache_update) const {
  // A path that took a shortcut adds entries only at the portals before that one's own.
  const std::size_t too_near = to_point() ? 0 : kLeastPortalsSpanned;
  const std::size_t count = std::min(
      kMaxNewEntries, cache_update.taken
                          ? raw_path.portals_before_jump - 1
                          : raw_path.portals.size() - std::min(raw_path.portals.size(), too_near));
  if (count == 0) return;
  const RawPath::Portal exit =
      to_point() ? RawPath::Portal{goal_, goal_, raw_path.cost} : raw_path.portals.back();
  const std::size_t last_bend = to_point() ? path.size() - 2 : NearestSegment(path, 0, exit.at);
  if (!to_point() && last_bend > 0 && !collider_->IsClear(path[last_bend], exit.at)) return;

  const std::span<const Point> bends = path.subspan(1, last_bend);
  const auto bend_or_exit = [&](std::size_t i) { return i < bends.size() ? bends[i] : exit.at; };
  const Box detours = Grown(BoxOfEllipse(path.front(), path.back(), cost / least_factor),
                            collider_->body().reach());
  const auto shortcut = std::make_shared<const Shortcut>(Shortcut{path.front(),
                                                                  path[last_bend + 1],
                                                                  exit.at,
                                                                  exit.tile,
                                                                  collider_->snapshot().version(),
                                                                  detours,
                                                                  {bends.begin(), bends.end()}});
  cache_update.entries.reserve(count);
  double left = 0;  // From the bend `next` to the exit.
  for (std::size_t i = 0; i < bends.size(); ++i) left += Distance(bends[i], bend_or_exit(i + 1));
  std::size_t next = 0;
  for (const RawPath::Portal& portal : std::span(raw_path.portals).first(count)) {
    for (const std::size_t nearest = NearestSegment(path.first(last_bend + 2), next, portal.at);
         next < nearest; ++next)
      left -= Distance(bends[next], bend_or_exit(next + 1));
    // Beside a hairpin the nearest stretch of the path can be one that the portal has already
    // passed.
    const double length = Distance(portal.at, bend_or_exit(next)) + left;
    if (length * least_factor > (exit.cost - portal.cost) * kMaxEntryStretch) continue;
    cache_update.entries.push_back({EntryTable::KeyOf(portal.at),
                                    {shortcut, static_cast<std::uint32_t>(next),
                                     static_cast<float>(exit.cost - portal.cost)}});
  }
}

}  // namespace tusk::internal
