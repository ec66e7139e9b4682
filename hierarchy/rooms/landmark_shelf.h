// Keeps landmarks for the rules in use, and decides when one more is worth measuring.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "hierarchy/rooms/room_landmarks.h"

namespace tusk::internal {

// Searches pay for a landmark before it is made. The first is due when they have done as much work
// as it takes, and each later one at a third of that, since the graph has then shown itself steady.
// So nothing is baked, and edits that keep making landmarks stale waste little. Every call is safe
// from any thread.
class LandmarkShelf {
 public:
  struct Loan {
    std::shared_ptr<const RoomLandmarks> landmarks;  // Valid for the graph asked about, or null.
    // If the borrower should measure one more: where the longest search since the last began.
    SlotNo extend_near = kNoRoom;
  };

  Loan Borrow(const RoomSnapshot& graph, const Rules& rules);
  void Pay(const RoomSnapshot& graph, const Rules& rules, SlotNo from, std::uint64_t expanded);
  void Keep(const RoomSnapshot& graph, const Rules& rules,
            std::shared_ptr<const RoomLandmarks> landmarks);

  void SetMemoryLimit(std::size_t bytes);
  void Forget();
  std::size_t bytes() const;
  // Landmarks measured since the shelf was made.
  std::uint64_t surveys() const;

 private:
  struct Entry {
    Hash rules = 0;
    std::uint64_t epoch = 0;  // The last version that could have made a way cheaper.
    std::uint64_t paid = 0;
    std::uint64_t longest = 0;  // Of the searches that paid.
    SlotNo longest_from = kNoRoom;
    std::uint64_t last_used = 0;
    std::shared_ptr<const RoomLandmarks> landmarks{};
  };

  // Null if the graph is older than what the shelf holds for these rules.
  Entry* EntryFor(const RoomSnapshot& graph, const Rules& rules);
  std::size_t HeldBytes() const;
  void DropLeastUsed();

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::size_t memory_limit_ = 0;
  std::uint64_t uses_ = 0;
  std::uint64_t surveys_ = 0;
};

}  // namespace tusk::internal
