#include "worker/crowd/mover.h"

#include <algorithm>
#include <utility>

#include "core/base/prefetch.h"

namespace tusk::internal::crowd {
namespace {

// How near counts as there, in slacks: a quarter of a radius for the end, and a whole one for a
// link.
constexpr double kNearEnd = 1.0 / 16;
constexpr double kNearLink = 1.0 / 4;
// A step that aims at a corner may miss it by rounding, and the next would be too short to take.
constexpr double kNearCorner = 1e-9;

void LeaveTrail(Agent& agent, Position corner) {
  if (!agent.in_flight.ticket) return;
  std::vector<Position>& trail = agent.in_flight.trail;
  trail.erase(std::find(trail.begin(), trail.end(), corner), trail.end());
  trail.push_back(corner);
}

inline void SetVelocity(Agent& agent, Point velocity) {
  agent.velocity = velocity;
  // Unit is not always inlined, and that call would be half the cost of a step.
  const double speed = Length(velocity);
  if (agent.turn_rate == 0 && speed > 0) agent.heading = velocity * (1 / speed);
}

// Turns a unit vector towards another by at most `angle`. It needs no sine, which platforms round
// differently: t is a little under the tangent of half the angle.
Point TurnedTowards(Point from, Point to, double angle) {
  const double half = std::min(angle / 2, 1.5);
  const double t = half * (1 + Square(half) / 3);
  const double cosine = (1 - t * t) / (1 + t * t);
  if (Dot(from, to) >= cosine) return to;
  return Unit(from * cosine + Left(from) * ((Cross(from, to) < 0 ? -2 : 2) * t / (1 + t * t)));
}

}  // namespace

// Agents lie far apart in memory, and their routes farther, so both are asked for some way ahead.
void Mover::WalkAll(double seconds) {
  constexpr std::size_t kAhead = 12;
  const std::span<Agent> agents = roster_.slots();
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (i + 2 * kAhead < agents.size()) {
      Prefetch<3>(&agents[i + 2 * kAhead]);
      Prefetch(agents[i + kAhead].route.ahead().data());
    }
    Walk(agents[i], seconds);
  }
}

inline bool Mover::WalkWithinLeg(Agent& agent, double seconds) {
  if (agent.route.done() || agent.route.next().by_link || roster_.has_floors()) return false;
  Point& at = agent.at;
  const Point next = agent.route.next().at;
  const double distance = Distance(at, next);
  const double stride = agent.speed * seconds;
  if (distance <= stride) return false;
  const Point start = std::exchange(at, Lerp(at, next, stride / distance));
  SetVelocity(agent, (at - start) * (1 / seconds));
  return true;
}

void Mover::Walk(Agent& agent, double seconds) {
  if (agent.has_inertia()) {
    Glide(agent, seconds);
  } else if (agent.state != AgentState::kWalking) {
    agent.velocity = {};
  } else if (agent.moved_by_game) {
    PassIfNear(agent);
    SetVelocity(agent, Intent(agent, seconds));
  } else if (!WalkWithinLeg(agent, seconds)) {
    WalkCorners(agent, seconds);
  }
}

Point Mover::Accelerate(Agent& agent, Point wanted, double seconds) {
  if (agent.turn_rate > 0 && wanted != Point{}) {
    // It goes the way that it faces, and turns on the spot while that is far off.
    const Point way = Unit(wanted);
    agent.heading = TurnedTowards(agent.heading, way, agent.turn_rate * seconds);
    double speed = Length(wanted) * std::max(0.0, 2 * Dot(agent.heading, way) - 1);
    if (agent.heading != way && agent.walks()) {  // Or it could circle its goal for ever.
      speed = std::min(speed, agent.turn_rate * agent.route.Left(agent.at) / 2);
    }
    wanted = agent.heading * speed;
  }
  const Point change = wanted - agent.velocity;
  const double most = agent.acceleration * seconds;
  return most > 0 && Length(change) > most ? agent.velocity + Unit(change) * most : wanted;
}

