// Rooms joined by one-way exits, as in a MUD or a dungeon, and routes through them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/result.h"
#include "tusk/update.h"

namespace tusk {

namespace internal {
class RoomStore;
}

// Zero is null, and an id is never handed out twice.
struct RoomId {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const RoomId&, const RoomId&) = default;
};

// Zero is null, and an id is never handed out twice.
struct ExitId {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const ExitId&, const ExitId&) = default;
};

struct Room {
  std::string name{};               // Unique, unless empty.
  std::vector<std::string> tags{};  // They apply to every exit into the room.
};

// Taking it costs `cost`, times the profiles' costs for its tags, plus their tolls.
struct Exit {
  RoomId from{};
  RoomId to{};
  double cost = 1;  // From 0 to 1e15.
  std::vector<std::string> tags{};
  std::string name{};  // Such as "north". May repeat.
};

// Fill one, then move it into a RoomService; ids stay valid there. It belongs to one thread at a
// time. A refused edit changes nothing.
class RoomGraph {
 public:
  RoomGraph();
  RoomGraph(RoomGraph&&) noexcept;
  // A service lends its own to be edited, and what it has learned would not fit another.
  RoomGraph& operator=(RoomGraph&&) = delete;
  ~RoomGraph();

  // Both return the null id if refused, with the reason in `why`.
  RoomId AddRoom(const Room& room, Error* why = nullptr);
  ExitId AddExit(const Exit& exit, Error* why = nullptr);

  // Also removes the exits into and out of the room.
  Result<> Remove(RoomId room);
  Result<> Remove(ExitId exit);
  Result<> SetTags(RoomId room, const std::vector<std::string>& tags);
  Result<> SetTags(ExitId exit, const std::vector<std::string>& tags);
  Result<> SetCost(ExitId exit, double cost);
  // An exit that is switched off, like a shut door, keeps its id and cannot be taken.
  Result<> SetEnabled(ExitId exit, bool enabled);

  // Null if no room has just this name.
  RoomId Find(std::string_view name) const;
  // Empty if there is no such room or exit. Valid until the next edit.
  std::string_view NameOf(RoomId room) const;
  std::string_view NameOf(ExitId exit) const;
  // The exits from one room to another, the oldest first.
  std::vector<ExitId> ExitsBetween(RoomId from, RoomId to) const;
  std::size_t room_count() const;
  std::size_t exit_count() const;

 private:
  friend class internal::RoomStore;
  std::unique_ptr<internal::RoomStore> store_;
};

struct RoomRequest {
  RoomId from{};
  RoomId to{};
  std::vector<std::string> profiles{};  // By name.
  // The game's own number for who asks. Requests that share one throttle and replace each other.
  std::optional<std::uint64_t> agent{};
  int priority = 0;  // Higher is served sooner.
};

// `length` is the sum of the exits' own costs. Rooms have no distance, so an unreachable goal has
// no closest room: the route is then the start alone.
struct RoomUpdate : Update {
  std::vector<RoomId> stops{};  // Both ends included.
  std::vector<ExitId> exits{};  // exits[i] leads from stops[i] to stops[i + 1].
};

}  // namespace tusk
