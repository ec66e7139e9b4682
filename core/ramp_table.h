// The ways onto shortcuts toward one place, by the gate that each starts at.
#pragma once

#include <absl/container/inlined_vector.h>

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/digest.h"
#include "core/prefetch.h"
#include "core/quadtree.h"

namespace tusk::internal {

// The bends of a smoothed path, up to where it was bound. Immutable.
struct Shortcut {
  Point start;  // The points before and after the bends on that path.
  Point end;
  Point exit;       // After the last bend: the gate into the goal's tile, or the goal itself.
  Point exit_tile;  // The centre of the tile that is left by that gate.
  Version version = 0;
  Box detours;  // A way that opens outside this box cannot make any part of it a detour.
  absl::InlinedVector<Point, 8> bends;
};

// A way from one gate onto a shortcut.
struct Ramp {
  std::shared_ptr<const Shortcut> shortcut;
  std::uint32_t first_bend = 0;
  float cost = 0;  // To the exit, over the gates, so that it compares with a search's other steps.
};

// A search asks at every gate, so Find takes no lock: entries are only ever added or marked dead,
// and a full table is replaced, not grown. All other calls belong to one thread at a time.
class RampTable {
 public:
  static constexpr std::uint32_t kMostEntries = 1U << 24U;

  struct Entry {
    Digest gate = 0;
    std::atomic<bool> dead{false};
    // Most ramps are never taken, so the step from the gate is swept by the first search to try it.
    mutable std::atomic<bool> swept{false};
    std::uint32_t uses = 0;
    Ramp ramp;
  };

  explicit RampTable(std::size_t capacity)
      : slots_(std::bit_ceil(capacity + capacity / 2 + 1)), entries_(capacity) {}

  static Digest KeyOf(Point gate) { return MixPoint(0, gate); }

  void PrefetchSlots() const { Prefetch<8>(slots_.data()); }

  const Entry* Find(Digest gate) const {
    for (std::size_t i = Home(gate);; i = Next(i)) {
      const std::uint32_t slot = slots_[i].load(std::memory_order_acquire);
      if (slot == kVacant) return nullptr;
      if ((slot & ~kIndexBits) != HintOf(gate)) continue;
      const Entry& entry = entries_[slot & kIndexBits];
      if (entry.gate == gate && !entry.dead.load(std::memory_order_relaxed)) return &entry;
    }
  }
  Entry* Find(Digest gate) { return const_cast<Entry*>(std::as_const(*this).Find(gate)); }

  bool HasRoomFor(std::size_t count) const { return filled_ + count <= entries_.size(); }
  // There must be room, and no live entry for the gate.
  Entry& Add(Digest gate, Ramp ramp) {
    std::size_t i = Home(gate);
    while (slots_[i].load(std::memory_order_relaxed) != kVacant) i = Next(i);
    // Ramps share their shortcuts, so this errs on the high side.
    shortcut_bytes_ += sizeof(Shortcut) + ramp.shortcut->bends.size() * sizeof(Point);
    Entry& entry = entries_[filled_];
    entry.gate = gate;
    entry.ramp = std::move(ramp);
    slots_[i].store(HintOf(gate) | filled_++, std::memory_order_release);
    return entry;
  }

  template <class Visit>
  void ForEachLive(const Visit& visit) {
    for (Entry& entry : entries_) {
      if (entry.ramp.shortcut && !entry.dead) visit(entry);
    }
  }

  // Dead entries count until the table is replaced.
  std::size_t bytes() const {
    return sizeof(RampTable) + slots_.size() * sizeof(slots_[0]) + entries_.size() * sizeof(Entry) +
           shortcut_bytes_;
  }

 private:
  // A slot holds an entry's index, and above that a few bits of its gate. Most gates have no ramp,
  // and finding that out reads no entry.
  static constexpr std::uint32_t kIndexBits = kMostEntries - 1;
  static constexpr std::uint32_t kVacant = 0;

  static std::uint32_t HintOf(Digest gate) {
    return (static_cast<std::uint32_t>(gate >> 32U) & ~kIndexBits) | kMostEntries;
  }
  std::size_t Home(Digest gate) const { return gate & (slots_.size() - 1); }
  std::size_t Next(std::size_t i) const { return (i + 1) & (slots_.size() - 1); }

  std::vector<std::atomic<std::uint32_t>> slots_;
  std::vector<Entry> entries_;
  std::uint32_t filled_ = 0;
  std::size_t shortcut_bytes_ = 0;
};

}  // namespace tusk::internal
