// All that a crowd knows about one agent.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tusk/crowd.h"
#include "worker/crowd/route.h"
#include "worker/crowd/surroundings.h"

namespace tusk::internal::crowd {

// A body with its profiles and walker, which many agents share.
struct Kind {
  Body body;
  std::vector<std::string> profiles;
  Walker walker;
  std::size_t agents = 0;
  std::optional<Surroundings> world{};  // Made on first need after an edit.
  Error refusal{};                      // Why that last failed.
  bool has_costs = false;  // Its profiles have costs, so a straight way may not be best.
};

// Why a route ends where it does.
enum class Ending : std::uint8_t {
  kOpen,     // It is partial or was cut, and more is to come.
  kGoal,     // It carries out the order.
  kClosest,  // The goal is out of reach, and nothing that the agent can reach is nearer.
  kGaveUp,   // The search met its limit.
};

// What kind of place an agent has been given among others with the same goal.
enum class Place : std::uint8_t {
  kNone,
  kAtGoal,    // Standing there carries out the order.
  kOverflow,  // Outside the order's range, which is full.
  kShort,     // Near the closest point to a goal that is out of reach.
  kNoRoom,    // None could be found, so it heads for the goal itself.
};

// What a request is for.
enum class Purpose : std::uint8_t {
  kOrder,
  kRecheck,     // Whether an agent with a kShort place can now get nearer to its goal.
  kRoundFirm,   // A detour round agents that will not make way.
  kRoundQueue,  // A detour round a queue.
};

// A request that has not been sent to the service yet.
struct PendingRequest {
  double deadline = 0;           // On the crowd's clock. The earliest is served first.
  std::uint64_t not_before = 0;  // A tick.
};

// A request that the service has not finished answering.
struct RequestInFlight {
  Ticket ticket{};
  Purpose purpose = Purpose::kOrder;
  Position to{};
  std::uint64_t revision = 0;
  std::uint64_t world_version = 0;
  bool slow = false;              // It has outlived its first time box.
  std::vector<Position> trail{};  // The corners walked since, from where the request starts.
};

// Where a route goes through a portal.
struct Crossing {
  std::uint32_t portal = 0;
  bool forward = true;  // Along the portal's normal.
  double left = 0;      // The walk from there to the route's end.
};

// What Traffic knows of an agent.
struct Itinerary {
  std::vector<Crossing> crossings{};  // The next few, in order.
  double scanned_from = 0;            // The stretch of route that they cover, as walks left.
  double scanned_to = 0;
  Point scanned_at{};                   // Where the agent was when it last started afresh.
  std::optional<Point> came_through{};  // The last portal passed, while that is near.
  std::optional<Crossing> waits_at{};   // It lets the opposite stream through there first.
  double waited = 0;                    // For how many seconds.
  bool overdue = false;                 // Which is too long.
  bool gave_way = false;                // It waited in the round before.
  bool inside = false;      // It has entered a passage for one stream, with the right of way.
  double delay = 0;         // The seconds that it expects to lose in the longest queue.
  std::uint32_t queue = 0;  // The portal of that queue.
  std::optional<double> detour_costs{};  // Seconds more, as its last search round a queue found.
};

// What Avoidance knows of an agent.
struct Progress {
  bool walks = false;             // On a route. Otherwise the rest is about the way home.
  double least_left = kInfinity;  // The shortest that its route has been lately.
  double stalled = 0;             // Seconds since that last fell.
  bool reported = false;          // The game has been told of this jam.
  bool opposed = false;           // One who is not going its way is in front of it.
  bool follows = false;           // One of higher rank is beside it.
  bool jostled = false;           // Others changed its last step.
  int overlaps = 0;               // With how many others, as the last tick began.
  bool has_chosen = false;        // It chose its course in the last tick.
  bool squeezing = false;         // It slips through those in its way.
  Point course{};                 // The direction that it last steered in, or was driven in.
};

// A size that is a multiple of 512 bytes puts all agents in a few sets of the cache, and walking
// them then takes a seventh longer.
struct Agent {
  // The length below which a move of the agent or its goal is a small one.
  double slack() const { return std::max(4 * radius, speed / 4); }
  double SecondsFor(double distance) const { return speed > 0 ? distance / speed : 0; }
  bool cuts_corners() const { return !kind->has_costs && margin == 0; }
  bool stops_short() const { return ending != Ending::kOpen && ending != Ending::kGoal; }
  bool has_inertia() const { return acceleration > 0 || turn_rate > 0; }
  bool has_place() const { return place != Place::kNone && place != Place::kNoRoom; }
  bool has_ring_place() const { return place == Place::kAtGoal && HasRange(given); }
  bool walks() const { return state == AgentState::kWalking && speed > 0 && !route.done(); }
  Heights span() const { return {at.height, at.height + StatureOf(kind->walker)}; }
  Position goal() const { return {given.to, goal_height}; }
  // The goal, or its own place there.
  Position target() const { return {order.to, has_place() ? order.to_height : goal_height}; }
  Position route_end() const { return route.done() ? at : route.end(); }
  // Whether it lets itself be pushed by `other`.
  bool YieldsTo(const Agent& other) const {
    return speed > 0 && !covered && state != AgentState::kAtLink &&
           (has_order || !holds_position) && team == other.team && mass <= other.mass;
  }

