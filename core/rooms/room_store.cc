#include "core/rooms/room_store.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tusk::internal {
namespace {

std::size_t MemoryOf(const RoomChunk& chunk) {
  std::size_t bytes = sizeof chunk;
  for (const ExitList& list : chunk.lists) {
    bytes += list.entries.size() * (sizeof(ExitList::Entry) + sizeof(ExitList::Detail)) +
             list.tags.size() * sizeof(Tag);
  }
  return bytes;
}

}  // namespace

void RoomStore::MarkStale(SlotNo room) {
  const std::size_t chunk = room / ExitList::kRooms;
  if (chunk >= stale_chunks_.size()) stale_chunks_.resize(chunk + 1);
  stale_chunks_[chunk] = true;
}

void RoomStore::TouchRoom(SlotNo room) {
  rooms_[room].changed = next_version();
  MarkStale(room);
}

void RoomStore::TouchExit(SlotNo exit) {
  MarkStale(exits_[exit].from);
  TouchRoom(exits_[exit].to);
}

void RoomStore::RemoveExit(SlotNo exit) {
  TouchExit(exit);
  // From the back, where removing a whole room finds its exits at once.
  for (ExitSlots* list : {&rooms_[exits_[exit].from].out, &rooms_[exits_[exit].to].in}) {
    list->erase(std::find(list->rbegin(), list->rend(), exit).base() - 1);
  }
  exits_.Remove(exit);
}

ExitList RoomStore::MakeExits(SlotNo first, SlotNo end, Direction direction) const {
  const auto exits_of = [&](SlotNo room) -> const ExitSlots& {
    return direction == Direction::kOut ? rooms_[room].out : rooms_[room].in;
  };
  ExitList list;
  for (SlotNo room = first; room < end; ++room) {
    list.starts[room - first + 1] =
        list.starts[room - first] + static_cast<std::uint32_t>(exits_of(room).size());
  }
  list.entries.reserve(list.End(end - 1));
  list.details.reserve(list.End(end - 1));
  list.tags.reserve(std::size_t{list.End(end - 1)} * 3 / 2);
  for (SlotNo room = first; room < end; ++room) {
    for (const SlotNo slot : exits_of(room)) {
      const StoredExit& exit = exits_[slot];
      const Tags& room_tags = rooms_[exit.to].tags;
      ExitList::Detail detail{.exit = exits_.IdOf(slot),
                              .first_tag = static_cast<std::uint32_t>(list.tags.size())};
      std::set_union(exit.tags.begin(), exit.tags.end(), room_tags.begin(), room_tags.end(),
                     std::back_inserter(list.tags));
      Hash tags = 0;
      for (std::size_t i = detail.first_tag; i < list.tags.size(); ++i, ++detail.tag_count)
        tags = Mix(tags, static_cast<std::uint64_t>(list.tags[i]));
      list.entries.push_back(
          {exit.cost, tags, direction == Direction::kOut ? exit.to : exit.from, exit.enabled});
      list.details.push_back(detail);
    }
  }
  return list;
}

std::shared_ptr<const RoomChunk> RoomStore::MakeChunk(std::size_t index) const {
  const auto first = static_cast<SlotNo>(index * ExitList::kRooms);
  const auto end = static_cast<SlotNo>(std::min(first + ExitList::kRooms, rooms_.slot_count()));
  auto chunk = std::make_shared<RoomChunk>();
  chunk->version = next_version();
  for (SlotNo room = first; room < end; ++room) {
    chunk->ids[room - first] = rooms_.IdOf(room);
    chunk->changed[room - first] = rooms_.IdOf(room) ? rooms_[room].changed : next_version();
  }
  chunk->lists = {MakeExits(first, end, Direction::kOut), MakeExits(first, end, Direction::kIn)};
  return chunk;
}

std::shared_ptr<const RoomSnapshot> RoomStore::Publish() {
  if (stale_chunks_.empty()) return published_;
  auto next = std::make_shared<RoomSnapshot>(*published_);
  next->version = next_version();
  next->grown = grown_;
  next->retagged = retagged_;
  next->slot_count = rooms_.slot_count();
  next->chunks.resize(std::max(next->chunks.size(), stale_chunks_.size()));
  for (std::size_t i = 0; i < stale_chunks_.size(); ++i) {
    if (!stale_chunks_[i]) continue;
    if (next->chunks[i]) next->bytes -= MemoryOf(*next->chunks[i]);
    next->chunks[i] = MakeChunk(i);
    next->bytes += MemoryOf(*next->chunks[i]);
  }
  stale_chunks_.clear();
  published_ = std::move(next);
  return published_;
}

}  // namespace tusk::internal
