#include "worker/crowd/walker.h"

#include <algorithm>

#include "core/base/prefetch.h"

namespace tusk::internal::crowd {
namespace {

// How near counts as there, in slacks: a quarter of a radius for the end, and a whole one for a
// link.
constexpr double kNearEnd = 1.0 / 16;
constexpr double kNearLink = 1.0 / 4;

void LeaveTrail(Agent& agent, Point corner) {
  if (!agent.in_flight.ticket) return;
  std::vector<Point>& trail = agent.in_flight.trail;
  trail.erase(std::find(trail.begin(), trail.end(), corner), trail.end());
  trail.push_back(corner);
}

}  // namespace

// Agents lie far apart in memory, and their routes farther, so both are asked for some way ahead.
void Walker::WalkAll(double seconds) {
  constexpr std::size_t kAhead = 12;
  const std::span<Agent> agents = roster_.slots();
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (i + 2 * kAhead < agents.size()) {
      Prefetch<2>(&agents[i + 2 * kAhead]);
      Prefetch(agents[i + kAhead].route.ahead().data());
    }
    Walk(agents[i], seconds);
  }
}

void Walker::Walk(Agent& agent, double seconds) {
  if (agent.state != AgentState::kWalking) {
    agent.velocity = {};
  } else if (agent.moved_by_game) {
    Aim(agent, seconds);
  } else {
    WalkCorners(agent, seconds);
  }
}

void Walker::WalkCorners(Agent& agent, double seconds) {
  agent.velocity = {};
  if (!WalksOn(agent)) return;
  const Point start = agent.at;
  for (double stride = agent.speed * seconds;;) {
    const Point next = agent.route.next().at;
    const double distance = Distance(agent.at, next);
    const bool reaches = distance <= stride;
    agent.at = reaches ? next : Lerp(agent.at, next, stride / distance);
    agent.velocity = (agent.at - start) * (1 / seconds);
    if (!reaches || !Pass(agent)) return;
    stride -= distance;
  }
}

bool Walker::Pass(Agent& agent) {
  LeaveTrail(agent, agent.at);
  agent.route.Pass();
  return WalksOn(agent);
}

bool Walker::WalksOn(Agent& agent) {
  if (agent.route.done()) {
    navigator_.Finish(agent);
  } else if (agent.route.next().by_link) {
    navigator_.ReachLink(agent);
  } else {
    return true;
  }
  return false;
}

void Walker::PassIfNear(Agent& agent) {
  if (agent.state != AgentState::kWalking || !WalksOn(agent)) return;
  const Route& route = agent.route;
  const double near = route.legs() == 1 ? kNearEnd : route.link_follows() ? kNearLink : 0;
  const double size = agent.radius > 0 ? 4 * agent.radius : agent.slack();
  if (Distance(agent.at, route.next().at) <= near * size && Pass(agent)) PassIfNear(agent);
}

// A velocity is a straight line, so it may cut a corner only if that is clear.
Point Walker::Intent(const Agent& agent, double seconds) {
  if (agent.route.done() || agent.route.next().by_link) return {};
  const double stride = agent.speed * seconds;
  const Point next = agent.route.next().at;
  Point aim = agent.route.After(agent.at, stride);
  if (agent.moved_by_game && Distance(agent.at, next) < stride) {
    const Result<BodyView*> view = roster_.ViewOf(agent);
    if (!view || !(*view)->IsClear(agent.at, aim)) aim = next;
  }
  return (aim - agent.at) * (1 / seconds);
}

void Walker::Aim(Agent& agent, double seconds) {
  PassIfNear(agent);
  agent.velocity = agent.state == AgentState::kWalking ? Intent(agent, seconds) : Point{};
}

void Walker::Swerve(Agent& agent, BodyView& view, Point to, double seconds) {
  const Point from = agent.at;
  if (!agent.moved_by_game && to != from) {
    agent.at = to;
    navigator_.Stray(agent, view, from);
  }
  agent.velocity = (to - from) * (1 / seconds);
  PassIfNear(agent);
}

}  // namespace tusk::internal::crowd
