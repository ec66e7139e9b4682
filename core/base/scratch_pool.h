// Lends searches the memory that earlier ones have warmed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tusk::internal {

// Safe from any thread. A Scratch has `bytes()`. Loans must not outlive the pool.
template <class Scratch>
class ScratchPool {
 public:
  struct GiveBack {
    void operator()(Scratch* scratch) const { pool->Keep(std::unique_ptr<Scratch>(scratch)); }
    ScratchPool* pool;
  };
  using Loan = std::unique_ptr<Scratch, GiveBack>;

  ScratchPool() { idle_.reserve(kMostIdle); }

  // The arguments make one if none is idle.
  template <class... Args>
  Loan Borrow(const Args&... args) {
    std::unique_ptr<Scratch> scratch = TakeIdle();
    if (!scratch) scratch = std::make_unique<Scratch>(args...);
    return Loan(scratch.release(), {this});
  }

 private:
  // Neither a burst of searches nor one huge search may hold memory for good.
  static constexpr std::size_t kMostIdle = 16;
  static constexpr std::size_t kLargestIdle = std::size_t{32} << 20U;

  struct Idle {
    std::unique_ptr<Scratch> scratch;
    std::thread::id last_user;
  };

  std::unique_ptr<Scratch> TakeIdle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    // The one that this thread gave back is still in its core's cache.
    const auto own = std::find_if(idle_.rbegin(), idle_.rend(), [](const Idle& idle) {
      return idle.last_user == std::this_thread::get_id();
    });
    if (own != idle_.rend()) std::swap(*own, idle_.back());
    std::unique_ptr<Scratch> scratch = std::move(idle_.back().scratch);
    idle_.pop_back();
    return scratch;
  }

  void Keep(std::unique_ptr<Scratch> scratch) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() < kMostIdle && scratch->bytes() <= kLargestIdle) {
      idle_.push_back({std::move(scratch), std::this_thread::get_id()});
    }
  }

  std::mutex mutex_;
  std::vector<Idle> idle_;
};

}  // namespace tusk::internal
