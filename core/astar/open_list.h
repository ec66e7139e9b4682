// The A*'s priority queue.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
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
template <class Cost>
class OpenList {
 public:
  void Clear() { heap_.clear(); }

  bool empty() const { return heap_.empty(); }
  std::size_t bytes() const { return heap_.capacity() * sizeof(Ranked<Cost>); }

  Ranked<Cost> Top() const { return heap_.front(); }

  void Push(Ranked<Cost> entry) {
    heap_.emplace_back();
    SiftUp(heap_.size() - 1, entry);
  }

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
  void SiftUp(std::size_t hole, Ranked<Cost> entry) {
    for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
  }

  std::vector<Ranked<Cost>> heap_;
};

}  // namespace tusk::internal
