// A mutex for sections far shorter than it takes to put a thread to sleep and wake it.
#pragma once

#include <atomic>
#include <mutex>

namespace tusk::internal {

class BriefMutex {
 public:
  // NOLINTBEGIN(readability-identifier-naming): as std::lock_guard wants them.
  void lock() {
    for (int spins = 0; spins < kSpins && held_.load(std::memory_order_relaxed); ++spins) {
    }
    mutex_.lock();
    held_.store(true, std::memory_order_relaxed);
  }

  void unlock() {
    held_.store(false, std::memory_order_relaxed);
    mutex_.unlock();
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  static constexpr int kSpins = 4096;  // A microsecond or two.

  std::mutex mutex_;
  std::atomic<bool> held_ = false;  // Only a hint.
};

}  // namespace tusk::internal
