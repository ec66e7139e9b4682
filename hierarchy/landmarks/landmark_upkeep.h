// Builds one graph's landmarks a slice at a time, and keeps them up with the world.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/base/latest.h"
#include "hierarchy/landmarks/landmark_builder.h"
#include "hierarchy/landmarks/landmark_cache.h"

namespace tusk::internal {

// For one set of rules. Searches and idle workers each do some of the work; no one waits for
// another, and a search that finds no landmarks goes without. Safe from any thread.
class LandmarkUpkeep {
 public:
  explicit LandmarkUpkeep(GraphCounters& counters) : counters_(counters) {}
  ~LandmarkUpkeep() { Publish(nullptr); }

  LandmarkDemand& demand() { return demand_; }
  bool IsWanted(const GraphView& view) const;
  // Null unless they are up to date with exactly this snapshot.
  std::shared_ptr<const Landmarks> For(const Snapshot& snapshot) const;
  bool has_any() const { return published_.Get() != nullptr; }

  // Works toward landmarks for the view's snapshot, for about as long as building `tiles` tiles
  // takes or until the budget's time is up. Returns them if they are ready.
  std::shared_ptr<const Landmarks> Work(GraphView& view, std::size_t tiles, const Budget& budget);
  // Gives up a build that no one has worked on since the last call, since it keeps its version of
  // the world alive. Returns whether it did.
  bool DropIdleBuild();

 private:
  bool Continue(GraphView& view, std::size_t& steps_left, const Budget& budget);
  void Publish(std::shared_ptr<const Landmarks> landmarks);

  GraphCounters& counters_;
  LandmarkDemand demand_;
  Latest<std::shared_ptr<const Landmarks>> published_;

  std::mutex working_;                        // Guards the rest.
  std::shared_ptr<const Snapshot> snapshot_;  // The builder's.
  std::optional<LandmarkBuilder> builder_;
  std::unique_ptr<TileBuilder> unfinished_;
  std::size_t mended_tiles_ = 0;
  bool worked_lately_ = false;
};

}  // namespace tusk::internal
