#include "hierarchy/landmarks/landmark_upkeep.h"

#include <algorithm>

namespace tusk::internal {
namespace {

// A survey takes about as long as this many steps of a search, or of a spread.
constexpr std::size_t kStepsPerSurvey = 400;
constexpr std::size_t kUnguidedStepsPerTile = 16;
// Mended values only ever fall, and so guide less and less well.
constexpr std::size_t kMendsPerTile = 8;

}  // namespace

bool LandmarkUpkeep::IsWanted(const GraphView& view) const {
  return unguided_steps_.load(std::memory_order_relaxed) >
         kUnguidedStepsPerTile * view.tiling().root().leaf_count;
}

std::shared_ptr<const Landmarks> LandmarkUpkeep::Work(GraphView& view, std::size_t surveys,
                                                      const Budget& budget) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock.owns_lock()) return nullptr;
  const Version version = view.snapshot()->version();
  std::size_t steps_left = surveys * kStepsPerSurvey;
  while (!landmarks_ || landmarks_->version() < version) {
    // The spread has a view of its own: of its own snapshot, and with no bottleneck shut.
    if (!builder_) snapshot_ = view.snapshot();
    GraphView own(view.graph(), snapshot_, view.rules(), view.collider().vector_sweeps());
    if (!builder_) {
      if (mended_tiles_ > kMendsPerTile * view.tiling().root().leaf_count) landmarks_ = nullptr;
      builder_.emplace(own, landmarks_.get());
      mended_tiles_ = landmarks_ ? mended_tiles_ + builder_->tile_count() : 0;
    }
    if (!Continue(own, steps_left, budget)) return nullptr;
    landmarks_ = builder_->Take();
    builder_.reset();
    snapshot_ = nullptr;
    view.graph()->SetLandmarks(view.rules(), landmarks_);
  }
  return landmarks_->version() == version ? landmarks_ : nullptr;
}

bool LandmarkUpkeep::Continue(GraphView& view, std::size_t& steps_left, const Budget& budget) {
  constexpr std::size_t kStepsPerClockRead = 64;
  for (std::size_t since_clock = 0; steps_left > 0;) {
    const std::size_t surveyed = view.surveyed();
    if (const Slot* next = builder_->NextToSurvey()) {
      Budget box = budget;
      view.unfinished() = std::move(unfinished_);
      const bool is_ready = view.TileWithin(*next, box) != nullptr;
      unfinished_ = std::move(view.unfinished());
      if (!is_ready) break;
    }
    if (!builder_->Step(view)) return true;
    const std::size_t steps = 1 + (view.surveyed() - surveyed) * kStepsPerSurvey;
    steps_left -= std::min(steps_left, steps);
    since_clock += steps;
    if (since_clock >= kStepsPerClockRead) {
      if (budget.OutOfTime()) break;
      since_clock = 0;
    }
  }
  return false;
}

}  // namespace tusk::internal
