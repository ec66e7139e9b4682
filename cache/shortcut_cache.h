// Keeps the shortcuts that all searches share.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/brief_mutex.h"
#include "core/search/shortcuts.h"

namespace tusk::internal {

// Safe from any thread. Tiles are spread over shards, each with its own lock and its share of the
// memory. What it holds depends only on the updates and their order, as lockstep needs.
class ShortcutCache : public ShortcutSource {
 public:
  struct Stats {
    std::uint64_t hits = 0;  // Searches whose path took a shortcut.
    std::uint64_t misses = 0;
    std::size_t bytes = 0;
  };

  Demand DemandFor(DestinationKey destination) const override;
  void Learn(CacheUpdate& cache_update);

  void SetLimit(std::uint64_t bytes) { limit_.store(bytes, std::memory_order_relaxed); }
  void Clear();
  Stats stats() const;
  // The bends of each shortcut, for drawing.
  std::vector<std::vector<Point>> Sketch() const;

 private:
  static constexpr std::size_t kShards = 16;

  // A tile, or a point in it, that searches have been bound for.
  struct Destination {
    std::array<std::uint64_t, 3> asked{};  // When it last was, on `clock_`; the latest first.
    Hash last_point = 0;
    std::shared_ptr<EntryTable> entries;

    // With its slack in the map, and the same on every platform.
    std::size_t bytes() const { return 96 + (entries ? entries->bytes() : 0); }
    // Whether new entries are worth making.
    bool IsPopular(std::uint64_t now) const;
    void Forget(Hash portal);
    // Replaces the table by one with just the live entries, and room for `more`.
    void Repack(std::size_t more);
  };
  struct alignas(64) Shard {
    mutable BriefMutex mutex;
    absl::flat_hash_map<Hash, Destination> destinations;
    Stats stats;

    Destination& At(Hash key);
  };

  static void Evict(Shard& shard, std::size_t limit, std::uint64_t now);

  std::array<Shard, kShards> shards_;
  alignas(64) std::atomic<std::uint64_t> clock_{0};  // Counts updates.
  alignas(64) std::atomic<std::uint64_t> limit_{std::uint64_t{16} << 20U};
};

}  // namespace tusk::internal
