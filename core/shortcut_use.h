// One search's dealings with the shortcut cache.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/collider.h"
#include "core/query.h"
#include "core/shortcuts.h"
#include "core/track.h"

namespace tusk::internal {

class ShortcutUse {
 public:
  // A search may step from the gate to the shortcut's exit at this cost.
  struct Jump {
    const RampTable::Entry* entry = nullptr;
    double cost = 0;

    const Shortcut& shortcut() const { return *entry->ramp.shortcut; }
  };

  // The query must have a source of shortcuts. It and the collider must outlive the search.
  void Begin(const Query& query, Collider& collider);
  // Before each search. If that can end with a jump, and must end on `goal`, then `may_end_there`.
  void HeadFor(Point goal, bool may_end_there);
  // Lets go of the shortcuts that it has seen.
  void End();

  bool has_ramps() const { return demand_.ramps != nullptr; }
  // Whether the shortcuts end on the goal, rather than at a gate of its tile.
  bool to_point() const { return demand_.to_point; }
  // Nothing unless there is a ramp that is still good, and costs under `limit`. It lasts until the
  // next HeadFor.
  std::optional<Jump> From(Point gate, double limit = kInfinity);
  // Appends a jump's bends and exit.
  void Take(const Jump& jump, Track& track);

  // `path` is what the track was smoothed to. `least_factor` is that of the Terrain.
  Lesson LessonOf(const Track& track, std::span<const Point> path, double cost,
                  double least_factor);

 private:
  bool StillHolds(const Ramp& ramp, Point gate) const;
  bool IsClear(const RampTable::Entry& entry, Point gate) const;
  void AddRamps(const Track& track, std::span<const Point> path, double cost, double least_factor,
                Lesson& lesson) const;

  const ShortcutSource* source_ = nullptr;
  Collider* collider_ = nullptr;
  double preference_ = 1;
  std::optional<Heading> heading_;
  Point goal_;
  ShortcutSource::Demand demand_;
  std::vector<Digest> dead_;
  bool met_spoiled_ = false;
  Digest taken_ = 0;  // The gate of the first jump that was traced.
};

}  // namespace tusk::internal
