// A value that one thread replaces while others read it.
#pragma once

#include <mutex>
#include <utility>

#include "core/base/brief_mutex.h"

namespace tusk::internal {

// T should be cheap to copy, as a shared_ptr is.
template <class T>
class Latest {
 public:
  Latest() = default;
  explicit Latest(T value) : value_(std::move(value)) {}

  T Get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }

  // The old value is destroyed outside the lock.
  void Set(T value) {
    const std::lock_guard lock(mutex_);
    std::swap(value_, value);
  }

 private:
  mutable BriefMutex mutex_;
  T value_{};
};

}  // namespace tusk::internal
