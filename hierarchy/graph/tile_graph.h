// The tile costs that have been built for one body, under any rules, shared by all searches.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/geometry/body_shape.h"
#include "core/world/snapshot.h"
#include "hierarchy/graph/epochs.h"
#include "hierarchy/graph/newest_snapshot.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// Totals over all the graphs of one planner.
struct GraphCounters {
  std::atomic<std::uint64_t> tiles{0};
  std::atomic<std::uint64_t> clusters{0};
  std::atomic<std::uint64_t> evictions{0};
  std::atomic<std::size_t> bytes{0};
};

// Every call is safe from any thread. Costs are read without a lock, between Enter and Leave.
class TileGraph {
 public:
  using Epoch = Epochs<TileCosts>::Id;

  // `widest` is that of SharedRadius.
  TileGraph(BodyShape body, double widest, const std::shared_ptr<const Snapshot>& snapshot,
            std::shared_ptr<NewestSnapshot> newest, GraphCounters& counters);
  TileGraph(const TileGraph&) = delete;
  TileGraph& operator=(const TileGraph&) = delete;
  ~TileGraph();

  const BodyShape& body() const { return body_; }
  double widest() const { return widest_; }
  GraphCounters& counters() const { return counters_; }

  // If the snapshot is newer than any before, drops the costs that its edits touch.
  Epoch Enter(const std::shared_ptr<const Snapshot>& snapshot);
  void Leave(Epoch epoch);
  // No older than any that it has been entered with, or offered.
  std::shared_ptr<const Snapshot> latest() const { return newest_->Get(); }
  void Offer(std::shared_ptr<const Snapshot> snapshot) { newest_->Offer(std::move(snapshot)); }

  Slot& SlotOf(const Quad& quad) {
    Slot* slot = root_;
    while (slot->quad.depth < quad.depth) {
      const unsigned quarter = slot->quad.QuarterOf(quad.center);
      Slot* child = slot->children[quarter].load(std::memory_order_acquire);
      slot = child != nullptr ? child : &AddSlot(*slot, quarter);
    }
    return *slot;
  }

  // Whether costs that were built after `version` would have been the same then.
  bool HeldAt(const TileCosts& tile, Version version) const;
  // Takes the costs and returns them, or returns equal ones that were there first. If edits have
  // overtaken them, leaves them with the caller and returns null.
  const TileCosts* Publish(std::unique_ptr<TileCosts>& tile, const Rules& rules,
                           SharedRadius radius);
  // Does nothing if another thread has attached its own first.
  void Attach(const TileCosts& tile, RegionBoundary boundary);
  // A cluster's costs from before an edit, which still serve if its inputs come out the same. Or a
  // tile's from before a repricing, whose sites and steps still serve in `version`.
  std::optional<TileCostsData> Former(const Slot& slot, Level level, const Rules& rules,
                                      SharedRadius radius, Version version) const;
  bool HasFormer(const Slot& slot, Level level) const;

  // Clock eviction: drops tiles not used lately, until `bytes` are freed or all have been tried.
  std::size_t Evict(std::size_t bytes);
  // For a limit too low even for the clusters. It leaves the graph cramped.
  void EvictClusters(std::size_t bytes);
  // Whether prewarming is in vain, since the clusters would not fit in memory.
  bool cramped() const { return cramped_.load(std::memory_order_relaxed); }
  void ClearCramped() { cramped_.store(false, std::memory_order_relaxed); }

  // Whether every cluster has been built once, so that little can be missing now.
  bool prewarmed() const { return prewarmed_.load(std::memory_order_relaxed) && !cramped(); }
  void set_prewarmed() { prewarmed_.store(true, std::memory_order_relaxed); }

 private:
  Slot& AddSlot(Slot& parent, unsigned quarter);
  void Invalidate(Slot& slot, const Box& box, bool prices_only);
  template <class Test, class Take>
  void Unlink(Slot& slot, const Test& test, const Take& take);
  void Drop(std::unique_ptr<TileCosts> tile);
  void Account(std::size_t added, std::size_t removed);

  const BodyShape body_;
  const double widest_;
  const std::shared_ptr<NewestSnapshot> newest_;
  GraphCounters& counters_;
  Slot* root_ = nullptr;
  std::atomic<bool> prewarmed_{false};
  std::atomic<bool> cramped_{false};

  alignas(64) mutable std::mutex mutex_;
  Version version_;  // The costs hold up to this one.
  Epochs<TileCosts> epochs_;
  std::deque<Slot> slots_;
  std::size_t eviction_hand_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace tusk::internal
