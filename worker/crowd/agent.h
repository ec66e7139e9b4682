// All that a crowd knows about one agent.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tusk/crowd.h"
#include "worker/crowd/right_of_way.h"
#include "worker/crowd/route.h"

namespace tusk::internal::crowd {

// A body and its profiles, which many agents share.
struct Kind {
  Body body;
  std::vector<std::string> profiles;
  std::size_t agents = 0;
  std::optional<BodyView> view{};  // Made on first need after an edit.
  bool weighs = false;             // Its profiles have costs, so a straight way may not be best.
};

// Why a route ends where it does.
enum class Ending : std::uint8_t {
  kOpen,     // It is partial or was cut, and more is to come.
  kGoal,     // It carries out the order.
  kClosest,  // The goal is out of reach, and nothing that the agent can reach is nearer.
  kNearby,   // The same, by the word of the backoff table, which heard it from another agent.
  kGaveUp,   // The search met its limit.
};

// What a request is for.
enum class Ask : std::uint8_t {
  kOrder,    // The order as it stands.
  kClosest,  // The same, in a form that is never backed off.
  kNearby,   // The way to the closest point that a backed-off answer named.
};

// A request that waits its turn.
struct Wish {
  double deadline = 0;           // On the crowd's clock. The earliest is served first.
  std::uint64_t not_before = 0;  // A tick.
};

// An agent's open request.
struct Inquiry {
  Ticket ticket{};
  Ask ask = Ask::kOrder;
  Point to{};
  std::uint64_t revision = 0;
  bool replaces = false;       // It cancelled another, and so will not be cancelled in its turn.
  std::vector<Point> trail{};  // The corners walked since, from where the request starts.
};

struct Agent {
  // The length below which a move of the agent or its goal is a small one.
  double slack() const { return std::max(4 * radius, speed / 4); }
  double SecondsFor(double distance) const { return speed > 0 ? distance / speed : 0; }
  bool cuts_corners() const { return !kind->weighs && margin == 0; }
  bool stops_short() const { return ending != Ending::kOpen && ending != Ending::kGoal; }

  // What every step reads comes first.
  Point at{};
  Point velocity{};
  double speed = 0;
  AgentState state = AgentState::kIdle;
  bool moved_by_game = false;
  bool waits_at_links = false;
  bool has_order = false;  // Until it arrives or is stopped.
  Ending ending = Ending::kOpen;
  bool covered = false;     // It is inside an obstacle, with no way out.
  bool retargeted = false;  // Its order has changed since the last Advance.
  bool placed = false;      // The game has set its position since the last Advance.
  Route route{};

  AgentId id{};  // Null in a free slot.
  Kind* kind = nullptr;
  double radius = 0;  // Of the circle about `at` that holds the body.
  double margin = 0;
  int priority = 0;
  Point was_at{};         // Before the game set its position.
  Point reported_step{};  // How far the game says that it has moved since the last Advance.
  Point heading{};        // The way that it last set out on a partial path.
  RightOfWay right_of_way{};
  Point turned_at{};      // Where a new route last turned it round.
  double reluctance = 1;  // Doubles each time that happens near there.

  Order order{};
  std::uint64_t revision = 0;        // Counts changes of the order.
  std::uint64_t route_revision = 0;  // The one that the route is for.
  Point searched_to{};               // The goal as of the last search.
  std::optional<Point> arrived_at{};

  std::optional<Wish> wish{};
  Inquiry inquiry{};
  std::optional<Point> nearby{};   // For the next request to lead to.
  bool wants_closest = false;      // It has been backed off since its last real search.
  std::uint64_t closest_from = 0;  // The tick from which it may get round the backoff again.
  double least_gap = kInfinity;    // The nearest to its goal that a search gave up.
};

}  // namespace tusk::internal::crowd
