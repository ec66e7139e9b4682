// From a slot to a small number, for the length of one search.
#pragma once

#include <cstdint>
#include <vector>

#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

// Unlike a general hash map it is cleared in constant time and keeps its memory. Slots' ids are
// dense, so on a small map they never collide.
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

}  // namespace tusk::internal
