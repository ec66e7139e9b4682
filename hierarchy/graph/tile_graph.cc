#include "hierarchy/graph/tile_graph.h"

#include <algorithm>
#include <utility>

#include "hierarchy/landmarks/landmark_upkeep.h"
#include "hierarchy/landmarks/landmarks.h"

namespace tusk::internal {
namespace {

// Combinations of profiles beyond this many take turns at having landmarks.
constexpr std::size_t kMaxGuides = 16;

}  // namespace

TileGraph::TileGraph(BodyShape body, double widest, const std::shared_ptr<const Snapshot>& snapshot,
                     std::shared_ptr<NewestSnapshot> newest, GraphCounters& counters)
    : body_(std::move(body)),
      widest_(widest),
      newest_(std::move(newest)),
      counters_(counters),
      version_(snapshot->version()),
      epochs_(1) {
  newest_->Offer(snapshot);
  root_ = &slots_.emplace_back();
  root_->quad = snapshot->root().quad;
  Account(sizeof(TileGraph), 0);
}

TileGraph::~TileGraph() {
  for (Slot& slot : slots_) {
    Unlink(
        slot, [](const TileCosts&) { return true; }, [](std::unique_ptr<TileCosts>) {});
  }
  Account(0, bytes_);
}

void TileGraph::Account(std::size_t added, std::size_t removed) {
  bytes_ += added - removed;
  counters_.bytes.fetch_add(added - removed, std::memory_order_relaxed);
}

TileGraph::Visit TileGraph::Enter(const std::shared_ptr<const Snapshot>& snapshot,
                                  const Rules& rules) {
  std::shared_ptr<const Snapshot> older;  // Freed after the lock is let go.
  const std::lock_guard lock(mutex_);
  if (snapshot->version() > version_) {
    older = newest_->Offer(snapshot);
    for (const Change& change : snapshot->ChangesSince(version_)) Invalidate(*root_, change.box);
    version_ = snapshot->version();
    FreeUnseen();
  }
  ++epochs_.back().visitors;
  Visit visit{first_epoch_ + epochs_.size() - 1, nullptr};
  for (const Guide& guide : guides_) {
    if (guide.rules == rules.hash()) visit.landmarks = guide.landmarks;
  }
  return visit;
}

void TileGraph::Leave(std::uint64_t epoch) {
  const std::lock_guard lock(mutex_);
  --epochs_[epoch - first_epoch_].visitors;
  FreeUnseen();
}

void TileGraph::FreeUnseen() {
  if (!epochs_.back().dropped.empty()) epochs_.emplace_back();
  for (; epochs_.size() > 1 && epochs_.front().visitors == 0; ++first_epoch_) epochs_.pop_front();
}

Slot& TileGraph::AddSlot(Slot& parent, unsigned quarter) {
  const std::lock_guard lock(mutex_);
  if (Slot* child = parent.children[quarter].load(std::memory_order_relaxed)) return *child;
  Slot& slot = slots_.emplace_back();
  slot.id = static_cast<std::uint32_t>(slots_.size() - 1);
  slot.parent = &parent;
  slot.quad = parent.quad.Quarter(quarter);
  parent.children[quarter].store(&slot, std::memory_order_release);
  Account(sizeof(Slot), 0);
  return slot;
}

template <class Test, class Take>
void TileGraph::Unlink(Slot& slot, const Test& test, const Take& take) {
  std::atomic<TileCosts*>* link = &slot.surveys;
  while (TileCosts* survey = link->load(std::memory_order_relaxed)) {
    if (test(*survey)) {
      link->store(survey->next.load(std::memory_order_relaxed), std::memory_order_release);
      take(std::unique_ptr<TileCosts>(survey));
    } else {
      link = &survey->next;
    }
  }
}

void TileGraph::Drop(std::unique_ptr<TileCosts> survey) {
  Account(0, survey->bytes + (survey->own_boundary ? survey->own_boundary->bytes() : 0));
  epochs_.back().dropped.push_back(std::move(survey));
}

void TileGraph::Invalidate(Slot& slot, const Box& box) {
  if (!Overlap(slot.read, box)) return;
  Unlink(
      slot, [&box](const TileCosts& survey) { return Overlap(survey.read, box); },
      [&](std::unique_ptr<TileCosts> survey) {
        if (survey->level.index == 0) {
          Drop(std::move(survey));
          return;
        }
        // It is kept for its data. Those who are reading it still follow its old `next`.
        slot.former.push_back(std::move(survey));
      });
  for (std::atomic<Slot*>& child : slot.children) {
    if (Slot* below = child.load(std::memory_order_relaxed)) Invalidate(*below, box);
  }
}

bool TileGraph::HeldAt(const TileCosts& survey, Version version) const {
  return !latest()->ChangedSince(version, survey.read);
}

const TileCosts* TileGraph::Publish(std::unique_ptr<TileCosts>& survey, const Rules& rules,
                                    double radius) {
  const std::lock_guard lock(mutex_);
  if (latest()->ChangedSince(survey->since, survey->read)) return nullptr;
  Slot& slot = *survey->slot;
  for (const TileCosts* other = slot.surveys.load(); other != nullptr; other = other->next.load()) {
    if (other->Serves(survey->level, rules, radius)) return other;
  }
  for (std::unique_ptr<TileCosts>& former : slot.former) {
    if (former->Serves(survey->level, rules, radius)) Drop(std::move(former));
  }
  std::erase(slot.former, nullptr);
  for (Slot* above = &slot; above != nullptr; above = above->parent)
    above->read = Union(above->read, survey->read);
  Account(survey->bytes, 0);
  survey->next.store(slot.surveys.load(std::memory_order_relaxed), std::memory_order_relaxed);
  slot.surveys.store(survey.get(), std::memory_order_release);
  return survey.release();
}

const RegionBoundary& TileGraph::Attach(const TileCosts& survey,
                                        std::unique_ptr<const RegionBoundary> boundary) {
  const std::lock_guard lock(mutex_);
  if (survey.own_boundary) return *survey.own_boundary;
  for (const TileCosts* held = survey.slot->surveys.load(); held != nullptr;
       held = held->next.load()) {
    if (held == &survey) Account(boundary->bytes(), 0);
  }
  survey.own_boundary = std::move(boundary);
  survey.boundary.store(survey.own_boundary.get(), std::memory_order_release);
  return *survey.own_boundary;
}

std::optional<TileCostsData> TileGraph::Former(const Slot& slot, Level level,
                                               const Rules& rules) const {
  const std::lock_guard lock(mutex_);
  for (const std::unique_ptr<TileCosts>& former : slot.former) {
    if (former->Serves(level, rules, 0)) return TileCostsData(*former);
  }
  return std::nullopt;
}

bool TileGraph::HasFormer(const Slot& slot, Level level) const {
  const std::lock_guard lock(mutex_);
  return std::any_of(
      slot.former.begin(), slot.former.end(),
      [level](const std::unique_ptr<TileCosts>& former) { return former->level == level; });
}

std::size_t TileGraph::Evict(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const std::size_t before = bytes_;
  for (std::size_t tried = 0; tried < slots_.size() && before - bytes_ < bytes; ++tried) {
    eviction_hand_ = (eviction_hand_ + 1) % slots_.size();
    Unlink(
        slots_[eviction_hand_],
        [](const TileCosts& survey) {
          return survey.level.index == 0 && !survey.used.exchange(false, std::memory_order_relaxed);
        },
        [this](std::unique_ptr<TileCosts> survey) {
          counters_.evictions.fetch_add(1, std::memory_order_relaxed);
          Drop(std::move(survey));
        });
  }
  FreeUnseen();
  return before - bytes_;
}

void TileGraph::EvictClusters(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const std::size_t before = bytes_;
  const auto evict = [this](std::unique_ptr<TileCosts> cluster) {
    counters_.evictions.fetch_add(1, std::memory_order_relaxed);
    cramped_.store(true, std::memory_order_relaxed);
    Drop(std::move(cluster));
  };
  for (auto slot = slots_.begin(); slot != slots_.end() && before - bytes_ < bytes; ++slot) {
    Unlink(
        *slot, [](const TileCosts& survey) { return survey.level.index > 0; }, evict);
    for (std::unique_ptr<TileCosts>& former : slot->former) evict(std::move(former));
    slot->former.clear();
  }
  FreeUnseen();
}

std::shared_ptr<LandmarkUpkeep> TileGraph::LandmarksFor(const Rules& rules) {
  const std::lock_guard lock(mutex_);
  for (const Guide& guide : guides_) {
    if (guide.rules == rules.hash()) return guide.cache;
  }
  if (guides_.size() == kMaxGuides) {
    if (guides_.front().landmarks) Account(0, guides_.front().landmarks->bytes());
    guides_.erase(guides_.begin());
  }
  guides_.push_back({rules.hash(), nullptr, std::make_shared<LandmarkUpkeep>()});
  return guides_.back().cache;
}

void TileGraph::SetLandmarks(const Rules& rules, std::shared_ptr<const Landmarks> landmarks) {
  const std::lock_guard lock(mutex_);
  for (Guide& guide : guides_) {
    if (guide.rules != rules.hash()) continue;
    Account(landmarks ? landmarks->bytes() : 0, guide.landmarks ? guide.landmarks->bytes() : 0);
    std::swap(guide.landmarks, landmarks);
  }
}

}  // namespace tusk::internal
