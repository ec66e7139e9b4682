// The proof of `unreachable` among rooms: the set of those from which the goal can be reached.
#pragma once

#include <bitset>
#include <memory>
#include <utility>
#include <vector>

#include "core/rooms/room_search.h"

namespace tusk::internal {

// Immutable, so any thread may share one.
class RoomProof {
 public:
  // `search` has followed the exits backwards from the goal until it ran out.
  RoomProof(const RoomSearch& search, const RoomSnapshot& graph, std::shared_ptr<const Rules> rules)
      : chunks_(graph.chunks.size()), version_(graph.version), rules_(std::move(rules)) {
    search.ForEachReached([this](SlotNo room, double) { chunks_[room / kRun].set(room % kRun); });
  }

  bool Has(SlotNo room) const {
    return room / kRun < chunks_.size() && chunks_[room / kRun][room % kRun];
  }
  const Rules& rules() const { return *rules_; }

  // Whether there is still no usable exit into the set from outside. False for an older graph.
  bool HoldsIn(const RoomSnapshot& graph) const {
    if (graph.version <= version_) return graph.version == version_;
    for (SlotNo chunk = 0; chunk < chunks_.size(); ++chunk) {
      if (chunks_[chunk].none() || graph.chunks[chunk]->version <= version_) continue;
      for (SlotNo room = chunk * kRun; room < (chunk + 1) * kRun; ++room) {
        if (Has(room) && graph.ChangedSince(version_, room) && IsEntered(graph, room)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr SlotNo kRun = ExitList::kRooms;

  bool IsEntered(const RoomSnapshot& graph, SlotNo room) const {
    const ExitList& list = graph.ExitsOf(room, Direction::kIn);
    for (std::uint32_t at = list.Begin(room); at < list.End(room); ++at) {
      const bool from_outside = list.entries[at].enabled && !Has(list.entries[at].room);
      if (from_outside && !rules_->EffectOf(list.TagsOf(at)).forbidden) return true;
    }
    return false;
  }

  std::vector<std::bitset<kRun>> chunks_;
  std::uint64_t version_;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace tusk::internal
