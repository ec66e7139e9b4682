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
// A request should be served within this share of the time that it takes to walk to its cause.
constexpr double kLead = 0.1;
// The same for a first path. A wait is the larger share of a short trip, so near goals go first.
constexpr double kFirstLead = 1e-3;
// An opening is looked into if it could leave no more than this share of the way.
constexpr double kWorthwhile = 0.95;
// So much later is a path wanted that would only be an improvement, in seconds.
constexpr double kLeisure = 0.5;
// Rounding can leave an agent this share of its slack inside a wall, which is not worth an event.
constexpr double kNudge = 1e-3;

bool IsDifferent(const Agent& agent, const Order& order) {
  const Order& old = agent.order;
  if (order.goal.index() != old.goal.index() || order.clear_line != old.clear_line) return true;
  if (order.goal != old.goal && !std::holds_alternative<ToAnyOf>(order.goal)) return true;
  const double moved = Distance(order.to, old.to) + std::abs(order.range - old.range);
  return moved > std::max(agent.slack(), kJump * Distance(agent.at, old.to));
}

bool IsCarriedOut(const Agent& agent, BodyView& view) {
  const Order& order = agent.order;
  const double distance = Distance(agent.at, order.to);
  if (std::holds_alternative<AwayFrom>(order.goal)) {
    return distance >= order.range && !order.clear_line;
  }
  return IsToPoint(order) && distance <= order.range &&
         (!order.clear_line || view.IsClear(agent.at, order.to));
}

// No way through a box is shorter than the straight lines to it and on from it.
bool MayShorten(const Agent& agent, const Changes& changes) {
  const Route& route = agent.route;
  if (route.done()) return false;
  if (agent.kind->has_costs || route.HasLink()) return true;
  const double worthwhile = kWorthwhile * route.Left(agent.at);
  return std::any_of(changes.openings().begin(), changes.openings().end(), [&](const Box& box) {
    return DistanceToBox(agent.at, box) + DistanceToBox(route.end(), box) < worthwhile;
  });
}

}  // namespace

BodyView* Navigator::ViewOf(Agent& agent) {
  const Result<BodyView*> view = roster_.ViewOf(agent);
  if (view) return *view;
  if (agent.has_order) GetStuck(agent, view.error().message);
  return nullptr;
}

bool Navigator::Give(Agent& agent, const Order& order) {
  const bool rests = agent.arrived_at && Distance(*agent.arrived_at, agent.at) <= 2 * agent.radius;
  if ((agent.has_order || rests) && order == agent.order) return false;
  if ((!agent.has_order && !rests) || IsDifferent(agent, order)) {
    // A quick search is left to finish, or an order that changed on every tick would get no path.
    if (agent.in_flight.slow) queue_.Withdraw(agent);
    Restart(agent);
  } else if (!agent.has_order) {
    agent.state = AgentState::kWaiting;
  }
  agent.order = order;
  agent.has_order = true;
  agent.arrived_at.reset();
  agent.least_gap = kInfinity;
  ++agent.revision;
  return true;
}

// Forgets the route and all that was learned about the goal.
void Navigator::Restart(Agent& agent) {
  agent.route = {};
  agent.ending = Ending::kOpen;
  if (!agent.covered) agent.state = AgentState::kWaiting;
  agent.heading = {};
  agent.reluctance = 1;
  agent.right_of_way = {};
  agent.backed_off = false;
  agent.may_search_at = 0;
}

void Navigator::Stop(Agent& agent) {
  queue_.Withdraw(agent);
  Restart(agent);
  if (!agent.covered) agent.state = AgentState::kIdle;
  agent.has_order = false;
  agent.arrived_at.reset();
}

void Navigator::Arrive(Agent& agent) {
  Stop(agent);
  agent.ending = Ending::kGoal;
  agent.arrived_at = agent.at;
  roster_.Raise(agent, AgentEventKind::kArrived, agent.at, agent.at);
}

