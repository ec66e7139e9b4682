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
  bool has_costs = false;          // Its profiles have costs, so a straight way may not be best.
};

// Why a route ends where it does.
enum class Ending : std::uint8_t {
  kOpen,     // It is partial or was cut, and more is to come.
  kGoal,     // It carries out the order.
  kClosest,  // The goal is out of reach, and nothing that the agent can reach is nearer.
  kGaveUp,   // The search met its limit.
};

// A request that has not been sent to the service yet.
struct PendingRequest {
  double deadline = 0;           // On the crowd's clock. The earliest is served first.
  std::uint64_t not_before = 0;  // A tick.
};

// A request that the service has not finished answering.
struct RequestInFlight {
  Ticket ticket{};
  Point to{};
  std::uint64_t revision = 0;
  bool slow = false;           // It has outlived its first time box.
  std::vector<Point> trail{};  // The corners walked since, from where the request starts.
};

struct Agent {
  // The length below which a move of the agent or its goal is a small one.
  double slack() const { return std::max(4 * radius, speed / 4); }
  double SecondsFor(double distance) const { return speed > 0 ? distance / speed : 0; }
  bool cuts_corners() const { return !kind->has_costs && margin == 0; }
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
  double reluctance = 1;  // Scales the gain needed to turn it again; doubles with each turn there.

  Order order{};
  std::uint64_t revision = 0;        // Counts changes of the order.
  std::uint64_t route_revision = 0;  // The one that the route is for.
  Point searched_to{};               // The goal as of the last search.
  std::optional<Point> arrived_at{};

  std::optional<PendingRequest> pending{};
  bool queued = false;  // The path queue lists it.
  RequestInFlight in_flight{};
  bool backed_off = false;          // Since its last real search.
  std::uint64_t may_search_at = 0;  // The tick from which it may get round the backoff again.
  double least_gap = kInfinity;     // The nearest to its goal that a search gave up.
};

}  // namespace tusk::internal::crowd
