#include "worker/crowd/navigator.h"

#include <algorithm>
#include <utility>
#include <variant>

namespace tusk::internal::crowd {
namespace {

// A goal is searched for again once it has moved by this share of the way to it.
constexpr double kDrift = 0.1;
// One that moves by this share at a stroke is a different goal.
constexpr double kJump = 0.5;
// As kLead, for a first path. A wait is the larger share of a short trip, so near goals go first.
constexpr double kFirstLead = 1e-3;
// Rounding can leave an agent this share of its slack inside a wall, which is not worth an event.
constexpr double kNudge = 1e-3;

bool IsDifferent(const Agent& agent, const Order& order) {
  const Order& old = agent.given;
  if (order.goal.index() != old.goal.index() || order.clear_line != old.clear_line) return true;
  if (order.goal != old.goal && !std::holds_alternative<ToAnyOf>(order.goal)) return true;
  const double moved = Distance(order.to, old.to) + std::abs(order.range - old.range);
  return moved > std::max(agent.slack(), kJump * Distance(agent.at, old.to));
}

// One that has settled beside its place stays there, unless the place is in or round a ring.
Position HomeOf(const Agent& agent) {
  const bool ringed = agent.has_place() && agent.place != Place::kShort && HasRange(agent.given);
  return ringed ? agent.target() : agent.at;
}

}  // namespace

Surroundings* Navigator::WorldOf(Agent& agent) {
  Surroundings* world = roster_.WorldOf(agent);
  if (world == nullptr && agent.has_order) GetStuck(agent, agent.kind->refusal.message);
  return world;
}

bool Navigator::IsCarriedOut(const Agent& agent) {
  const Order& order = agent.order;
  const double distance = Distance3(agent.at, agent.target());
  if (std::holds_alternative<AwayFrom>(order.goal)) {
    return distance >= order.range && !order.clear_line;
  }
  return IsToPoint(order) && distance <= order.range && !AwaitsPlace(agent) &&
         (!order.clear_line || roster_.WorldOf(agent)->Sees(agent.at, agent.target()));
}

bool Navigator::Give(Agent& agent, const Order& order, bool in_group) {
  const bool rests =
      agent.home && (agent.has_place() || Distance3(*agent.home, agent.at) <= 2 * agent.radius);
  const bool same = order == agent.given && in_group == agent.in_group;
  if ((agent.has_order || rests) && same) return false;
  if ((!agent.has_order && !rests) || IsDifferent(agent, order)) {
    // A quick search is left to finish, or an order that changed on every tick would get no path.
    if (agent.in_flight.slow) queue_.Withdraw(agent);
    Restart(agent);
  } else if (!agent.has_order) {
    agent.state = AgentState::kWaiting;
  }
  agent.given = order;
  agent.in_group = in_group;
  agent.given_at = queue_.clock();
  agent.has_order = true;
  agent.lost_place = false;
  agent.home.reset();
  agent.least_gap = kInfinity;
  LeavePlace(agent);
  return true;
}

void Navigator::GivePlace(Agent& agent, Position at, Place place) {
  if (!agent.has_place()) agent.anchor = agent.route_end();
  agent.place = place;
  if (place == Place::kNoRoom) return;
  agent.order = {.to = at, .to_height = at.height};
  ++agent.revision;
  agent.backed_off = false;
  agent.ending = Ending::kGoal;  // It walks on along its route until the new one comes.
  if (agent.route.done()) agent.state = AgentState::kWaiting;
  queue_.Want(agent, 0);
}

void Navigator::SwapPlaces(Agent& a, Agent& b) {
  const Position a_place = a.home.value_or(a.target());
  const Position b_place = b.home.value_or(b.target());
  for (const auto& [agent, place] : {std::pair(&a, b_place), std::pair(&b, a_place)}) {
    agent->order = {.to = place, .to_height = place.height};
    if (agent->home) {
      agent->home = place;
      agent->progress.stalled = 0;
      agent->progress.least_left = kInfinity;
    } else {
      agent->searched_to = place;
      agent->route = Route({{agent->at}, {place}});
    }
  }
}

void Navigator::LeavePlace(Agent& agent) {
  agent.place = Place::kNone;
  agent.order = agent.given;
  ++agent.revision;
}

void Navigator::StartOver(Agent& agent) {
  if (!agent.has_order) return;
  queue_.Withdraw(agent);
  LeavePlace(agent);
  Restart(agent);
  agent.least_gap = kInfinity;
  Pursue(agent);
}

// Forgets the route and all that was learned about the goal.
void Navigator::Restart(Agent& agent) {
  agent.route = {};
  agent.ending = Ending::kOpen;
  if (!agent.covered) agent.state = AgentState::kWaiting;
  agent.set_out = {};
  agent.reluctance = 1;
  agent.sealed = false;
  agent.home.reset();
  agent.backed_off = false;
  agent.may_search_at = 0;
}

void Navigator::Stop(Agent& agent) {
  queue_.Withdraw(agent);
  Restart(agent);
  if (!agent.covered) agent.state = AgentState::kIdle;
  agent.has_order = false;
}

void Navigator::Arrive(Agent& agent) {
  if (agent.has_place() && agent.place != Place::kAtGoal) return StopShort(agent);
  Stop(agent);
  agent.ending = Ending::kGoal;
  agent.home = HomeOf(agent);
  roster_.Raise(agent, AgentEventKind::kArrived, agent.at, agent.at);
}

void Navigator::StopShort(Agent& agent) {
  agent.route = {};
  agent.ending = Ending::kClosest;
  if (std::exchange(agent.state, AgentState::kStoppedShort) == AgentState::kStoppedShort) return;
  if (agent.has_place()) agent.home = HomeOf(agent);
  roster_.Raise(agent, AgentEventKind::kAsCloseAsItGets, agent.at, agent.at,
                agent.sealed ? "agents that stand firm block the way" : "");
}

void Navigator::Seal(Agent& agent, Route route) {
  if (agent.has_place()) return LosePlace(agent);
  agent.sealed = true;
  route.done() ? StopShort(agent) : Follow(agent, std::move(route), Ending::kClosest);
}

void Navigator::GetStuck(Agent& agent, const std::string& reason) {
  agent.route = {};
  agent.ending = Ending::kGaveUp;
  constexpr double kNoHurry = 0.5;
  if (agent.has_order && !agent.covered) queue_.Want(agent, kNoHurry, queue_.retry_ticks());
  if (std::exchange(agent.state, AgentState::kStuck) == AgentState::kStuck) return;
  roster_.Raise(agent, AgentEventKind::kStuck, agent.at, agent.at, reason);
}

void Navigator::Follow(Agent& agent, Route route, Ending ending) {
  agent.route = std::move(route);
  agent.ending = ending;
  agent.home.reset();
  agent.state = AgentState::kWalking;
}

void Navigator::Aim(Agent& agent, Surroundings& world) {
  const Position given(agent.given.to, agent.given.to_height);
  const Position old = agent.goal();
  agent.goal_height = world.Under(given).value_or(given).height;
  if (world.AreLevel(old, agent.goal())) return;
  LeavePlace(agent);
  queue_.Want(agent, kLead * agent.SecondsFor(agent.route.Left(agent.at)));
}

void Navigator::Pursue(Agent& agent) {
  if (!agent.has_order || agent.covered) return;
  Surroundings* world = WorldOf(agent);
  if (world == nullptr) return;
  Aim(agent, *world);
  if (agent.state == AgentState::kAtLink) return;
  if (IsCarriedOut(agent)) return Arrive(agent);
  if (agent.ending == Ending::kOpen) {
    return queue_.Want(agent, kFirstLead * agent.SecondsFor(Distance(agent.at, agent.order.to)));
  }
  if (agent.route_revision == agent.revision) return;

  const Order& order = agent.order;
  const Position target = agent.target();
  Route& route = agent.route;
  if (agent.ending == Ending::kGoal && route.legs() <= 1 &&
      route.Redirect(*world, agent.at, order, target)) {
    agent.route_revision = agent.revision;
    agent.state = AgentState::kWalking;
    if (route.legs() == 1 && agent.cuts_corners()) agent.searched_to = target;
  }
  const double left = route.Left(agent.at);
  const double gap = Distance3(agent.route_end(), target);
  const double seconds = kLead * agent.SecondsFor(left);
  if (Distance3(target, agent.searched_to) > kDrift * (left + gap) ||
      (route.done() && agent.ending == Ending::kGoal) ||
      std::holds_alternative<ToAnyOf>(order.goal)) {
    queue_.Want(agent, seconds);
  } else if (agent.route_revision != agent.revision && (agent.stops_short() || !IsToPoint(order))) {
    queue_.Want(agent, seconds, queue_.retry_ticks());  // Even a small move may change everything.
  }
}

void Navigator::Finish(Agent& agent) {
  const Ending ending = agent.ending;
  if (AwaitsPlace(agent) && ending != Ending::kOpen && ending != Ending::kGaveUp) {
    agent.state = AgentState::kWaiting;
    return Pursue(agent);
  }
  if (ending == Ending::kGoal && agent.route_revision == agent.revision) return Arrive(agent);
  if (ending == Ending::kClosest) {
    StopShort(agent);
  } else {
    agent.state = AgentState::kWaiting;
    if (ending != Ending::kGoal) queue_.Want(agent, 0);
  }
  Pursue(agent);
}

void Navigator::ReachLink(Agent& agent) {
  const Position from = agent.at;
  const Position exit = agent.route.next().at;
  const ObstacleId link = roster_.WorldOf(agent)->LinkBetween(agent.route.last(), exit);
  if (agent.in_flight.ticket) {  // Its answer would start on this side.
    queue_.Withdraw(agent);
    queue_.Want(agent, 0);
  }
  agent.state = AgentState::kAtLink;
  if (!agent.waits_at_links) CrossLink(agent);
  roster_.Raise(agent, AgentEventKind::kReachedLink, from, agent.waits_at_links ? exit : agent.at);
  roster_.events().back().link = link;
}

void Navigator::CrossLink(Agent& agent) {
  const Position exit = agent.route.next().at;
  agent.at = find_landing ? find_landing(agent, exit).value_or(exit) : exit;
  agent.link_waits = 0;
  agent.route.Pass();
  agent.state = AgentState::kWalking;
  roster_.landed().push_back(agent.id);
  if (Surroundings* world = agent.at != exit ? WorldOf(agent) : nullptr) Stray(agent, *world, exit);
  if (agent.route_revision != agent.revision) queue_.Want(agent, 0);
}

bool Navigator::KeepFloor(Agent& agent, Surroundings& world) {
  const std::optional<Position> floor = world.Under(agent.at);
  if (!floor || !world.AreLevel(*floor, agent.at)) return false;
  if (agent.home) agent.home->height += floor->height - agent.at.height;
  agent.at = *floor;
  return true;
}

bool Navigator::Displace(Agent& agent, Surroundings& world) {
  const bool has_floor = KeepFloor(agent, world);
  if (has_floor && world.Fits(agent.at)) return true;
  const double extent = LongerSide(Union(service_.bounds(), agent.at)) + std::abs(agent.at.height);
  const double first = agent.radius > 0 ? 2 * agent.radius : service_.grain();
  for (double reach = first; reach < 8 * extent + 2 * first; reach *= 4) {
    const std::optional<Position> out =
        has_floor ? world.NearestWayOut(agent.at, reach) : world.NearestFloor(agent.at, reach);
    if (!out) continue;
    if (Distance3(*out, agent.at) > kNudge * agent.slack()) {
      roster_.Raise(agent, AgentEventKind::kDisplaced, agent.at, *out);
    }
    if (!has_floor) agent.home.reset();
    agent.at = *out;
    return true;
  }
  agent.covered = true;
  queue_.Withdraw(agent);
  GetStuck(agent, has_floor ? "it is inside an obstacle, and every way out crosses another"
                            : "there is no floor that it fits on");
  return false;
}

void Navigator::Land(Agent& agent) {
  const bool at_height = std::exchange(agent.placed_at_height, false);
  if (Surroundings* world = WorldOf(agent)) {
    agent.at = at_height ? world->Under(agent.at).value_or(agent.at)
                         : world->Along(agent.was_at, agent.at);
  }
  agent.placed = false;
  Relocate(agent);
}

void Navigator::Relocate(Agent& agent) {
  if (agent.state == AgentState::kAtLink) return;  // The game may be carrying it over.
  Surroundings* world = WorldOf(agent);
  if (world == nullptr || !Displace(agent, *world)) return;
  if (std::exchange(agent.covered, false)) {
    if (!agent.has_order) return Stop(agent);
    return StartOver(agent);
  }
  if (agent.has_order && agent.at != agent.was_at) Rejoin(agent, *world, agent.was_at);
}

void Navigator::Rejoin(Agent& agent, Surroundings& world, Position from) {
  const bool small = Distance3(from, agent.at) <= agent.slack();
  if (small && world.IsClear(from, agent.at)) return Stray(agent, world, from);
  const bool had_ticket = static_cast<bool>(agent.in_flight.ticket);
  if (had_ticket) queue_.Withdraw(agent);
  agent.least_gap = kInfinity;
  if (agent.route.Join(world, agent.at, agent.cuts_corners())) {
    agent.state = AgentState::kWalking;
    if (had_ticket || !small) queue_.Want(agent, 0);
    return;
  }
  Restart(agent);
  Pursue(agent);
}

void Navigator::Stray(Agent& agent, Surroundings& world, Position from) {
  if (agent.in_flight.ticket) {
    std::vector<Position>& trail = agent.in_flight.trail;
    if (trail.back() != from && !world.IsClear(trail.back(), agent.at)) trail.push_back(from);
  }
  Route& route = agent.route;
  if (route.done() || route.next().by_link) return;
  const Position next = route.next().at;
  const bool near = Distance(agent.at, next) < agent.radius / 4;
  if (route.Skip(world, agent.at, agent.cuts_corners()) ||
      (near && route.PassIfClear(world, agent.at))) {
    while (route.Skip(world, agent.at, agent.cuts_corners())) {
    }
  } else if (!world.IsClear(agent.at, next)) {
    if (route.Join(world, agent.at, agent.cuts_corners())) return;
    route.GoVia(from);
    queue_.Want(agent, 0, queue_.retry_ticks());
  } else if (route.IsBeyond(agent.at)) {
    route.Join(world, agent.at, agent.cuts_corners());
  } else if (agent.kind->has_costs) {  // The straight way may now clip ground that the route shuns.
    const double by_from = world.Cost(agent.at, from) + world.Cost(from, next);
    if (world.Cost(agent.at, next) > by_from + agent.radius / 4) route.GoVia(from);
  }
}

}  // namespace tusk::internal::crowd