void Navigator::StopShort(Agent& agent) {
  agent.route = {};
  agent.ending = Ending::kClosest;
  agent.right_of_way = {};
  if (std::exchange(agent.state, AgentState::kStoppedShort) == AgentState::kStoppedShort) return;
  roster_.Raise(agent, AgentEventKind::kAsCloseAsItGets, agent.at, agent.at);
}

void Navigator::GetStuck(Agent& agent, const std::string& reason) {
  agent.route = {};
  agent.ending = Ending::kGaveUp;
  if (agent.has_order && !agent.covered) queue_.Want(agent, kLeisure, queue_.retry_ticks());
  if (std::exchange(agent.state, AgentState::kStuck) == AgentState::kStuck) return;
  roster_.Raise(agent, AgentEventKind::kStuck, agent.at, agent.at, reason);
}

void Navigator::Follow(Agent& agent, Route route, Ending ending) {
  agent.route = std::move(route);
  agent.ending = ending;
  agent.state = AgentState::kWalking;
}

void Navigator::Pursue(Agent& agent) {
  if (!agent.has_order || agent.covered) return;
  BodyView* view = ViewOf(agent);
  if (view == nullptr) return;
  if (IsCarriedOut(agent, *view)) return Arrive(agent);
  if (agent.ending == Ending::kOpen) {
    return queue_.Want(agent, kFirstLead * agent.SecondsFor(Distance(agent.at, agent.order.to)));
  }
  if (agent.route_revision == agent.revision) return;

  const Order& order = agent.order;
  Route& route = agent.route;
  if (agent.ending == Ending::kGoal && route.legs() <= 1 &&
      route.Redirect(*view, agent.at, order)) {
    agent.route_revision = agent.revision;
    agent.state = AgentState::kWalking;
    if (route.legs() == 1 && agent.cuts_corners()) agent.searched_to = order.to;
  }
  const double left = route.Left(agent.at);
  const double gap = Distance(route.done() ? agent.at : route.end(), order.to);
  const double seconds = kLead * agent.SecondsFor(left);
  if (Distance(order.to, agent.searched_to) > kDrift * (left + gap) ||
      (route.done() && agent.ending == Ending::kGoal) ||
      std::holds_alternative<ToAnyOf>(order.goal)) {
    queue_.Want(agent, seconds);
  } else if (agent.route_revision != agent.revision && (agent.stops_short() || !IsToPoint(order))) {
    queue_.Want(agent, seconds, queue_.retry_ticks());  // Even a small move may change everything.
  }
}

void Navigator::Finish(Agent& agent) {
  const Ending ending = agent.ending;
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
  roster_.Raise(agent, AgentEventKind::kReachedLink, agent.at, agent.route.next().at);
  if (!agent.waits_at_links) return CrossLink(agent);
  agent.state = AgentState::kAtLink;
  queue_.Withdraw(agent);
}

void Navigator::CrossLink(Agent& agent) {
  agent.at = agent.route.next().at;
  agent.route.Pass();
  agent.state = AgentState::kWalking;
  if (agent.in_flight.ticket) {  // Its answer would start on the other side.
    queue_.Withdraw(agent);
    queue_.Want(agent, 0);
  }
}

bool Navigator::Displace(Agent& agent, BodyView& view) {
  const Box world = Union(service_.bounds(), agent.at);
  const double first = agent.radius > 0 ? 2 * agent.radius : service_.grain();
  for (double reach = first; reach < 8 * LongerSide(world) + 2 * first; reach *= 4) {
    const std::optional<Point> out = view.NearestWayOut(agent.at, reach);
    if (!out) continue;
    if (Distance(*out, agent.at) > kNudge * agent.slack()) {
      roster_.Raise(agent, AgentEventKind::kDisplaced, agent.at, *out);
    }
    agent.at = *out;
    return true;
  }
  agent.covered = true;
  queue_.Withdraw(agent);
  GetStuck(agent, "it is inside an obstacle, and every way out crosses another");
  return false;
}

