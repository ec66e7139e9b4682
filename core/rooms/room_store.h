// The rooms and exits that a RoomGraph edits, and their publication as snapshots.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/rooms/room_snapshot.h"
#include "core/rooms/slots.h"
#include "tusk/rooms.h"

namespace tusk::internal {

class RoomStore {
 public:
  static RoomStore& Of(RoomGraph& graph) { return *graph.store_; }

  // Spares a reader the copying as the graph grows.
  void Reserve(std::size_t rooms, std::size_t exits) {
    rooms_.Reserve(rooms);
    by_name_.reserve(rooms);
    exits_.Reserve(exits);
  }

  // The graph as it stands. All the edits since the last call make one version.
  std::shared_ptr<const RoomSnapshot> Publish();

 private:
  friend class tusk::RoomGraph;

  using Tags = absl::InlinedVector<Tag, 2>;  // Sorted, without repeats.
  using ExitSlots = absl::InlinedVector<SlotNo, 4>;
  struct StoredRoom {
    std::string name;
    Tags tags;
    ExitSlots out;
    ExitSlots in;
    std::uint64_t changed = 0;
  };
  struct StoredExit {
    SlotNo from = 0;
    SlotNo to = 0;
    double cost = 0;
    bool enabled = true;
    Tags tags;
    std::string name;
  };

  std::uint64_t next_version() const { return published_->version + 1; }
  // A stale room's chunk is made again by the next Publish. A touched room also counts as changed.
  void MarkStale(SlotNo room);
  void TouchRoom(SlotNo room);
  void TouchExit(SlotNo exit);
  void RemoveExit(SlotNo exit);
  std::shared_ptr<const RoomChunk> MakeChunk(std::size_t index) const;
  ExitList MakeExits(SlotNo first, SlotNo end, Direction direction) const;

  Slots<RoomId, StoredRoom> rooms_;
  Slots<ExitId, StoredExit> exits_;
  absl::flat_hash_map<std::string, RoomId> by_name_;
  std::vector<bool> stale_chunks_;  // Empty if nothing has changed.
  std::uint64_t grown_ = 0;
  std::uint64_t retagged_ = 0;
  std::shared_ptr<const RoomSnapshot> published_ = std::make_shared<RoomSnapshot>();
};

}  // namespace tusk::internal
