// Builds and keeps the landmarks of a room graph, under the policy of landmark_cache.h.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "core/rooms/room_search.h"
#include "hierarchy/landmarks/landmark_cache.h"

namespace tusk::internal {

// Landmarks are added one at a time. The first is due when searches have done as much work as it
// takes, and each later one at a third of that, since the graph has then shown itself steady. So
// edits that keep making landmarks stale waste little. Safe from any thread.
class RoomLandmarkStore {
 public:
  // Null if there are none that hold in `graph`.
  std::shared_ptr<const RoomLandmarks> Find(const RoomSnapshot& graph, const Rules& rules);
  // Counts the work of a finished search that began at `from`. If another landmark is then due,
  // reuses the search to measure one in the same part of the graph, which costs time but no steps.
  Task<bool> Learn(Pacer& pacer, RoomSearch& search, const RoomSnapshot& graph, const Rules& rules,
                   SlotNo from);

  void SetMemoryLimit(std::size_t limit) {
    memory_limit_ = limit;
    Evict();
  }
  void Forget() { cache_.Keep(0); }
  std::size_t bytes() const {
    return cache_.Sum([](const Entry& entry) { return entry.bytes.load(); });
  }
  std::uint64_t built() const { return built_; }

 private:
  struct Entry {
    LandmarkDemand demand;
    std::atomic<std::size_t> bytes{0};
    std::mutex mutex;         // Guards the rest.
    std::uint64_t epoch = 0;  // The last version that could have made a way cheaper.
    std::shared_ptr<const RoomLandmarks> landmarks;
  };

  void Evict();

  LandmarkCache<Entry> cache_;
  std::atomic<std::size_t> memory_limit_{0};
  std::atomic<std::uint64_t> built_{0};
};

}  // namespace tusk::internal