void Navigator::Relocate(Agent& agent) {
  if (agent.state == AgentState::kAtLink) return;  // The game may be carrying it over.
  BodyView* view = ViewOf(agent);
  if (view == nullptr || (!view->Fits(agent.at) && !Displace(agent, *view))) return;
  if (std::exchange(agent.covered, false)) {
    if (!agent.has_order) return Stop(agent);
    queue_.Withdraw(agent);
    Restart(agent);
    return Pursue(agent);
  }
  if (agent.has_order && agent.at != agent.was_at) Rejoin(agent, *view, agent.was_at);
}

void Navigator::Rejoin(Agent& agent, BodyView& view, Point from) {
  const bool small = Distance(from, agent.at) <= agent.slack();
  if (small && view.IsClear(from, agent.at)) return Stray(agent, view, from);
  const bool had_ticket = static_cast<bool>(agent.in_flight.ticket);
  if (had_ticket) queue_.Withdraw(agent);
  agent.least_gap = kInfinity;
  if (agent.route.Join(view, agent.at, agent.cuts_corners())) {
    agent.state = AgentState::kWalking;
    if (had_ticket || !small) queue_.Want(agent, 0);
    return;
  }
  Restart(agent);
  Pursue(agent);
}

void Navigator::Stray(Agent& agent, BodyView& view, Point from) {
  if (agent.in_flight.ticket) {
    std::vector<Point>& trail = agent.in_flight.trail;
    if (trail.back() != from && !view.IsClear(trail.back(), agent.at)) trail.push_back(from);
  }
  Route& route = agent.route;
  if (route.done() || route.next().by_link) return;
  const bool near = Distance(agent.at, route.next().at) < agent.slack();
  if ((near || agent.cuts_corners()) && route.Skip(view, agent.at)) {
    while (agent.cuts_corners() && route.Skip(view, agent.at)) {
    }
  } else if (!view.IsClear(agent.at, route.next().at) &&
             !route.Join(view, agent.at, agent.cuts_corners())) {
    route.GoVia(from);
    queue_.Want(agent, 0, queue_.retry_ticks());
  }
}

void Navigator::Review(Agent& agent, const Changes& changes) {
  const bool touched =
      agent.covered ? !changes.openings().empty() : changes.Touch(Around(agent.at, agent.radius));
  if (!touched && (!agent.has_order || agent.covered)) return;
  BodyView* view = ViewOf(agent);
  if (view == nullptr) return;
  if (touched && (agent.covered || !view->Fits(agent.at))) {
    agent.route = {};  // It begins inside the obstacle.
    agent.covered = true;
    if (agent.state == AgentState::kAtLink) agent.state = AgentState::kWaiting;
    return Relocate(agent);
  }
  if (agent.has_order) ReviewRoute(agent, *view, changes);
}

void Navigator::ReviewRoute(Agent& agent, BodyView& view, const Changes& changes) {
  const auto in_time_for = [&](double distance) { return kLead * agent.SecondsFor(distance); };
  Route& route = agent.route;
  if (route.CutAtBlock(view, agent.at, changes, agent.radius)) {
    agent.ending = Ending::kOpen;
    agent.state = AgentState::kWalking;
    return queue_.Want(agent, in_time_for(changes.DistanceTo(agent.at)));
  }
  if (std::holds_alternative<ToObstacle>(agent.order.goal) && !route.done() &&
      changes.Touch(Around(route.end(), agent.order.range + agent.slack()))) {
    agent.ending = Ending::kOpen;  // What it is making for may have moved.
    return queue_.Want(agent, in_time_for(route.Left(agent.at)));
  }
  if (changes.openings().empty()) return;
  const double seconds = in_time_for(changes.DistanceToOpening(agent.at));
  if (agent.stops_short()) {
    agent.least_gap = kInfinity;
    queue_.Want(agent, seconds);
  } else if (agent.ending == Ending::kGoal && MayShorten(agent, changes)) {
    queue_.Want(agent, seconds + kLeisure);
  }
}

}  // namespace tusk::internal::crowd