  // What every step reads comes first.
  Position at{};
  Point velocity{};
  double speed = 0;
  AgentState state = AgentState::kIdle;
  bool moved_by_game = false;
  bool waits_at_links = false;
  bool holds_position = false;
  bool has_order = false;  // Until it arrives or is stopped.
  Ending ending = Ending::kOpen;
  bool covered = false;  // It is inside an obstacle, with no way out.
  Route route{};
  double acceleration = 0;
  double turn_rate = 0;
  Point heading{1, 0};

  AgentId id{};  // Null in a free slot.
  Kind* kind = nullptr;
  double radius = 0;  // Of the circle about `at` that holds the body.
  double mass = 1;
  int team = 0;
  int priority = 0;
  double margin = 0;
  Progress progress{};
  Circle open_ground{{}, -1};  // It fits anywhere in here. Negative if that is out of date.
  Itinerary itinerary{};
  bool retargeted = false;        // Its order has changed since the last Advance.
  bool placed = false;            // The game has set its position since the last Advance.
  bool placed_at_height = false;  // And gave a height, so it need not have kept to its floor.
  std::uint32_t link_waits = 0;   // Ticks for which the exit of its link has been taken.
  Position was_at{};              // Before the game set its position.
  Point reported_step{};          // How far the game says that it has moved since the last Advance.
  Point set_out{};                // The way that it last set out on a partial path.
  Point turned_at{};              // Where a new route last turned it round.
  double reluctance = 1;  // Scales the gain needed to turn it again; doubles with each turn there.

  Order given{};                     // By the game.
  double goal_height = 0;            // Of the floor under `given.to`.
  Order order{};                     // The same, or the way to its place.
  bool in_group = false;             // The order came from MoveGroup.
  double given_at = 0;               // On the crowd's clock.
  std::uint64_t revision = 0;        // Counts changes of `order`.
  std::uint64_t route_revision = 0;  // The one that the route is for.
  Position searched_to{};            // The goal as of the last search.
  std::optional<Position> home{};    // Where it came to rest, and returns to when pushed.
  Place place = Place::kNone;
  Position anchor{};         // Where its route ended before it was given a place.
  bool lost_place = false;   // One that it was given proved to be out of reach.
  bool sealed = false;       // Firm agents have cut its route short.
  bool seal_broken = false;  // One of them may have left since.
  double next_detour = 0;    // The time from which it may look for a way round them, or a queue.

  std::optional<PendingRequest> pending{};
  bool queued = false;      // The path queue lists it.
  bool rechecks = false;    // Its next request is a Purpose::kRecheck.
  bool backed_off = false;  // Since its last real search.
  RequestInFlight in_flight{};
  std::uint64_t may_search_at = 0;  // The tick from which it may get round the backoff again.
  double least_gap = kInfinity;     // The nearest to its goal that a search gave up.
};

inline AgentSpec SpecOf(const Agent& a) {
  return {a.at,           a.kind->body,     a.speed,         a.kind->profiles,
          a.margin,       a.priority,       a.moved_by_game, a.waits_at_links,
          a.acceleration, a.turn_rate,      a.heading,       a.mass,
          a.team,         a.holds_position, a.at.height,     a.kind->walker};
}

// A member of a group that was sent to a point does not stop until it has been given a place.
inline bool AwaitsPlace(const Agent& agent) {
  return agent.in_group && agent.place == Place::kNone && IsToPoint(agent.given) &&
         agent.given.range == 0;
}

}  // namespace tusk::internal::crowd
