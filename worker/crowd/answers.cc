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
std::optional<Route> Joined(const Agent& agent, BodyView& view, const PathUpdate& update) {
  if (update.points.empty()) return std::nullopt;
  Route route(update.points, update.links);
  if (agent.at == update.points.front()) return route;
  if (route.Join(view, agent.at, agent.cuts_corners())) return route;
  const std::vector<Point>& trail = agent.in_flight.trail;
  for (auto turn = trail.end(); turn != trail.begin();) {
    if (!route.Join(view, *--turn, agent.cuts_corners())) continue;
    for (; turn != trail.end(); ++turn) {
      if (!view.IsClear(*turn, route.next().at)) return std::nullopt;
      // Where the trail has looped, the later corner sees past the earlier ones.
      while (route.Skip(view, *turn)) {
      }
      route.GoVia(*turn);
    }
    if (!view.IsClear(agent.at, route.next().at)) return std::nullopt;
    while (agent.cuts_corners() && route.Skip(view, agent.at)) {
    }
    return route;
  }
  return std::nullopt;
}

Point HeadingOf(const Route& route, const Agent& agent) {
  return route.After(agent.at, agent.slack()) - agent.at;
}

// Whether the agent should keep to its route, because the new one is no real gain. Where there
// are costs, a route of a quite different length is taken on the service's word.
bool IsNoBetter(Agent& agent, BodyView& view, const Route& route, const PathUpdate& update) {
  Route& old = agent.route;
  if (agent.ending != Ending::kGoal || old.done()) return false;
  if (agent.route_revision != agent.revision) {
    if (!old.Redirect(view, agent.at, agent.order)) return false;
    agent.route_revision = agent.revision;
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
  BodyView* view = ViewOf(agent);
  if (view == nullptr) return;
  if (update.status == Status::kPartial) return ReceivePartial(agent, *view, update);
  agent.pending.reset();
  agent.searched_to = agent.in_flight.to;
  switch (update.status) {
    case Status::kFound:
    case Status::kUnreachable:
      agent.backed_off = false;
      return ReceivePath(agent, *view, update,
                         update.status == Status::kFound ? Ending::kGoal : Ending::kClosest);
    case Status::kGaveUp:
      return ReceiveGaveUp(agent, *view, update);
    case Status::kBackedOff:
      // The table's closest point was found for another agent, perhaps on another side.
      agent.backed_off = true;
      if (!agent.stops_short()) {
        agent.ending = Ending::kOpen;
        agent.may_search_at = 0;
      }
      queue_.Want(agent, 0, agent.may_search_at - std::min(agent.may_search_at, queue_.tick()));
      return CatchUp(agent, *view, update);
    case Status::kInvalid:
      return GetStuck(agent, update.reason);
    default:  // Busy, cancelled by a reset, or begun where an edit has since moved the agent from.
      return queue_.Want(agent, 0);
  }
}

void Navigator::ReceivePartial(Agent& agent, BodyView& view, const PathUpdate& update) {
  if (agent.ending != Ending::kOpen) return;  // A whole route is better than part of one.
  std::optional<Route> route = Joined(agent, view, update);
  if (!route) return;
  route->CutAtLink();  // There may be no way back.
  if (route->done()) return;
  // The most promising point hops between the sides of an obstacle. Turn only to get nearer.
  const Point heading = HeadingOf(*route, agent);
  if (heading == Point{}) return;
  if (Dot(heading, agent.heading) < 0) {
    const Point end = agent.route.done() ? agent.at : agent.route.end();
    const double gain = Distance(end, agent.order.to) - Distance(route->end(), agent.order.to);
    if (gain < agent.slack()) return;
  }
  agent.heading = heading;
  Follow(agent, *std::move(route), Ending::kOpen);
  CatchUp(agent, view, update);
}

void Navigator::ReceivePath(Agent& agent, BodyView& view, const PathUpdate& update, Ending ending) {
  std::optional<Route> route = Joined(agent, view, update);
  if (!route) return queue_.Want(agent, 0);
  const Order& order = agent.order;
  std::uint64_t revision = agent.in_flight.revision;
  if (ending == Ending::kGoal && revision != agent.revision && agent.cuts_corners() &&
      route->Redirect(view, agent.at, order)) {
    revision = agent.revision;
  }
  if (ending == Ending::kClosest && agent.state == AgentState::kStoppedShort &&
      Distance(agent.at, order.to) - Distance(route->end(), order.to) <
          kWorthAStep * agent.slack()) {
    agent.route_revision = revision;
  } else if (ending != Ending::kGoal || !IsNoBetter(agent, view, *route, update)) {
    Follow(agent, *std::move(route), ending);
    agent.route_revision = revision;
  }
  CatchUp(agent, view, update);
  if (agent.route_revision != agent.revision) Pursue(agent);
}

void Navigator::ReceiveGaveUp(Agent& agent, BodyView& view, const PathUpdate& update) {
  if (agent.ending == Ending::kGoal && !agent.route.done()) return;
  const double gap =
      update.points.empty() ? kInfinity : Distance(update.points.back(), agent.order.to);
  if (gap >= agent.least_gap - kWorthAStep * agent.slack()) {
    return GetStuck(agent, "the search gave up: " + update.reason);
  }
  agent.least_gap = gap;
  ReceivePath(agent, view, update, Ending::kGaveUp);
}

void Navigator::CatchUp(Agent& agent, BodyView& view, const PathUpdate& update) {
  if (update.world_version == view.world_version()) return;
  if (!missed_ || missed_->since() != update.world_version) {
    missed_.emplace(service_, update.world_version);
  }
  ReviewRoute(agent, view, *missed_);
}

}  // namespace tusk::internal::crowd
