// Decides when landmarks are worth making, and keeps them up with the world.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>

#include "core/base/budget.h"
#include "hierarchy/landmarks/landmark_builder.h"

namespace tusk::internal {

// For one graph and one set of rules. Searches and idle workers each do a slice of the work; no one
// waits for another, and a search that finds no landmarks goes without.
class LandmarkUpkeep {
 public:
  // Records the steps of a search that had none. They take a survey of the whole world, so they are
  // made only for a body that is asked about enough to repay it.
  void NoteUnguided(std::size_t steps) {
    unguided_steps_.fetch_add(steps, std::memory_order_relaxed);
  }
  bool IsWanted(const GraphView& view) const;
  // Makes them wanted.
  void Want() { unguided_steps_.store(kPlenty, std::memory_order_relaxed); }

  // Works toward landmarks for the view's snapshot, for about as long as `surveys` surveys take or
  // until the budget's time is up. Returns them if they are ready.
  std::shared_ptr<const Landmarks> Work(GraphView& view, std::size_t surveys, const Budget& budget);

 private:
  static constexpr std::size_t kPlenty = std::size_t{1} << 30U;

  bool Continue(GraphView& view, std::size_t& steps_left, const Budget& budget);

  std::atomic<std::size_t> unguided_steps_{0};
  std::mutex mutex_;
  std::shared_ptr<const Landmarks> landmarks_;
  std::shared_ptr<const Snapshot> snapshot_;  // That of the spread.
  std::optional<LandmarkBuilder> builder_;
  std::unique_ptr<TileBuilder> unfinished_;
  std::size_t mended_tiles_ = 0;
};

}  // namespace tusk::internal
