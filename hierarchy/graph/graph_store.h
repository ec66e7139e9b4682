// The tile graphs of all bodies, under one memory limit.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "hierarchy/graph/tile_graph.h"

namespace tusk::internal {

// The first few discs each get a graph of their own. Later ones share: one graph serves the radii
// from each of 1, 1.25 and 1.5 times a power of two up to the next. Safe from any thread.
class GraphStore {
 public:
  // Sharing depends on what has been asked before, so lockstep must not allow it.
  std::shared_ptr<TileGraph> GraphFor(const BodyShape& body,
                                      const std::shared_ptr<const Snapshot>& snapshot,
                                      bool may_share);

  void SetLimit(std::size_t bytes);
  // Evicts if the graphs have outgrown the limit. Cheap otherwise.
  void Trim() {
    if (counters_.bytes.load(std::memory_order_relaxed) > limit_.load(std::memory_order_relaxed))
      Evict();
  }
  void Clear();

  const GraphCounters& counters() const { return counters_; }

 private:
  struct Entry {
    Hash key = 0;
    std::shared_ptr<TileGraph> graph;
    std::uint64_t last_use = 0;
  };

  Entry* Find(Hash key);
  void Evict();
  bool HasRoomForOwnGraph() const;

  GraphCounters counters_;
  std::atomic<std::size_t> limit_{std::size_t{768} << 20U};
  std::mutex evicting_;
  alignas(64) std::mutex mutex_;
  std::vector<Entry> entries_;
  std::shared_ptr<NewestSnapshot> newest_ = std::make_shared<NewestSnapshot>();
  std::uint64_t uses_ = 0;
};

}  // namespace tusk::internal
