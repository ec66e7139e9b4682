// One search's dealings with the shortcut cache.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/search/query.h"
#include "core/search/raw_path.h"
#include "core/search/shortcuts.h"

namespace tusk::internal {

class ShortcutUse {
 public:
  // A search may step from the portal to the shortcut's exit at this cost.
  struct Jump {
    const EntryTable::Row* row = nullptr;
    double cost = 0;

    const Shortcut& shortcut() const { return *row->entry.shortcut; }
  };

  // The query must have a source of shortcuts. It and the collider must outlive the search.
  void Begin(const Query& query, Collider& collider);
  // Before each search. `may_end_there` if the target is exactly `goal`, and the search can end
  // with a jump to it.
  void HeadFor(Point goal, bool may_end_there);
  // Lets go of the shortcuts that it has seen.
  void End();

  bool has_entries() const { return demand_.entries != nullptr; }
  // Whether the shortcuts end on the goal, rather than at a portal of its tile.
  bool to_point() const { return demand_.to_point; }
  // Nothing unless there is an entry that is still good, and costs under `limit`. It lasts until
  // the next HeadFor.
  std::optional<Jump> From(Point portal, double limit = kInfinity);
  // Appends a jump's bends and exit.
  void Take(const Jump& jump, RawPath& raw_path);

  // `path` is what the raw path was smoothed to. `least_factor` is that of the Terrain.
  CacheUpdate UpdateFor(const RawPath& raw_path, std::span<const Point> path, double cost,
                        double least_factor);

 private:
  bool StillHolds(const ShortcutEntry& entry, Point portal) const;
  bool IsClear(const EntryTable::Row& row, Point portal) const;
  void AddEntries(const RawPath& raw_path, std::span<const Point> path, double cost,
                  double least_factor, CacheUpdate& cache_update) const;

  const ShortcutSource* source_ = nullptr;
  Collider* collider_ = nullptr;
  double preference_ = 1;
  std::optional<DestinationKey> destination_;
  Point goal_;
  ShortcutSource::Demand demand_;
  std::vector<Hash> dead_;
  Hash taken_ = 0;  // The portal of the first jump that was traced.
};

}  // namespace tusk::internal
