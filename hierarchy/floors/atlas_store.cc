#include "hierarchy/floors/atlas_store.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {
namespace {

constexpr std::size_t kMostAtlases = 16;
// Idle workers slice the rest of a level that has no more tiles than this.
constexpr std::size_t kMostTilesSlicedAhead = 1024;

}  // namespace

Result<std::shared_ptr<const Snapshot>> AtlasRef::CoverExactly(
    const std::shared_ptr<const Snapshot>& world, const PlanRegion& region) {
  if (pinned) return pinned;
  Result<std::shared_ptr<const Snapshot>> covered = atlas->Cover(world, region, Budget());
  if (!covered || (*covered)->sheets()->world().version() == world->version()) return covered;
  atlas = std::make_shared<PlannedAtlas>(atlas->solids(), atlas->girth());
  return atlas->Cover(world, region, Budget());
}

Result<AtlasRef> AtlasStore::For(const Query& query) {
  const Result<Gait> gait = GaitOf(query.request.walker, query.snapshot->bounds());
  if (!gait) return gait.error();
  const Result<Girth> girth = GirthOf(query.request.body, *gait);
  if (!girth) return girth.error();
  AtlasRef ref;
  std::shared_ptr<PlannedAtlas> dropped;  // Freed after the lock is let go.
  {
    const std::lock_guard lock(mutex_);
    const auto has_gait = [&](const auto& atlas) { return atlas->gait() == *gait; };
    auto found = std::ranges::find_if(
        atlases_, [&](const auto& atlas) { return has_gait(atlas) && atlas->girth() == *girth; });
    if (found == atlases_.end()) {
      const auto kin = std::ranges::find_if(atlases_, has_gait);
      auto made = std::make_shared<PlannedAtlas>(
          kin != atlases_.end() ? (*kin)->solids()
                                : std::make_shared<SolidStore>(*gait, query.snapshot->has_ground()),
          *girth);
      if (atlases_.size() < kMostAtlases) atlases_.emplace_back();
      found = atlases_.end() - 1;
      dropped = std::exchange(*found, std::move(made));
      ShareMemory();
    }
    std::rotate(atlases_.begin(), found, found + 1);
    ref.atlas = atlases_[0];
  }
  if (!query.options.lockstep) return ref;
  Result<std::shared_ptr<const Snapshot>> whole = ref.CoverExactly(query.snapshot, {});
  if (!whole) return whole.error();
  ref.pinned = *std::move(whole);
  return ref;
}

bool AtlasStore::WorkAhead(Budget& budget) const {
  for (const std::shared_ptr<PlannedAtlas>& atlas : atlases()) {
    const std::shared_ptr<const Snapshot> latest = atlas->latest();
    if (latest && latest->sheets()->tiles().size() <= kMostTilesSlicedAhead) {
      const auto whole = atlas->Cover(latest->sheets()->shared_world(), {}, budget);
      if (whole && *whole == nullptr) return false;
    }
    if (!atlas->planner.WorkAhead(budget)) return false;
  }
  return true;
}

void AtlasStore::ShareMemory() {
  for (const auto& atlas : atlases_) atlas->planner.SetMemoryLimit(limit_ / atlases_.size());
}

void AtlasStore::SetMemoryLimit(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  limit_ = bytes;
  ShareMemory();
}

void AtlasStore::Clear() {
  std::vector<std::shared_ptr<PlannedAtlas>> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(atlases_);
}

std::vector<std::shared_ptr<PlannedAtlas>> AtlasStore::atlases() const {
  const std::lock_guard lock(mutex_);
  return atlases_;
}

AtlasStore::Totals AtlasStore::totals() const {
  Totals totals;
  std::vector<const SolidStore*> counted;
  const std::vector<std::shared_ptr<PlannedAtlas>> all = atlases();
  for (const std::shared_ptr<PlannedAtlas>& atlas : all) {
    if (const std::shared_ptr<const Snapshot> latest = atlas->latest())
      totals.bytes += latest->bytes() + latest->sheets()->bytes();
    if (std::ranges::count(counted, atlas->solids().get()) > 0) continue;
    counted.push_back(atlas->solids().get());
    totals.rasterised += counted.back()->rasterised();
    totals.bytes += counted.back()->bytes();
  }
  return totals;
}

}  // namespace tusk::internal
