// What every service says about a request, whatever it routes over.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Xlib has a macro of this name.
#pragma push_macro("Status")
#undef Status

namespace tusk {

// Names one request. Zero is null, and a ticket is never handed out twice.
struct Ticket {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const Ticket&, const Ticket&) = default;
};

enum class Status : std::uint8_t {
  kPartial,       // Not final: a clear path to the most promising place so far.
  kFound,         // A path to the goal, or into its range.
  kUnreachable,   // Proved. Comes with a path to the closest place that can be reached.
  kGaveUp,        // A configured limit ended the search. Comes with the best partial path.
  kStartBlocked,  // The body does not fit at the start, nor within `snap` of it.
  kBackedOff,     // Not searched: this has just failed repeatedly.
  kThrottled,     // Not searched: the agent's path or running search still stands.
  kCancelled,     // By the caller, or by the agent's newer request.
  kBusy,          // The queue is full.
  kInvalid,       // A bad request; see `reason`.
};
using UpdateStatus = Status;  // For a file that includes Xlib.

// "partial", "found", "gave_up" and so on.
std::string_view ToString(Status status);

struct Update {
  Ticket ticket{};
  Status status = Status::kInvalid;
  double length = 0;                // In the map's units.
  double cost = 0;                  // The length, weighed by the request's profiles.
  std::uint64_t world_version = 0;  // The version that the answer was checked against.
  std::string reason{};             // Why the request is invalid or was given up.

  // Every request gets exactly one final update, last.
  bool final() const { return status != Status::kPartial; }
};

}  // namespace tusk

#pragma pop_macro("Status")
