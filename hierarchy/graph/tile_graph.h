// The surveys made for one body, under any rules, shared by all searches.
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
#include "hierarchy/graph/newest_snapshot.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

class Landmarks;
class LandmarkUpkeep;

// Totals over all the graphs of one planner.
struct GraphCounters {
  std::atomic<std::uint64_t> tiles{0};
  std::atomic<std::uint64_t> clusters{0};
  std::atomic<std::uint64_t> evictions{0};
  std::atomic<std::size_t> bytes{0};
};

// Every call is safe from any thread. Surveys are read without a lock, between Enter and Leave: one
// that is dropped meanwhile is freed only when all who might have seen it have left.
class TileGraph {
 public:
  struct Visit {
    std::uint64_t epoch = 0;
    std::shared_ptr<const Landmarks> landmarks;  // For the visitor's rules; of any version.
  };

  // `widest` is that of SizeRange.
  TileGraph(BodyShape body, double widest, const std::shared_ptr<const Snapshot>& snapshot,
            std::shared_ptr<NewestSnapshot> newest, GraphCounters& counters);
  TileGraph(const TileGraph&) = delete;
  TileGraph& operator=(const TileGraph&) = delete;
  ~TileGraph();

  const BodyShape& body() const { return body_; }
  double widest() const { return widest_; }
  GraphCounters& counters() const { return counters_; }

  // If the snapshot is newer than any before, drops the surveys that its edits touch.
  Visit Enter(const std::shared_ptr<const Snapshot>& snapshot, const Rules& rules);
  void Leave(std::uint64_t epoch);
  // No older than any that it has been entered with.
  std::shared_ptr<const Snapshot> latest() const { return newest_->Get(); }

  Slot& SlotOf(const Quad& quad) {
    Slot* slot = root_;
    while (slot->quad.depth < quad.depth) {
      const unsigned quarter = slot->quad.QuarterOf(quad.center);
      Slot* child = slot->children[quarter].load(std::memory_order_acquire);
      slot = child != nullptr ? child : &AddSlot(*slot, quarter);
    }
    return *slot;
  }

  // Whether a survey that is newer than `version` would have been the same then.
  bool HeldAt(const TileCosts& survey, Version version) const;
  // Takes the survey and returns it, or returns its equal. Leaves it, and returns null, if edits
  // have overtaken it.
  const TileCosts* Publish(std::unique_ptr<TileCosts>& survey, const Rules& rules, double radius);
  // Returns the boundary that the survey then has, which may be another's equal one.
  const RegionBoundary& Attach(const TileCosts& survey,
                               std::unique_ptr<const RegionBoundary> boundary);
  // A cluster as it was before an edit put it in doubt.
  std::optional<TileCostsData> Former(const Slot& slot, Level level, const Rules& rules) const;
  bool HasFormer(const Slot& slot, Level level) const;

  // Drops tiles that have not been used lately, until `bytes` are freed or all have been tried.
  std::size_t Evict(std::size_t bytes);
  // For a limit too low even for the clusters. It leaves the graph cramped.
  void EvictClusters(std::size_t bytes);
  // Whether surveying ahead is in vain, since the clusters would not fit.
  bool cramped() const { return cramped_.load(std::memory_order_relaxed); }
  void ClearCramped() { cramped_.store(false, std::memory_order_relaxed); }

  std::shared_ptr<LandmarkUpkeep> LandmarksFor(const Rules& rules);
  void SetLandmarks(const Rules& rules, std::shared_ptr<const Landmarks> landmarks);

  // Whether every cluster has been surveyed once, so that what is missing now is little.
  bool prewarmed() const { return prewarmed_.load(std::memory_order_relaxed) && !cramped(); }
  void set_prewarmed() { prewarmed_.store(true, std::memory_order_relaxed); }

 private:
  struct Epoch {
    std::size_t visitors = 0;
    std::vector<std::unique_ptr<TileCosts>> dropped;
  };
  struct Guide {
    Hash rules = 0;
    std::shared_ptr<const Landmarks> landmarks;
    std::shared_ptr<LandmarkUpkeep> cache;
  };

  Slot& AddSlot(Slot& parent, unsigned quarter);
  void Invalidate(Slot& slot, const Box& box);
  template <class Test, class Take>
  void Unlink(Slot& slot, const Test& test, const Take& take);
  void Drop(std::unique_ptr<TileCosts> survey);
  void FreeUnseen();
  void Account(std::size_t added, std::size_t removed);

  const BodyShape body_;
  const double widest_;
  const std::shared_ptr<NewestSnapshot> newest_;
  GraphCounters& counters_;
  Slot* root_ = nullptr;
  std::atomic<bool> prewarmed_{false};
  std::atomic<bool> cramped_{false};

  alignas(64) mutable std::mutex mutex_;
  Version version_;  // The surveys hold up to this one.
  std::deque<Epoch> epochs_;
  std::uint64_t first_epoch_ = 0;
  std::vector<Guide> guides_;
  std::deque<Slot> slots_;
  std::size_t eviction_hand_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace tusk::internal
