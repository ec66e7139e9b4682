// When landmarks are worth building, and for which rules they are kept. The plane and room graphs
// share this policy.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/hash.h"

namespace tusk::internal {

// Landmarks take a pass over the whole graph, so they are built only once the searches that went
// without them have done about as much work. Safe from any thread.
class LandmarkDemand {
 public:
  void NoteUnguided(std::uint64_t steps) { steps_.fetch_add(steps, std::memory_order_relaxed); }
  // `price` is the work of building them, in steps.
  bool Covers(std::uint64_t price) const { return steps_.load(std::memory_order_relaxed) > price; }
  // As Covers, and if so starts the count again. True for only one of several callers.
  bool Spend(std::uint64_t price) { return Covers(price) && steps_.exchange(0) > price; }
  // Covers any price from now on.
  void Insist() { steps_.store(std::uint64_t{1} << 60U, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> steps_{0};
};

// One Entry for each of the sets of rules that were used last. Safe from any thread.
template <class Entry>
class LandmarkCache {
 public:
  // Makes it from `args` if there is none, which may evict another.
  template <class... Args>
  std::shared_ptr<Entry> For(Hash rules, Args&... args) {
    std::shared_ptr<Entry> evicted;  // Freed after the lock is let go.
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find(items_, rules, &Item::rules);
    if (found == items_.end()) {
      if (items_.size() < kMostEntries) items_.emplace_back();
      found = items_.end() - 1;
      evicted = std::move(found->entry);
      *found = {rules, std::make_shared<Entry>(args...)};
    }
    std::rotate(items_.begin(), found, found + 1);
    return items_.front().entry;
  }

  // The sum of measure(entry) over all entries.
  template <class Measure>
  std::size_t Sum(const Measure& measure) const {
    const std::lock_guard lock(mutex_);
    std::size_t sum = 0;
    for (const Item& item : items_) sum += measure(*item.entry);
    return sum;
  }

  // Evicts all but the `count` that were used last.
  void Keep(std::size_t count) {
    const std::lock_guard lock(mutex_);
    items_.resize(std::min(count, items_.size()));
  }

 private:
  static constexpr std::size_t kMostEntries = 16;

  struct Item {
    Hash rules = 0;
    std::shared_ptr<Entry> entry;
  };

  mutable std::mutex mutex_;
  std::vector<Item> items_;  // The most recently used first.
};

}  // namespace tusk::internal
