// Where each agent would like to go, given those that it can see.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "worker/crowd/avoidance/avoidance.h"

namespace tusk::internal::crowd {
namespace {

// The turns that are tried to each side, as cosine and sine: 15, 35, 55 and 75 degrees.
constexpr std::array<Point, 4> kTurns{
    {{0.966, 0.258}, {0.819, 0.573}, {0.573, 0.819}, {0.258, 0.966}}};
// These are added to a course's prospect.
constexpr double kForHoldingCourse = 0.2;
constexpr double kForGoingStraight = 0.05;
constexpr double kForKeepingRight = 0.02;

// When two discs that are `offset` apart, and close at this velocity, come within `reach`.
double SecondsToContact(Point offset, Point closing, double reach) {
  const double towards = Dot(offset, closing);
  if (towards <= 0) return kInfinity;
  const double outside = Length2(offset) - Square(reach);
  if (outside <= 0) return 0;
  const double discriminant = Square(towards) - Length2(closing) * outside;
  return discriminant <= 0 ? kInfinity : outside / (towards + std::sqrt(discriminant));
}

}  // namespace

double Avoidance::Prospect(const Pose& self, Point course, double pace, double horizon) const {
  const double free = Dot(course, self.way);
  double least = free;
  for (const Near& near :
       std::span(near_).subspan(self.first_near, self.near_end - self.first_near)) {
    const Pose& other = *near.pose;
    if (Dot(near.towards, course) <= 0) continue;  // Those behind look out for themselves.
    const double seconds = SecondsToContact(other.at - self.at, course * pace - other.velocity,
                                            1.05 * (self.radius + other.radius));
    if (seconds >= horizon) continue;
    // From then on it goes as fast as the other does, or can be pushed.
    const bool yields = other.gait > self.gait && other.speed > 0;
    const double after = std::max(Dot(other.velocity, self.way) / pace, yields ? 0.5 : 0.0);
    if (after < free) least = std::min(least, after + (free - after) * seconds / horizon);
  }
  return least;
}

// The heuristic of Moussaid, Helbing and Theraulaz, "How simple rules determine pedestrian behavior
// and crowd disasters" (2011).
void Avoidance::Steer(Pose& self) {
  Progress& progress = self.agent->progress;
  Point& course = progress.course;
  const double pace = Length(self.plan);
  // Choosing is most of the cost of a throng, so there it is done on every other tick.
  progress.has_chosen = progress.jostled && !progress.has_chosen;
  if (self.first_near == self.near_end || Dot(self.plan, self.way) <= 0 || self.squeezing ||
      self.sidestep != 0) {
    course = self.way;
    return;
  }
  if (progress.jostled && !progress.has_chosen && Dot(course, self.way) > kTurns.back().x) {
    self.plan = course * pace;
    return;
  }
  const double stretch = std::min(4 * self.radius, self.agent->route.Left(self.at));
  const double straight = Prospect(self, self.way, pace, stretch / pace);
  if (straight > 0.99) {
    course = self.way;
    return;
  }
  Point chosen = self.way;
  double best = straight + kForHoldingCourse * Dot(self.way, course) + kForGoingStraight;
  for (const Point turn : kTurns) {
    for (const double side : {-1.0, 1.0}) {
      const Point turned = self.way * turn.x + Left(self.way) * (side * turn.y);
      const double bonus =
          kForHoldingCourse * Dot(turned, course) - kForKeepingRight * side * turn.y;
      if (turn.x + bonus <= best) continue;
      const double score = Prospect(self, turned, pace, stretch / pace) + bonus;
      const Point step = turned * std::min(1.5 * self.radius, stretch);
      const std::optional<Limit>& lane = self.advice.lane;
      if (score <= best || (lane && Dot(lane->normal, step) < lane->least * seconds_) ||
          Barrier(self, step))
        continue;
      best = score;
      chosen = turned;
    }
  }
  const double eased =
      std::min(1.0, (progress.jostled ? 2 : 1) * seconds_ * self.speed / self.radius);
  course = Dot(course, self.way) > 0 ? Unit(Lerp(course, chosen, eased)) : chosen;
  self.plan = course * pace;
}

// It slips round behind the walker. Where there is no room for that it goes on ahead, and so do
// those whom it comes up to.
bool Avoidance::MakeWay(Pose& self) {
  Point& flight = self.agent->progress.course;
  flight = {};
  for (const Near& near : CloseTo(self)) {
    const Pose& other = *near.pose;
    const bool walks = other.gait == Gait::kWalks;
    if (walks) self.agent->progress.stalled = 0;
    const Point way = walks                         ? other.way
                      : other.gait == Gait::kStands ? other.agent->progress.course
                                                    : Point{};
    const double notice = self.radius / 2 + (walks ? 0 : self.speed * seconds_);
    if (near.gap > notice || -Dot(near.towards, way) < 0.2 || !MayPush(other, self)) continue;
    if (!walks || !CanPass(other, self)) flight = way;
    self.plan = flight != Point{} || other.advice.packed
                    ? way * self.speed
                    : Left(near.towards) * (-0.7 * SideOf(other, -near.towards) * self.speed);
    return true;
  }
  return false;
}

void Avoidance::DriftHome(Pose& self) {
  const Agent& agent = *self.agent;
  if (!agent.home || agent.moved_by_game) return;
  const double distance = Distance(self.at, *agent.home);
  if (distance < (agent.has_place() || self.velocity != Point{} ? 0.01 : 0.25) * self.radius)
    return;
  // It gives up once others keep it from getting any nearer.
  Progress& progress = self.agent->progress;
  if (progress.stalled == 0 || distance < progress.least_left - self.radius / 4) {
    progress.least_left = distance;
    progress.stalled = 0;
  }
  progress.stalled += seconds_;
  const double patience = agent.SecondsFor((agent.has_ring_place() ? 16 : 6) * self.radius);
  if (progress.stalled > patience || !agent.kind->world->IsClear(agent.at, *agent.home)) return;
  if (agent.has_ring_place()) self.advice.rank = -kInfinity;
  self.way = Unit(*agent.home - self.at);
  self.plan = self.way * std::min(self.speed / 2, distance / seconds_);
}

void Avoidance::Temper(Pose& self) const {
  // Those who wait for a passage do not press on each other, or on those who come out of it.
  for (const Near& near : self.gait == Gait::kWaits ? CloseTo(self) : std::span<const Near>()) {
    if (!Precedes(near.pose, &self)) continue;
    const double easing = std::max(seconds_, 0.8 * self.radius / self.speed);
    const double most =
        Dot(near.pose->velocity, near.towards) + (near.gap - 0.15 * self.radius) / easing;
    self.plan = self.plan -
                near.towards * std::max(0.0, Dot(self.plan, near.towards) - std::max(most, 0.0));
  }
  if (!self.agent->progress.jostled) return;
  // A walker that is deflected would otherwise lose speed too. Relax caps it again.
  if (self.gait == Gait::kWalks && self.agent->route.Left(self.at) > self.radius)
    self.plan = self.plan * 1.4;
  // Starting from the last tick's solution keeps a throng calm, and helps Relax to converge.
  if (Distance(self.plan, self.velocity) > 0.1 * self.speed && self.agent->acceleration == 0) {
    self.plan =
        Lerp(self.velocity, self.plan, std::min(1.0, seconds_ * self.speed / (0.6 * self.radius)));
  }
}

}  // namespace tusk::internal::crowd
