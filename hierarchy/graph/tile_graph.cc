#include "hierarchy/graph/tile_graph.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {

TileGraph::TileGraph(BodyShape body, double widest, const std::shared_ptr<const Snapshot>& snapshot,
                     std::shared_ptr<NewestSnapshot> newest, GraphCounters& counters)
    : body_(std::move(body)),
      widest_(widest),
      newest_(std::move(newest)),
      counters_(counters),
      version_(snapshot->version()) {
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

TileGraph::Epoch TileGraph::Enter(const std::shared_ptr<const Snapshot>& snapshot) {
  std::shared_ptr<const Snapshot> older;  // Freed after the lock is let go.
  const std::lock_guard lock(mutex_);
  if (snapshot->version() > version_) {
    older = newest_->Offer(snapshot);
    for (const Change& change : snapshot->ChangesSince(version_))
      Invalidate(*root_, change.box, false);
    for (const Box& box : snapshot->RepricingsSince(version_)) Invalidate(*root_, box, true);
    version_ = snapshot->version();
    epochs_.Collect();
  }
  return epochs_.Enter();
}

void TileGraph::Leave(Epoch epoch) {
  const std::lock_guard lock(mutex_);
  epochs_.Leave(epoch);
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
  std::atomic<TileCosts*>* link = &slot.first;
  while (TileCosts* tile = link->load(std::memory_order_relaxed)) {
    if (test(*tile)) {
      link->store(tile->next.load(std::memory_order_relaxed), std::memory_order_release);
      take(std::unique_ptr<TileCosts>(tile));
    } else {
      link = &tile->next;
    }
  }
}

void TileGraph::Drop(std::unique_ptr<TileCosts> tile) {
  Account(0, tile->bytes + (tile->own_boundary ? tile->own_boundary->bytes() : 0));
  epochs_.Retire(std::move(tile));
}

void TileGraph::Invalidate(Slot& slot, const Box& box, bool prices_only) {
  if (!Overlap(slot.read, box)) return;
  Unlink(
      slot,
      [&](const TileCosts& tile) {
        return Overlap(tile.read, box) && (tile.on_grid || !prices_only);
      },
      // Searches that are reading it can still follow its `next`.
      [&](std::unique_ptr<TileCosts> tile) { slot.former.push_back(std::move(tile)); });
  for (std::unique_ptr<TileCosts>& tile : slot.former) {
    if (!prices_only && tile->level.index == 0 && Overlap(tile->read, box)) Drop(std::move(tile));
  }
  std::erase(slot.former, nullptr);
  for (std::atomic<Slot*>& child : slot.children) {
    if (Slot* below = child.load(std::memory_order_relaxed)) Invalidate(*below, box, prices_only);
  }
}

bool TileGraph::HeldAt(const TileCosts& tile, Version version) const {
  const std::shared_ptr<const Snapshot> newest = latest();
  return !newest->ChangedSince(version, tile.read) &&
         !(tile.on_grid && newest->RepricedSince(version, tile.read));
}

const TileCosts* TileGraph::Publish(std::unique_ptr<TileCosts>& tile, const Rules& rules,
                                    SharedRadius radius) {
  const std::lock_guard lock(mutex_);
  if (!HeldAt(*tile, tile->since)) return nullptr;
  Slot& slot = *tile->slot;
  for (const TileCosts* other = slot.first.load(); other != nullptr; other = other->next.load()) {
    if (other->Serves(tile->level, rules, radius)) return other;
  }
  for (std::unique_ptr<TileCosts>& former : slot.former) {
    if (former->Serves(tile->level, rules, radius)) Drop(std::move(former));
  }
  std::erase(slot.former, nullptr);
  for (Slot* above = &slot; above != nullptr; above = above->parent)
    above->read = Union(above->read, tile->read);
  Account(tile->bytes, 0);
  tile->next.store(slot.first.load(std::memory_order_relaxed), std::memory_order_relaxed);
  slot.first.store(tile.get(), std::memory_order_release);
  return tile.release();
}

void TileGraph::Attach(const TileCosts& tile, RegionBoundary boundary) {
  const std::lock_guard lock(mutex_);
  if (tile.own_boundary) return;
  for (const TileCosts* held = tile.slot->first; held != nullptr; held = held->next) {
    if (held == &tile) Account(boundary.bytes(), 0);
  }
  tile.own_boundary = std::make_unique<const RegionBoundary>(std::move(boundary));
  tile.boundary.store(tile.own_boundary.get(), std::memory_order_release);
}

std::optional<TileCostsData> TileGraph::Former(const Slot& slot, Level level, const Rules& rules,
                                               SharedRadius radius, Version version) const {
  const std::lock_guard lock(mutex_);
  for (const std::unique_ptr<TileCosts>& former : slot.former) {
    if (former->Serves(level, rules, radius) && (level.index > 0 || former->since <= version))
      return TileCostsData(*former);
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
    for (std::unique_ptr<TileCosts>& former : slots_[eviction_hand_].former) {
      if (former->level.index == 0) Drop(std::move(former));
    }
    std::erase(slots_[eviction_hand_].former, nullptr);
    Unlink(
        slots_[eviction_hand_],
        [](const TileCosts& tile) {
          return tile.level.index == 0 && !tile.used.exchange(false, std::memory_order_relaxed);
        },
        [this](std::unique_ptr<TileCosts> tile) {
          counters_.evictions.fetch_add(1, std::memory_order_relaxed);
          Drop(std::move(tile));
        });
  }
  epochs_.Collect();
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
        *slot, [](const TileCosts& tile) { return tile.level.index > 0; }, evict);
    for (std::unique_ptr<TileCosts>& former : slot->former) evict(std::move(former));
    slot->former.clear();
  }
  epochs_.Collect();
}

}  // namespace tusk::internal
