// The public RoomGraph: checks each edit, then makes it in the store.
#include <algorithm>
#include <utility>

#include "core/rooms/room_store.h"
#include "tusk/rooms.h"

namespace tusk {
namespace {

using internal::SlotNo;
using internal::SlotOf;

constexpr std::size_t kMostOfEither = 100'000'000;
constexpr std::size_t kMostTags = 256;

Error NoRoom() { return {"there is no such room; it may have been removed"}; }
Error NoExit() { return {"there is no such exit; it may have been removed"}; }

Result<> CheckCost(double cost) {
  if (cost >= 0 && cost <= 1e15) return {};
  return Error{"an exit's cost must be from 0 to 1e15"};
}

Result<> CheckTags(const std::vector<std::string>& tags) {
  if (tags.size() <= kMostTags) return {};
  return Error{"a room or an exit has at most 256 tags"};
}

absl::InlinedVector<internal::Tag, 2> HashedTags(const std::vector<std::string>& names) {
  // Most have one tag or none, which needs no sorting and no memory.
  if (names.size() == 1) return {internal::TagOf(names[0])};
  const std::vector<internal::Tag> tags = internal::TagsOf(names);
  return {tags.begin(), tags.end()};
}

template <class Id>
Id Refuse(Error error, Error* why) {
  if (why != nullptr) *why = std::move(error);
  return {};
}

}  // namespace

RoomGraph::RoomGraph() : store_(std::make_unique<internal::RoomStore>()) {}
RoomGraph::RoomGraph(RoomGraph&&) noexcept = default;
RoomGraph::~RoomGraph() = default;

RoomId RoomGraph::AddRoom(const Room& room, Error* why) {
  if (const Result<> tags = CheckTags(room.tags); !tags) return Refuse<RoomId>(tags.error(), why);
  if (room_count() == kMostOfEither) {
    return Refuse<RoomId>({"a graph holds at most 100 million rooms"}, why);
  }
  RoomId* named = room.name.empty() ? nullptr : &store_->by_name_[room.name];
  if (named != nullptr && *named) {
    return Refuse<RoomId>({"a room is already called '" + room.name + "'"}, why);
  }
  const RoomId id = store_->rooms_.Add({room.name, HashedTags(room.tags), {}, {}});
  if (named != nullptr) *named = id;
  store_->TouchRoom(SlotOf(id));
  store_->grown_ = store_->next_version();
  return id;
}

ExitId RoomGraph::AddExit(const Exit& exit, Error* why) {
  auto& rooms = store_->rooms_;
  if (!rooms.Has(exit.from) || !rooms.Has(exit.to)) return Refuse<ExitId>(NoRoom(), why);
  if (const Result<> cost = CheckCost(exit.cost); !cost) return Refuse<ExitId>(cost.error(), why);
  if (const Result<> tags = CheckTags(exit.tags); !tags) return Refuse<ExitId>(tags.error(), why);
  if (exit_count() == kMostOfEither) {
    return Refuse<ExitId>({"a graph holds at most 100 million exits"}, why);
  }
  const ExitId id = store_->exits_.Add(
      {SlotOf(exit.from), SlotOf(exit.to), exit.cost, true, HashedTags(exit.tags), exit.name});
  rooms[SlotOf(exit.from)].out.push_back(SlotOf(id));
  rooms[SlotOf(exit.to)].in.push_back(SlotOf(id));
  store_->TouchExit(SlotOf(id));
  store_->grown_ = store_->next_version();
  return id;
}

Result<> RoomGraph::Remove(RoomId room) {
  if (!store_->rooms_.Has(room)) return NoRoom();
  auto& stored = store_->rooms_[SlotOf(room)];
  while (!stored.out.empty()) store_->RemoveExit(stored.out.back());
  while (!stored.in.empty()) store_->RemoveExit(stored.in.back());
  store_->by_name_.erase(stored.name);
  store_->MarkStale(SlotOf(room));
  store_->rooms_.Remove(SlotOf(room));
  return {};
}

Result<> RoomGraph::Remove(ExitId exit) {
  if (!store_->exits_.Has(exit)) return NoExit();
  store_->RemoveExit(SlotOf(exit));
  return {};
}

Result<> RoomGraph::SetTags(RoomId room, const std::vector<std::string>& tags) {
  if (!store_->rooms_.Has(room)) return NoRoom();
  if (Result<> checked = CheckTags(tags); !checked) return checked;
  auto& stored = store_->rooms_[SlotOf(room)];
  if (const auto old = std::exchange(stored.tags, HashedTags(tags)); old == stored.tags) return {};
  store_->TouchRoom(SlotOf(room));
  for (const SlotNo exit : stored.in) store_->TouchExit(exit);
  store_->retagged_ = store_->next_version();
  return {};
}

Result<> RoomGraph::SetTags(ExitId exit, const std::vector<std::string>& tags) {
  if (!store_->exits_.Has(exit)) return NoExit();
  if (Result<> checked = CheckTags(tags); !checked) return checked;
  auto& stored = store_->exits_[SlotOf(exit)];
  if (const auto old = std::exchange(stored.tags, HashedTags(tags)); old == stored.tags) return {};
  store_->TouchExit(SlotOf(exit));
  store_->retagged_ = store_->next_version();
  return {};
}

Result<> RoomGraph::SetCost(ExitId exit, double cost) {
  if (!store_->exits_.Has(exit)) return NoExit();
  if (Result<> checked = CheckCost(cost); !checked) return checked;
  const double old = std::exchange(store_->exits_[SlotOf(exit)].cost, cost);
  if (cost != old) store_->TouchExit(SlotOf(exit));
  if (cost < old) store_->grown_ = store_->next_version();
  return {};
}

Result<> RoomGraph::SetEnabled(ExitId exit, bool enabled) {
  if (!store_->exits_.Has(exit)) return NoExit();
  if (std::exchange(store_->exits_[SlotOf(exit)].enabled, enabled) != enabled) {
    store_->TouchExit(SlotOf(exit));
  }
  return {};
}

RoomId RoomGraph::Find(std::string_view name) const {
  const auto found = store_->by_name_.find(absl::string_view(name.data(), name.size()));
  return found == store_->by_name_.end() ? RoomId{} : found->second;
}

std::string_view RoomGraph::NameOf(RoomId room) const {
  return store_->rooms_.Has(room) ? store_->rooms_[SlotOf(room)].name : std::string_view();
}

std::string_view RoomGraph::NameOf(ExitId exit) const {
  return store_->exits_.Has(exit) ? store_->exits_[SlotOf(exit)].name : std::string_view();
}

std::vector<ExitId> RoomGraph::ExitsBetween(RoomId from, RoomId to) const {
  std::vector<ExitId> exits;
  if (!store_->rooms_.Has(from) || !store_->rooms_.Has(to)) return exits;
  for (const SlotNo exit : store_->rooms_[SlotOf(from)].out) {
    if (store_->exits_[exit].to == SlotOf(to)) exits.push_back(store_->exits_.IdOf(exit));
  }
  return exits;
}

std::size_t RoomGraph::room_count() const { return store_->rooms_.size(); }
std::size_t RoomGraph::exit_count() const { return store_->exits_.size(); }

}  // namespace tusk