void Mover::Glide(Agent& agent, double seconds) {
  PassIfNear(agent);
  const Point step = Accelerate(agent, Intent(agent, seconds), seconds) * seconds;
  Surroundings* world = roster_.WorldOf(agent);
  agent.velocity = {};
  if (!world || step == Point{} || agent.state == AgentState::kAtLink) return;
  Point to = agent.at + step;
  if (!world->Reach(agent.at, to)) {  // It slides along the wall.
    const Position blocked = world->Along(agent.at, to);
    to = world->NearestFit(blocked, Length(step)).value_or(blocked);
    if (Distance(agent.at, to) > Length(step)) to = agent.at + Unit(to - agent.at) * Length(step);
    to = Lerp(agent.at, to, world->Sweep(agent.at, to));
  }
  Swerve(agent, *world, to, seconds);
}

void Mover::WalkCorners(Agent& agent, double seconds) {
  agent.velocity = {};
  if (!WalksOn(agent)) return;
  const Point start = agent.at;
  for (double stride = agent.speed * seconds;;) {
    const Position& next = agent.route.next().at;
    const double distance = Distance(agent.at, next);
    const bool reaches = distance <= stride;
    agent.at = reaches ? next : roster_.Along(agent, Lerp(agent.at, next, stride / distance));
    SetVelocity(agent, (agent.at - start) * (1 / seconds));
    if (!reaches || !Pass(agent)) return;
    stride -= distance;
  }
}

bool Mover::Pass(Agent& agent) {
  if (agent.route.link_follows() && !agent.waits_at_links && navigator_.find_landing &&
      !navigator_.find_landing(agent, agent.route.ahead()[1].at)) {
    ++agent.link_waits;
    return false;
  }
  LeaveTrail(agent, agent.at);
  agent.route.Pass();
  return WalksOn(agent);
}

bool Mover::WalksOn(Agent& agent) {
  if (agent.route.done()) {
    navigator_.Finish(agent);
  } else if (agent.route.next().by_link) {
    navigator_.ReachLink(agent);
  } else {
    return true;
  }
  return false;
}

void Mover::PassIfNear(Agent& agent) {
  if (agent.state != AgentState::kWalking || !WalksOn(agent)) return;
  const Route& route = agent.route;
  const double near = route.legs() == 1 ? kNearEnd : route.link_follows() ? kNearLink : kNearCorner;
  const double size = agent.radius > 0 ? 4 * agent.radius : agent.slack();
  if (Distance(agent.at, route.next().at) <= near * size && Pass(agent)) PassIfNear(agent);
}

// A velocity is a straight line, so it may cut a corner only if that is clear.
Point Mover::Intent(const Agent& agent, double seconds) {
  if (!agent.walks() || agent.route.next().by_link) return {};
  double stride = agent.speed * seconds;
  if (agent.acceleration > 0) {  // It brakes in time for the end, with some to spare for steering.
    stride = std::min(stride,
                      std::sqrt(1.5 * agent.acceleration * agent.route.Left(agent.at)) * seconds);
  }
  const Point next = agent.route.next().at;
  Point aim = agent.route.After(agent.at, stride);
  if ((agent.moved_by_game || agent.has_inertia()) && Distance(agent.at, next) < stride) {
    Surroundings* world = roster_.WorldOf(agent);
    if (!world || !world->Reach(agent.at, aim)) aim = next;
  }
  return (aim - agent.at) * (1 / seconds);
}

void Mover::Swerve(Agent& agent, Surroundings& world, Point to, double seconds) {
  const Position from = agent.at;
  if (!agent.moved_by_game && to != from) {
    agent.at = world.Along(from, to);
    navigator_.Stray(agent, world, from);
  }
  SetVelocity(agent, (to - from) * (1 / seconds));
  PassIfNear(agent);
}

}  // namespace tusk::internal::crowd
