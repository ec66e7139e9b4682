#include "core/rooms/upstream.h"

#include <bit>
#include <utility>

namespace tusk::internal {

static_assert(ExitList::kRooms == 64, "a chunk's rooms fill one mask");

Upstream::Upstream(const RoomWalk& walk, const RoomSnapshot& graph,
                   std::shared_ptr<const Rules> rules)
    : masks_(graph.chunks.size()), version_(graph.version), rules_(std::move(rules)) {
  walk.ForEachReached(
      [this](SlotNo room, double) { masks_[room / 64] |= std::uint64_t{1} << (room % 64); });
}

bool Upstream::Has(SlotNo room) const {
  return room / 64 < masks_.size() && ((masks_[room / 64] >> (room % 64)) & 1U) != 0;
}

bool Upstream::IsSealedIn(const RoomSnapshot& graph) const {
  if (graph.version <= version_) return graph.version == version_;
  for (std::size_t chunk = 0; chunk < masks_.size(); ++chunk) {
    if (masks_[chunk] == 0 || graph.chunks[chunk]->version <= version_) continue;
    for (std::uint64_t mask = masks_[chunk]; mask != 0; mask &= mask - 1) {
      const auto room = static_cast<SlotNo>(chunk * 64 + std::countr_zero(mask));
      if (graph.ChangedSince(version_, room) && IsEnteredFromOutside(graph, room)) return false;
    }
  }
  return true;
}

bool Upstream::IsEnteredFromOutside(const RoomSnapshot& graph, SlotNo room) const {
  const ExitList& list = graph.ExitsOf(room, Way::kIn);
  for (std::uint32_t at = list.Begin(room); at < list.End(room); ++at) {
    if (list.entries[at].enabled && !Has(list.entries[at].room) &&
        !rules_->EffectOf(list.TagsOf(at)).forbidden) {
      return true;
    }
  }
  return false;
}

}  // namespace tusk::internal
