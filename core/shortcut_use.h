// One search's dealings with the shortcut cache.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/astar.h"
#include "core/collider.h"
#include "core/query.h"
#include "core/shortcuts.h"
#include "core/track.h"

namespace tusk::internal {

class ShortcutUse {
 public:
  // A search may step from the gate to the shortcut's exit at this cost.
  struct Jump {
    const Shortcut* shortcut = nullptr;
    double cost = 0;
  };

  // The query must have a source of shortcuts. It and the collider must outlive the search.
  void Begin(const Query& query, Collider& collider, Point goal);
  // Lets go of the shortcuts that it has seen.
  void End();

  // Nothing unless there is a ramp that is still good. `node` is the search's name for the gate.
  std::optional<Jump> From(NodeId node, const Point& gate) {
    return demand_.has_ramps ? Look(node, gate) : std::nullopt;
  }
  // If a step that the search took was a jump from `node`, appends its bends and exit.
  // An ordinary step may join the same two gates, so `has_cost` says if it cost what a jump would.
  bool AppendJump(NodeId node, Point to, const std::function<bool(double)>& has_cost, Track& track);
  bool has_offered() const { return !offered_.empty(); }
  // Before a search starts again with new names for its gates.
  void Restart() { offered_.clear(); }

  // `path` is what the track was smoothed to. `least_factor` is that of the Terrain.
  Lesson LessonOf(const Track& track, std::span<const Point> path, double cost,
                  double least_factor);

 private:
  struct Offered {
    NodeId node;
    Digest gate;
    Ramp ramp;
  };

  std::optional<Jump> Look(NodeId node, Point gate);
  bool StillHolds(const Ramp& ramp, Point gate) const;
  void AddRamps(const Track& track, std::span<const Point> path, double cost, double least_factor,
                Lesson& lesson) const;

  const ShortcutSource* source_ = nullptr;
  Collider* collider_ = nullptr;
  double preference_ = 1;
  Digest heading_ = 0;
  ShortcutSource::Demand demand_;
  std::vector<Offered> offered_;
  std::vector<Digest> dead_;
  Digest taken_ = 0;  // The gate of the first jump that was traced.
};

}  // namespace tusk::internal
