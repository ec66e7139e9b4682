// A free list of objects that have served one request, kept for another.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/prefetch.h"

namespace tusk::internal {

// Each frame finds the game thread's caches cold, so allocating and freeing would be most of what a
// request costs it. Not synchronised.
template <class Pointer>
class Recycler {
 public:
  // Null if there is none.
  Pointer Take() {
    if (spares_.empty()) return nullptr;
    Pointer taken = std::move(spares_.back());
    spares_.pop_back();
    if (!spares_.empty()) Prefetch<kLinesOf<decltype(*taken)>>(spares_.back().get());
    return taken;
  }

  void Keep(Pointer spare) { spares_.push_back(std::move(spare)); }

  // Call once a tick, before Keep. Frees some of those that the last frame had no use for, so that
  // a burst neither holds memory for good nor is paid for in one tick.
  void Trim() { spares_.resize(spares_.size() - std::min(spares_.size() / kShare, kMostFreed)); }

 private:
  static constexpr std::size_t kShare = 32;
  static constexpr std::size_t kMostFreed = 64;

  std::vector<Pointer> spares_;
};

}  // namespace tusk::internal
