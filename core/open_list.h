// The A*'s priority queue.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace tusk::internal {

// An item under a priority that is not negative. Ties go to the lower item.
template <class Cost>
class Ranked;

// Comparing the bits, as below, takes no branch.
template <>
class Ranked<double> {
 public:
  Ranked() = default;
  Ranked(double priority, std::uint32_t item)
      : bits_(std::bit_cast<std::uint64_t>(priority)), item_(item) {}

  double priority() const { return std::bit_cast<double>(bits_); }
  std::uint32_t item() const { return static_cast<std::uint32_t>(item_); }
  friend bool operator<(const Ranked& a, const Ranked& b) {
    return a.bits_ < b.bits_ + static_cast<std::uint64_t>(a.item_ < b.item_);
  }

 private:
  std::uint64_t bits_ = 0;
  std::uint64_t item_ = 0;  // A whole word, so that copies are not stalled by a narrow store.
};

// Floats that are not negative sort as their bits do, so one integer comparison serves.
template <>
class Ranked<float> {
 public:
  Ranked() = default;
  Ranked(float priority, std::uint32_t item)
      : bits_(std::uint64_t{std::bit_cast<std::uint32_t>(priority)} << 32U | item) {}

  float priority() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits_ >> 32U)); }
  std::uint32_t item() const { return static_cast<std::uint32_t>(bits_); }
  friend bool operator<(Ranked a, Ranked b) { return a.bits_ < b.bits_; }

 private:
  std::uint64_t bits_ = 0;
};

// A binary heap. Unlike std::priority_queue it keeps its memory when cleared, and picks between
// children without a branch.
//
// Under a good heuristic most entries are never popped. So with a horizon, those whose priority is
// more than that share above the least wait unsorted until the heap runs dry.
template <class Cost>
class OpenList {
 public:
  void Clear(Cost horizon = 0) {
    heap_.clear();
    far_.clear();
    horizon_ = horizon;
    far_from_ = horizon > 0 ? 0 : std::numeric_limits<Cost>::infinity();
  }

  bool empty() const { return heap_.empty() && far_.empty(); }
  std::size_t bytes() const { return (heap_.capacity() + far_.capacity()) * sizeof(Ranked<Cost>); }

  Ranked<Cost> Top() {
    if (heap_.empty()) Refill();
    return heap_.front();
  }

  void Push(Ranked<Cost> entry) {
    if (entry.priority() > far_from_) {
      far_.push_back(entry);
      return;
    }
    heap_.emplace_back();
    SiftUp(heap_.size() - 1, entry);
  }

  // After Top.
  void Pop() {
    const std::size_t last = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (hole != last) SiftUp(hole, heap_[last]);
    heap_.pop_back();
  }

 private:
  void Refill() {
    far_from_ = std::min_element(far_.begin(), far_.end())->priority() * (1 + horizon_);
    std::size_t kept = 0;
    for (const Ranked<Cost> entry : far_) {
      if (entry.priority() > far_from_) {
        far_[kept++] = entry;
      } else {
        heap_.emplace_back();
        SiftUp(heap_.size() - 1, entry);
      }
    }
    far_.resize(kept);
  }

  void SiftUp(std::size_t hole, Ranked<Cost> entry) {
    for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
  }

  std::vector<Ranked<Cost>> heap_;
  std::vector<Ranked<Cost>> far_;
  Cost horizon_ = 0;
  Cost far_from_ = std::numeric_limits<Cost>::infinity();
};

}  // namespace tusk::internal
