// The latest version of the world that any of a planner's graphs has seen.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "core/world/snapshot.h"

namespace tusk::internal {

// Graphs share it, since with one each, every idle body would keep an old world alive. Safe from
// any thread.
class NewestSnapshot {
 public:
  // Keeps it if it is newer than any before. Returns the one not kept, for the caller to free
  // outside its locks.
  std::shared_ptr<const Snapshot> Offer(std::shared_ptr<const Snapshot> snapshot) {
    const std::lock_guard lock(mutex_);
    if (!newest_ || snapshot->version() > newest_->version()) std::swap(newest_, snapshot);
    return snapshot;
  }

  std::shared_ptr<const Snapshot> Get() const {
    const std::lock_guard lock(mutex_);
    return newest_;
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Snapshot> newest_;
};

}  // namespace tusk::internal
