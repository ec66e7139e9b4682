// How the navigator takes the service's updates.
#include <optional>
#include <utility>

#include "worker/crowd/navigator.h"

namespace tusk::internal::crowd {
namespace {

// To turn an agent round, a route must be shorter by its radius and this share of the way.
constexpr double kClearlyShorter = 0.02;
// Turns within this many slacks of each other are one bout of dithering.
constexpr double kTurningRoom = 2;
// An agent that has stopped short does not stir for less than this share of its slack.
constexpr double kWorthAStep = 0.01;

// The update's path from where the agent now is. The agent retraces its trail only while none of
// the path is in sight, as when a partial path has led it into a dead end.
std::optional<Route> Joined(const Agent& agent, Surroundings& world, const PathUpdate& update) {
  if (update.points.empty()) return std::nullopt;
  const bool fixed = agent.in_flight.purpose >= Purpose::kRoundFirm;
  const bool cuts = agent.cuts_corners() && !fixed;
  Route route(update, fixed);
  if (agent.at == route.last()) return route;
  if (route.Join(world, agent.at, cuts)) return route;
  const std::vector<Position>& trail = agent.in_flight.trail;
  for (auto turn = trail.end(); turn != trail.begin();) {
    if (!route.Join(world, *--turn, cuts)) continue;
    for (; turn != trail.end(); ++turn) {
      if (!world.IsClear(*turn, route.next().at)) return std::nullopt;
      // Where the trail has looped, the later corner sees past the earlier ones.
      while (route.PassIfClear(world, *turn)) {
      }
      route.GoVia(*turn);
    }
    if (!world.IsClear(agent.at, route.next().at)) return std::nullopt;
    while (cuts && route.Skip(world, agent.at, true)) {
    }
    return route;
  }
  return std::nullopt;
}

Position EndOf(const PathUpdate& update) {
  return {update.points, update.heights, update.points.size() - 1};
}

Point HeadingOf(const Route& route, const Agent& agent) {
  return route.After(agent.at, agent.slack()) - agent.at;
}

// Whether the agent should keep to its route, because the new one is no real gain. Where there
// are costs, a route of a quite different length is taken on the service's word.
bool IsNoBetter(Agent& agent, Surroundings& world, const Route& route, const PathUpdate& update) {
  Route& old = agent.route;
  if (agent.ending != Ending::kGoal || old.done()) return false;
  if (agent.route_revision != agent.revision) {
    if (!old.Redirect(world, agent.at, agent.order, agent.target())) return false;
    agent.route_revision = agent.revision;
    if (old.IsDetour()) return true;  // The new route knows nothing of what it leads round.
  }
  const Point before = HeadingOf(old, agent);
  const Point after = HeadingOf(route, agent);
  const bool turns = Dot(Unit(before), Unit(after)) < 0.9;
  if (Distance(agent.at, agent.turned_at) > kTurningRoom * agent.slack()) agent.reluctance = 1;
  const double margin =
      turns ? agent.reluctance * (agent.radius + kClearlyShorter * old.Left(agent.at)) : 0;
  const double gain = old.Left(agent.at) - route.Left(agent.at);
  const bool by_length = agent.cuts_corners() && update.links.empty() && !old.HasLink();
  if ((by_length ? gain : std::abs(gain)) < margin) return true;
  if (Dot(before, after) < 0) {  // Or a goal that dodges to and fro could hold the agent for ever.
    agent.turned_at = agent.at;
    agent.reluctance *= 2;
  }
  return false;
}

}  // namespace

void Navigator::Receive(Agent& agent, const PathUpdate& update) {
  Surroundings* world = WorldOf(agent);
  if (world == nullptr) return;
  const Purpose purpose = agent.in_flight.purpose;
  if (purpose >= Purpose::kRoundFirm) return ReceiveDetour(agent, *world, update);
  if (purpose == Purpose::kRecheck && !ReceiveRecheck(agent, *world, update)) return;
  if (update.status == Status::kPartial) return ReceivePartial(agent, *world, update);
  agent.pending.reset();
  agent.searched_to = agent.in_flight.to;
  if (agent.has_place() && agent.in_flight.revision == agent.revision &&
      (update.status == Status::kUnreachable || update.status == Status::kBackedOff)) {
    return LosePlace(agent);
  }
  if (!agent.has_place()) agent.sealed = false;
  switch (update.status) {
    case Status::kFound:
    case Status::kUnreachable:
      agent.backed_off = false;
      return ReceivePath(agent, *world, update,
                         update.status == Status::kFound ? Ending::kGoal : Ending::kClosest);
    case Status::kGaveUp:
      return ReceiveGaveUp(agent, *world, update);
    case Status::kBackedOff:
      // The table's closest point was found for another agent, perhaps on another side.
      agent.backed_off = true;
      if (!agent.stops_short()) {
        agent.ending = Ending::kOpen;
        agent.may_search_at = 0;
      }
      queue_.Want(agent, 0, agent.may_search_at - std::min(agent.may_search_at, queue_.tick()));
      return CatchUp(agent, *world);
    case Status::kInvalid:
      return GetStuck(agent, update.reason);
    default:  // Busy, cancelled by a reset, or begun where an edit has since moved the agent from.
      return queue_.Want(agent, 0);
  }
}

void Navigator::ReceivePartial(Agent& agent, Surroundings& world, const PathUpdate& update) {
  if (agent.ending != Ending::kOpen) return;  // A whole route is better than part of one.
  std::optional<Route> route = Joined(agent, world, update);
  if (!route) return;
  route->CutAtLink();  // There may be no way back.
  if (route->done()) return;
  // The most promising point hops between the sides of an obstacle. Turn only to get nearer.
  const Point heading = HeadingOf(*route, agent);
  if (heading == Point{}) return;
  if (Dot(heading, agent.set_out) < 0) {
    const double gain =
        Distance3(agent.route_end(), agent.target()) - Distance3(route->end(), agent.target());
    if (gain < agent.slack()) return;
  }
  agent.set_out = heading;
  Follow(agent, *std::move(route), Ending::kOpen);
  CatchUp(agent, world);
}

void Navigator::ReceivePath(Agent& agent, Surroundings& world, const PathUpdate& update,
                            Ending ending) {
  std::optional<Route> route = Joined(agent, world, update);
  if (!route) return queue_.Want(agent, 0);
  const Position target = agent.target();
  std::uint64_t revision = agent.in_flight.revision;
  if (ending == Ending::kGoal && revision != agent.revision && agent.cuts_corners() &&
      route->Redirect(world, agent.at, agent.order, target)) {
    revision = agent.revision;
  }
  if (ending == Ending::kClosest && agent.state == AgentState::kStoppedShort &&
      Distance3(agent.at, target) - Distance3(route->end(), target) < kWorthAStep * agent.slack()) {
    agent.route_revision = revision;
  } else if (ending != Ending::kGoal || !IsNoBetter(agent, world, *route, update)) {
    Follow(agent, *std::move(route), ending);
    agent.route_revision = revision;
  }
  CatchUp(agent, world);
  if (agent.route_revision != agent.revision) Pursue(agent);
}

void Navigator::ReceiveGaveUp(Agent& agent, Surroundings& world, const PathUpdate& update) {
  if (agent.ending == Ending::kGoal && !agent.route.done()) return;
  const double gap = update.points.empty() ? kInfinity : Distance3(EndOf(update), agent.target());
  if (gap >= agent.least_gap - kWorthAStep * agent.slack()) {
    return GetStuck(agent, "the search gave up: " + update.reason);
  }
  agent.least_gap = gap;
  ReceivePath(agent, world, update, Ending::kGaveUp);
}

void Navigator::LosePlace(Agent& agent) {
  StartOver(agent);
  if (std::exchange(agent.lost_place, true)) agent.place = Place::kNoRoom;
}

bool Navigator::ReceiveRecheck(Agent& agent, Surroundings& world, const PathUpdate& update) {
  if (!update.final()) return false;
  const bool nearer = update.status == Status::kUnreachable &&
                      Distance3(EndOf(update), agent.goal()) <
                          Distance3(agent.anchor, agent.goal()) - agent.slack();
  if (agent.in_flight.revision == agent.revision && (update.status == Status::kFound || nearer)) {
    LeavePlace(agent);
    agent.in_flight.revision = agent.revision;
    agent.ending = Ending::kOpen;
    return true;
  }
  if (agent.route_revision != agent.revision || agent.ending == Ending::kOpen)
    queue_.Want(agent, 0);
  CatchUp(agent, world);
  return false;
}

void Navigator::ReceiveDetour(Agent& agent, Surroundings& world, const PathUpdate& update) {
  // A queue must cost this much more than the way round it, since the estimate is rough.
  constexpr double kCaution = 1.4;
  if (!update.final() || !agent.walks() || update.status == Status::kCancelled) return;
  const bool round_queue = agent.in_flight.purpose == Purpose::kRoundQueue;
  std::optional<Route> route = Joined(agent, world, update);
  if (round_queue) agent.itinerary.detour_costs = kInfinity;
  if (!route) return;
  if (update.status == Status::kFound) {
    Route rest = agent.route;
    if (!rest.Join(world, route->end(), false)) return;
    route->Append(rest);
    if (round_queue) {
      const double more = agent.SecondsFor(route->Left(agent.at) - agent.route.Left(agent.at));
      agent.itinerary.detour_costs = kCaution * more;
      if (kCaution * more > agent.itinerary.delay) return;
    }
    Follow(agent, *std::move(route), agent.ending);
  } else if (round_queue || agent.in_flight.revision != agent.revision) {
    return;
  } else {
    Seal(agent, *std::move(route));
  }
  CatchUp(agent, world);
}

void Navigator::CatchUp(Agent& agent, Surroundings& world) {
  const std::uint64_t seen = agent.in_flight.world_version;
  if (seen == world.world_version()) return;
  if (!missed_ || missed_->since() != seen) missed_.emplace(service_, seen);
  ReviewRoute(agent, world, *missed_);
  ReviewPrices(agent, seen);
}

}  // namespace tusk::internal::crowd
