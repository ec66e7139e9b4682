// A slot map: items in a vector whose places are reused, under generational ids that are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace tusk::internal {

using SlotNo = std::uint32_t;

// An id's low half is its slot. Its high half counts the slot's uses.
template <class Id>
SlotNo SlotOf(Id id) {
  return static_cast<SlotNo>(id.value);
}

template <class Id, class Item>
class Slots {
 public:
  Id Add(Item item) {
    Id id{items_.size()};
    if (free_.empty()) {
      ids_.emplace_back();
      items_.push_back(std::move(item));
    } else {
      id = free_.back();
      free_.pop_back();
      items_[SlotOf(id)] = std::move(item);
    }
    id.value += std::uint64_t{1} << 32U;
    ids_[SlotOf(id)] = id;
    return id;
  }

  void Reserve(std::size_t count) {
    ids_.reserve(count);
    items_.reserve(count);
  }

  void Remove(SlotNo slot) {
    free_.push_back(std::exchange(ids_[slot], {}));
    items_[slot] = {};
  }

  bool Has(Id id) const { return id && SlotOf(id) < ids_.size() && ids_[SlotOf(id)] == id; }
  Item& operator[](SlotNo slot) { return items_[slot]; }
  const Item& operator[](SlotNo slot) const { return items_[slot]; }
  // Null if the slot is free.
  Id IdOf(SlotNo slot) const { return ids_[slot]; }
  std::size_t size() const { return items_.size() - free_.size(); }
  std::size_t slot_count() const { return items_.size(); }

 private:
  std::vector<Id> ids_;
  std::vector<Item> items_;
  std::vector<Id> free_;  // The last id of each free slot.
};

}  // namespace tusk::internal
