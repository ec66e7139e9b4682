// One version of a room graph, as searches read it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/rules.h"
#include "core/rooms/slots.h"
#include "tusk/rooms.h"

namespace tusk::internal {

enum class Direction : std::uint8_t { kOut, kIn };

// The exits out of, or into, the rooms of one chunk, in compressed sparse row form.
struct ExitList {
  static constexpr std::size_t kRooms = 64;

  // What every search reads.
  struct Entry {
    double cost = 0;
    Hash tags_hash = 0;  // Zero for no tags.
    SlotNo room = 0;     // At the far end.
    bool enabled = true;
  };
  // What only a finished route, or a new set of tags, needs.
  struct Detail {
    ExitId exit;
    std::uint32_t first_tag = 0;
    std::uint32_t tag_count = 0;
  };

  std::uint32_t Begin(SlotNo room) const { return starts[room % kRooms]; }
  std::uint32_t End(SlotNo room) const { return starts[room % kRooms + 1]; }
  // The exit's own, and those of the room that it leads to.
  std::span<const Tag> TagsOf(std::size_t at) const {
    return std::span(tags).subspan(details[at].first_tag, details[at].tag_count);
  }

  std::array<std::uint32_t, kRooms + 1> starts{};
  std::vector<Entry> entries;
  std::vector<Detail> details;
  std::vector<Tag> tags;
};

// A run of rooms: the unit that an edit copies.
struct RoomChunk {
  std::array<RoomId, ExitList::kRooms> ids{};  // Null where there is no room.
  // The version that last changed the room, or an exit into it.
  std::array<std::uint64_t, ExitList::kRooms> changed{};
  std::uint64_t version = 0;  // That made this chunk.
  std::array<ExitList, 2> lists;
};

// Immutable. Versions share the chunks that no edit has touched.
struct RoomSnapshot {
  const RoomChunk& ChunkOf(SlotNo room) const { return *chunks[room / ExitList::kRooms]; }
  const ExitList& ExitsOf(SlotNo room, Direction direction) const {
    return ChunkOf(room).lists[static_cast<std::size_t>(direction)];
  }
  RoomId IdOf(SlotNo room) const { return ChunkOf(room).ids[room % ExitList::kRooms]; }
  bool Has(RoomId id) const { return id && SlotOf(id) < slot_count && IdOf(SlotOf(id)) == id; }
  bool ChangedSince(std::uint64_t since, SlotNo room) const {
    return ChunkOf(room).changed[room % ExitList::kRooms] > since;
  }

  std::uint64_t version = 0;
  std::uint64_t grown = 0;     // The last version to add a room or an exit, or to lower a cost.
  std::uint64_t retagged = 0;  // The last to change tags.
  std::size_t slot_count = 0;
  std::size_t bytes = 0;
  std::vector<std::shared_ptr<const RoomChunk>> chunks;
};

}  // namespace tusk::internal
