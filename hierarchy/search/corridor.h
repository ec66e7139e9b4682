// Sets and maps of slots that last for one search.
#pragma once

#include <cstdint>
#include <vector>

#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// From a slot to a small number. Unlike a general hash map it is cleared in constant time and keeps
// its memory.
class SlotMap {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  void Clear() {
    size_ = 0;
    if (++generation_ == 0) *this = SlotMap();
  }

  std::uint32_t Get(const Slot& slot) const {
    const Entry& entry = entries_[IndexOf(slot.id)];
    return entry.generation == generation_ ? entry.value : kAbsent;
  }

  // The slot must be absent.
  void Add(const Slot& slot, std::uint32_t value) {
    if (++size_ * 4 > entries_.size()) Grow();
    entries_[IndexOf(slot.id)] = {generation_, slot.id, value};
  }

 private:
  struct Entry {
    std::uint32_t generation = 0;
    std::uint32_t id = 0;
    std::uint32_t value = 0;
  };

  std::size_t IndexOf(std::uint32_t id) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t index = std::size_t{id} * 0x9e3779b1U & mask;
    while (entries_[index].generation == generation_ && entries_[index].id != id)
      index = (index + 1) & mask;
    return index;
  }

  void Grow() {
    std::vector<Entry> old(2 * entries_.size());
    old.swap(entries_);
    for (const Entry& entry : old) {
      if (entry.generation == generation_) entries_[IndexOf(entry.id)] = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(512);
  std::uint32_t generation_ = 1;
  std::size_t size_ = 0;
};

// The clusters of one level to which a search of the level below is confined.
class Corridor {
 public:
  void Reset(Level level) {
    level_ = level;
    clusters_.clear();
    members_.Clear();
  }

  void Add(const Slot& cluster) {
    if (members_.Get(cluster) != SlotMap::kAbsent) return;
    members_.Add(cluster, 0);
    clusters_.push_back(&cluster);
  }

  bool Holds(const Slot& cluster) const {
    return members_.Get(cluster.Within(level_)) != SlotMap::kAbsent;
  }
  Level level() const { return level_; }
  const std::vector<const Slot*>& clusters() const { return clusters_; }

 private:
  Level level_;
  std::vector<const Slot*> clusters_;
  SlotMap members_;
};

}  // namespace tusk::internal
