#include "hierarchy/landmarks/landmark_upkeep.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {
namespace {

// Building a tile takes about as long as this many steps of a search, or of the builder.
constexpr std::size_t kStepsPerTile = 400;
constexpr std::size_t kUnguidedStepsPerTile = 16;
// Mended values only ever fall, and so guide less and less well.
constexpr std::size_t kMendsPerTile = 8;

}  // namespace

bool LandmarkUpkeep::IsWanted(const GraphView& view) const {
  return demand_.Covers(kUnguidedStepsPerTile * view.tiling().root().leaf_count);
}

std::shared_ptr<const Landmarks> LandmarkUpkeep::For(const Snapshot& snapshot) const {
  std::shared_ptr<const Landmarks> landmarks = published_.Get();
  return landmarks && landmarks->version() == snapshot.version() ? std::move(landmarks) : nullptr;
}

void LandmarkUpkeep::Publish(std::shared_ptr<const Landmarks> landmarks) {
  const auto bytes = [](const auto& of) { return of ? of->bytes() : 0; };
  counters_.bytes.fetch_add(bytes(landmarks) - bytes(published_.Get()), std::memory_order_relaxed);
  published_.Set(std::move(landmarks));
}

std::shared_ptr<const Landmarks> LandmarkUpkeep::Work(GraphView& view, std::size_t tiles,
                                                      const Budget& budget) {
  const std::unique_lock lock(working_, std::try_to_lock);
  if (!lock.owns_lock()) return nullptr;
  worked_lately_ = true;
  const Version version = view.snapshot()->version();
  std::size_t steps_left = tiles * kStepsPerTile;
  std::shared_ptr<const Landmarks> landmarks = published_.Get();
  while (!landmarks || landmarks->version() < version) {
    // The builder keeps to the snapshot that it began with, and leaves every bottleneck open.
    if (!builder_) snapshot_ = view.snapshot();
    GraphView own(view.graph(), snapshot_, view.rules(), view.collider().vector_sweeps());
    if (!builder_) {
      if (mended_tiles_ > kMendsPerTile * view.tiling().root().leaf_count) landmarks = nullptr;
      builder_.emplace(own, landmarks.get());
      mended_tiles_ = builder_->is_mending() ? mended_tiles_ + builder_->tile_count() : 0;
    }
    if (!Continue(own, steps_left, budget)) return nullptr;
    landmarks = builder_->Take();
    builder_.reset();
    snapshot_ = nullptr;
    Publish(landmarks);
  }
  return landmarks->version() == version ? landmarks : nullptr;
}

bool LandmarkUpkeep::DropIdleBuild() {
  const std::unique_lock lock(working_, std::try_to_lock);
  if (!lock.owns_lock() || std::exchange(worked_lately_, false) || !builder_) return false;
  unfinished_ = nullptr;
  builder_.reset();
  snapshot_ = nullptr;
  return true;
}

bool LandmarkUpkeep::Continue(GraphView& view, std::size_t& steps_left, const Budget& budget) {
  constexpr std::size_t kStepsPerClockRead = 64;
  for (std::size_t since_clock = 0; steps_left > 0;) {
    const std::size_t built = view.tiles_built();
    if (const Slot* next = builder_->NextToBuild()) {
      Budget box = budget;
      view.unfinished() = std::move(unfinished_);
      const bool is_ready = view.TileWithin(*next, box) != nullptr;
      unfinished_ = std::move(view.unfinished());
      if (!is_ready) break;
    }
    if (!builder_->Step(view)) return true;
    const std::size_t steps = 1 + (view.tiles_built() - built) * kStepsPerTile;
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
