// Keeps the shortcuts that all searches share.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "core/shortcuts.h"

namespace tusk::internal {

// Safe from any thread. Headings are spread over shards, each with its own lock and its share of
// the memory. What it holds depends only on the lessons and their order, as lockstep needs.
class ShortcutCache : public ShortcutSource {
 public:
  struct Stats {
    std::uint64_t hits = 0;  // Searches whose path took a shortcut.
    std::uint64_t misses = 0;
    std::size_t bytes = 0;
  };

  Demand DemandFor(Digest heading) const override;
  std::optional<Ramp> Find(Digest heading, Digest gate) const override;
  void Learn(Lesson& lesson);

  void SetLimit(std::size_t bytes) { limit_.store(bytes, std::memory_order_relaxed); }
  void Clear();
  Stats stats() const;
  // The bends of each shortcut, for drawing.
  std::vector<std::vector<Point>> Sketch() const;

 private:
  static constexpr std::size_t kShards = 16;

  struct Entry {
    Ramp ramp;
    std::uint32_t uses = 0;
    std::uint32_t bytes = 0;  // Its own, and its shortcut's in full.
  };
  struct Heading {
    std::array<std::uint64_t, 3> asked{};  // When it last was, on `clock_`; the latest first.
    absl::flat_hash_map<Digest, Entry> entries;
  };
  struct alignas(64) Shard {
    mutable std::mutex mutex;
    absl::flat_hash_map<Digest, Heading> headings;
    Stats stats;
  };

  static void Erase(Shard& shard, Heading& heading, Digest gate);
  static void Evict(Shard& shard, std::size_t limit, std::uint64_t now);

  std::array<Shard, kShards> shards_;
  alignas(64) std::atomic<std::uint64_t> clock_{0};  // Counts lessons.
  alignas(64) std::atomic<std::size_t> limit_{std::size_t{16} << 20U};
};

}  // namespace tusk::internal
