// Stretches of smoothed paths that later searches may take as single steps.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/hash.h"
#include "core/search/shortcut_entries.h"

namespace tusk::internal {

// What entries are filed under: a body, its rules, and where it is bound.
struct DestinationKey {
  Hash tile = 0;
  Hash point = 0;  // Of the same with the very goal; zero unless that is one point.
};

// Safe from any thread.
class ShortcutSource {
 public:
  struct Demand {
    std::shared_ptr<const EntryTable> entries;  // Null if there are none.
    bool is_popular = false;  // Asked for often enough, lately, to repay new entries.
    bool to_point = false;    // The very goal recurs, so it has entries of its own that end there.
  };

  virtual ~ShortcutSource() = default;
  virtual Demand DemandFor(DestinationKey destination) const = 0;
};

// What one search has for the cache. It is kept apart so that lockstep can apply it in order.
struct CacheUpdate {
  struct NewEntry {
    Hash portal = 0;
    ShortcutEntry entry;
  };

  std::optional<DestinationKey> destination{};  // Nothing if the search had no use for shortcuts.
  bool to_point = false;                        // As in the search's Demand.
  std::optional<Hash> taken{};                  // The portal of the entry that its path took.
  std::vector<Hash> dead{};  // The portals of entries that are blocked or out of date.
  bool spoiled = false;      // Some of those are out of date.
  std::vector<NewEntry> entries{};
};

}  // namespace tusk::internal
