// Stretches of smoothed paths that later searches may take as single steps.
#pragma once

#include <absl/container/inlined_vector.h>

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/base/prefetch.h"
#include "core/world/quadtree.h"

namespace tusk::internal {

// The bends of a smoothed path, up to where it was bound. Immutable.
struct Shortcut {
  Point start;  // The points before and after the bends on that path.
  Point end;
  Point exit;       // After the last bend: the portal into the goal's tile, or the goal itself.
  Point exit_tile;  // The centre of the tile that is left by that portal.
  Version version = 0;
  Box detours;  // A way that opens outside this box cannot make any part of it a detour.
  absl::InlinedVector<Point, 8> bends;
};

// A shortcut entry: a way from one portal onto a shortcut.
struct ShortcutEntry {
  std::shared_ptr<const Shortcut> shortcut;
  std::uint32_t first_bend = 0;
  float cost = 0;  // To the exit, as the search over portals would count it.
};

// The entries toward one destination, by portal. A search asks at every portal, so Find takes no
// lock: rows are only ever added or marked dead, and a full table is replaced, not grown. All other
// calls belong to one thread at a time.
class EntryTable {
 public:
  static constexpr std::uint32_t kMostRows = 1U << 24U;
  // Sizes decide what is evicted, so they are those of a 64-bit build on every platform.
  static constexpr std::size_t kRowBytes = 40;
  static constexpr std::size_t kShortcutBytes = 240;
  static constexpr std::size_t kTableBytes = 64;

  struct Row {
    Hash portal = 0;
    std::atomic<bool> dead{false};
    // Most entries are never taken, so the step from the portal is swept by the first search to try
    // it.
    mutable std::atomic<bool> swept{false};
    std::uint32_t uses = 0;
    ShortcutEntry entry;
  };

  explicit EntryTable(std::size_t capacity)
      : slots_(std::bit_ceil(capacity + capacity / 2 + 1)), rows_(capacity) {}

  static Hash KeyOf(Point portal) { return MixPoint(0, portal); }

  void PrefetchSlots() const { Prefetch<8>(slots_.data()); }

  const Row* Find(Hash portal) const {
    for (std::size_t i = Home(portal);; i = Next(i)) {
      const std::uint32_t slot = slots_[i].load(std::memory_order_acquire);
      if (slot == kVacant) return nullptr;
      if ((slot & ~kIndexBits) != HintOf(portal)) continue;
      const Row& row = rows_[slot & kIndexBits];
      if (row.portal == portal && !row.dead.load(std::memory_order_relaxed)) return &row;
    }
  }
  Row* Find(Hash portal) { return const_cast<Row*>(std::as_const(*this).Find(portal)); }

  bool HasRoomFor(std::size_t count) const { return filled_ + count <= rows_.size(); }
  // There must be room, and no live row for the portal.
  Row& Add(Hash portal, ShortcutEntry entry) {
    std::size_t i = Home(portal);
    while (slots_[i].load(std::memory_order_relaxed) != kVacant) i = Next(i);
    // Entries share their shortcuts, so this errs on the high side.
    shortcut_bytes_ += kShortcutBytes + entry.shortcut->bends.size() * sizeof(Point);
    Row& row = rows_[filled_];
    row.portal = portal;
    row.entry = std::move(entry);
    slots_[i].store(HintOf(portal) | filled_++, std::memory_order_release);
    return row;
  }

  template <class Visit>
  void ForEachLive(const Visit& visit) {
    for (Row& row : rows_) {
      if (row.entry.shortcut && !row.dead) visit(row);
    }
  }

  // Dead entries count until the table is replaced.
  std::size_t bytes() const {
    return kTableBytes + slots_.size() * sizeof(std::uint32_t) + rows_.size() * kRowBytes +
           shortcut_bytes_;
  }

 private:
  // A slot holds an row's index, and above that a few bits of its portal. Most portals have no
  // entry, and finding that out reads no row.
  static constexpr std::uint32_t kIndexBits = kMostRows - 1;
  static constexpr std::uint32_t kVacant = 0;

  static std::uint32_t HintOf(Hash portal) {
    return (static_cast<std::uint32_t>(portal >> 32U) & ~kIndexBits) | kMostRows;
  }
  std::size_t Home(Hash portal) const { return portal & (slots_.size() - 1); }
  std::size_t Next(std::size_t i) const { return (i + 1) & (slots_.size() - 1); }

  std::vector<std::atomic<std::uint32_t>> slots_;
  std::vector<Row> rows_;
  std::uint32_t filled_ = 0;
  std::size_t shortcut_bytes_ = 0;
};

// What entries are filed under: a body, its rules, and where it is bound.
struct DestinationKey {
  Hash tile = 0;
  Hash point = 0;  // The same with the exact goal; zero unless that is one point.
};

// Safe from any thread.
class ShortcutSource {
 public:
  struct Demand {
    std::shared_ptr<const EntryTable> entries;  // Null if there are none.
    bool is_popular = false;  // Asked for often enough, lately, to repay new entries.
    bool to_point = false;    // The exact goal recurs, so it has entries of its own that end there.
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
  std::vector<NewEntry> entries{};
};

}  // namespace tusk::internal
