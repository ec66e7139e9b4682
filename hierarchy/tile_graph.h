// The surveys made for one body, under any rules, shared by all searches.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/hull.h"
#include "core/snapshot.h"
#include "hierarchy/newest_snapshot.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

class Landmarks;
class LandmarkKeeper;

// Totals over all the graphs of one planner.
struct SurveyCounters {
  std::atomic<std::uint64_t> tiles{0};
  std::atomic<std::uint64_t> cells{0};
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
  TileGraph(Hull hull, double widest, const std::shared_ptr<const Snapshot>& snapshot,
            std::shared_ptr<NewestSnapshot> newest, SurveyCounters& counters);
  TileGraph(const TileGraph&) = delete;
  TileGraph& operator=(const TileGraph&) = delete;
  ~TileGraph();

  const Hull& hull() const { return hull_; }
  double widest() const { return widest_; }
  SurveyCounters& counters() const { return counters_; }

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
  bool HeldAt(const Survey& survey, Version version) const;
  // Takes the survey and returns it, or returns its equal. Leaves it, and returns null, if edits
  // have overtaken it.
  const Survey* Publish(std::unique_ptr<Survey>& survey, const Rules& rules, double radius);
  // Returns the shore that the survey then has, which may be another's equal one.
  const Shore& Attach(const Survey& survey, std::unique_ptr<const Shore> shore);
  // A cell as it was before an edit put it in doubt.
  std::optional<SurveyData> Former(const Slot& slot, Cut cut, const Rules& rules) const;
  bool HasFormer(const Slot& slot, Cut cut) const;

  // Drops tiles that have not been used lately, until `bytes` are freed or all have been tried.
  std::size_t Evict(std::size_t bytes);
  // For a limit too low even for the cells. It leaves the graph cramped.
  void EvictCells(std::size_t bytes);
  // Whether surveying ahead is in vain, since the cells would not fit.
  bool cramped() const { return cramped_.load(std::memory_order_relaxed); }
  void ClearCramped() { cramped_.store(false, std::memory_order_relaxed); }

  std::shared_ptr<LandmarkKeeper> KeeperFor(const Rules& rules);
  void SetLandmarks(const Rules& rules, std::shared_ptr<const Landmarks> landmarks);

  // Whether every cell has been surveyed once, so that what is missing now is little.
  bool prewarmed() const { return prewarmed_.load(std::memory_order_relaxed) && !cramped(); }
  void set_prewarmed() { prewarmed_.store(true, std::memory_order_relaxed); }

 private:
  struct Epoch {
    std::size_t visitors = 0;
    std::vector<std::unique_ptr<Survey>> dropped;
  };
  struct Guide {
    Digest rules = 0;
    std::shared_ptr<const Landmarks> landmarks;
    std::shared_ptr<LandmarkKeeper> keeper;
  };

  Slot& AddSlot(Slot& parent, unsigned quarter);
  void Invalidate(Slot& slot, const Box& box);
  template <class Test, class Take>
  void Unlink(Slot& slot, const Test& test, const Take& take);
  void Drop(std::unique_ptr<Survey> survey);
  void FreeUnseen();
  void Account(std::size_t added, std::size_t removed);

  const Hull hull_;
  const double widest_;
  const std::shared_ptr<NewestSnapshot> newest_;
  SurveyCounters& counters_;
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
