// Who gives way to whom when agents touch, and the steps that keep them from overlapping.
#include <algorithm>
#include <tuple>

#include "worker/crowd/avoidance/avoidance.h"

namespace tusk::internal::crowd {
namespace {

// Relax aims to leave this gap, in radii, so that what it fails to solve seldom stops a step.
constexpr double kSkin = 0.12;
constexpr int kRounds = 10;
// The share of a correction that the one of higher rank makes.
constexpr double kShareInAStream = 0.25;
constexpr double kShareAgainstAStream = 0.17;
constexpr double kShareAgainstTheIdle = 0.1;
// One that is walked into gives this much more to the side than ahead. Without that, a walker
// drives the others before it until they are packed solid.
constexpr double kSideways = 2;
// A step may meet a wall, and then others in a corner.
constexpr int kMostWalls = 3;
// So many may wait for each other to move, which bounds the stack.
constexpr int kDeepestWait = 200;

// In a pile of agents, the quickest way out may be through another.
bool IsPiled(double gap, double radii) { return gap < -radii / 2; }

}  // namespace

bool Avoidance::Precedes(const Pose* a, const Pose* b) {
  return std::tuple(a->gait, a->advice.rank, a) < std::tuple(b->gait, b->advice.rank, b);
}

bool Avoidance::HasTakenGoal(const Agent& other, const Agent& agent) {
  return (other.home || other.state == AgentState::kStoppedShort) && !agent.has_place() &&
         !AwaitsPlace(agent) && agent.ending != Ending::kOpen &&
         other.given.goal == agent.given.goal &&
         Distance3(other.goal(), agent.goal()) < (agent.radius + other.radius) / 2;
}

bool Avoidance::MayPush(const Pose& self, const Pose& other) {
  return other.speed > 0 && other.agent->YieldsTo(*self.agent) &&
         !(self.gait == Gait::kWalks && other.gait == Gait::kStands &&
           HasTakenGoal(*other.agent, *self.agent));
}

bool Avoidance::PassThrough(const Pose& a, const Pose& b) {
  return ((a.squeezing && b.agent->YieldsTo(*a.agent)) ||
          (b.squeezing && a.agent->YieldsTo(*b.agent))) &&
         Dot(a.way, b.way) <= 0;
}

double Avoidance::SideOf(const Pose& walker, Point towards) {
  if (walker.sidestep != 0) return -walker.sidestep;
  return Cross(walker.way, towards) < -0.05 ? -1 : 1;
}

void Avoidance::AddContacts(Pose& self) {
  for (const Near& near : CloseTo(self)) {
    Pose& other = *near.pose;
    const double skin = kSkin * std::min(self.radius, other.radius);
    const double gap = near.gap - skin;
    if (gap > (self.speed + other.speed) * seconds_ || PassThrough(self, other)) continue;
    // An overlap is undone at once, but the skin only by degrees.
    const double most =
        std::max((gap > 0 || near.gap < -skin ? gap : gap / 5) / seconds_, -self.speed);
    const bool yields = other.speed > 0 && MayPush(other, self);
    if (!MayPush(self, other)) {
      const bool follows = !yields && other.gait != Gait::kStands;
      const double receding = follows ? std::max(0.0, Dot(other.velocity, near.towards)) : 0;
      contacts_.push_back({&self, yields ? &other : nullptr, near.towards, most + receding});
    } else if (yields && Precedes(&self, &other)) {
      const bool together = self.gait == other.gait && Dot(self.way, other.way) > 0;
      const double share = self.gait == Gait::kStands || together ? kShareInAStream
                           : other.gait == Gait::kStands && self.sidestep == 0
                               ? kShareAgainstTheIdle
                               : kShareAgainstAStream;
      const bool passes = !together && !self.advice.packed && CanPass(self, other);
      const double aside = passes ? kSideways * SideOf(self, near.towards) *
                                        std::max(0.0, Dot(near.towards, self.way))
                                  : 0;
      contacts_.push_back(
          {&self, &other, near.towards, most, share, near.towards + Left(near.towards) * aside});
    }
  }
  if (const std::optional<Limit>& lane = self.advice.lane)
    contacts_.push_back({&self, nullptr, -lane->normal, -lane->least});
}

// Gauss-Seidel. Walls join in as the plans come to meet them.
void Avoidance::Relax() {
  contacts_.clear();
  for (Pose* pose : ranked_) AddContacts(*pose);
  const std::size_t between_agents = contacts_.size();
  bool changed = true;
  for (int round = 0; changed && round < kRounds; ++round) {
    changed = false;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
      const auto& [self, other, towards, most, share, give] = contacts_[i];
      const double excess =
          Dot(self->plan - (other != nullptr ? other->plan : Point{}), towards) - most;
      if (excess <= 0) continue;
      changed = true;
      self->plan = self->plan - towards * (share * excess);
      self->jostled = self->jostled || i < between_agents;
      if (other == nullptr) continue;
      other->plan = other->plan + give * ((1 - share) * excess);
      other->jostled = other->jostled || share < 1;
    }
    for (Pose* pose : ranked_) {
      if (pose->plan == pose->intent) continue;
      if (Length2(pose->plan) > Square(pose->speed)) pose->plan = Unit(pose->plan) * pose->speed;
      const auto wall =
          pose->jostled && round % 3 == 0 ? Barrier(*pose, pose->plan * seconds_) : std::nullopt;
      if (wall) contacts_.push_back({pose, nullptr, -wall->normal, -wall->least / seconds_});
    }
  }
}

void Avoidance::Move(Pose& self, int depth) {
  if (self.speed == 0 || self.moves) return;
  self.moves = true;
  if (self.plan != self.intent && Length2(self.plan) < Square(0.02 * self.speed)) self.plan = {};
  // Sliding can catch on a corner that the route itself gets round.
  const bool caught = self.agent->progress.stalled > 1 && !self.jostled && self.velocity == Point{};
  if (caught && self.gait == Gait::kWalks && Dot(self.plan, self.way) > 0) self.plan = self.intent;
  const auto blocks = [&](const Near& near) {
    const Pose& other = *near.pose;
    const double radii = self.radius + other.radius;
    return Distance2ToSegment(other.to, self.at, self.at + self.plan * seconds_) <
               std::min(Square(radii), Distance2(self.at, other.to)) &&
           !PassThrough(self, other) && !IsPiled(near.gap, radii);
  };
  bool blocked = false;
  for (const Near& near : CloseTo(self)) {
    if (!blocks(near)) continue;
    blocked = true;
    if (depth < kDeepestWait) Move(*near.pose, depth + 1);
  }
  blocked = blocked && std::any_of(CloseTo(self).begin(), CloseTo(self).end(), blocks);

  Agent& agent = *self.agent;
  agent.progress.jostled = self.jostled || blocked;
  if (!blocked && self.plan == self.intent && !agent.has_inertia()) {
    mover_.Walk(agent, seconds_);
  } else {
    mover_.Swerve(agent, *agent.kind->world, self.at + Slide(self) * seconds_, seconds_);
  }
  self.to = agent.moved_by_game ? agent.at + agent.velocity * seconds_ : agent.at;
  if (self.gait != Gait::kStands && agent.walks()) Watch(self);
}

Point Avoidance::Slide(const Pose& self) {
  if (self.plan == Point{}) return {};
  limits_.clear();
  for (const Near& near : CloseTo(self)) {
    const Pose& other = *near.pose;
    const double radii = self.radius + other.radius;
    const double distance = Distance(self.at, other.to);
    if (distance - radii > self.speed * seconds_ || IsPiled(distance - radii, radii) ||
        PassThrough(self, other))
      continue;
    limits_.push_back(
        {(self.at - other.to) * (1 / distance), std::min(radii - distance, 0.0) / seconds_});
  }
  // In company it turns by 80 degrees at most in one tick, so it has to stop before it goes back.
  if (self.velocity != Point{} && !CloseTo(self).empty()) {
    for (const double side : {0.18, -0.18})
      limits_.push_back({Unit(self.velocity + Left(self.velocity) * side), 0});
  }
  // One that is braking may still be above its speed.
  const double speed =
      self.agent->has_inertia() ? std::max(self.speed, Length(self.agent->velocity)) : self.speed;
  const Point wanted = Length2(self.plan) > Square(speed) ? Unit(self.plan) * speed : self.plan;
  for (int walls = 0; walls <= kMostWalls; ++walls) {
    const Point velocity = BestVelocity(wanted, speed, limits_);
    if (Length2(velocity) < Square(1e-6 * speed)) break;
    const std::optional<Limit> wall = Barrier(self, velocity * seconds_);
    if (!wall) return velocity;
    limits_.push_back({wall->normal, wall->least / seconds_});
  }
  return {};
}

std::optional<Limit> Avoidance::Barrier(const Pose& self, Point step) {
  if (step == Point{}) return std::nullopt;
  Agent& agent = *self.agent;
  Surroundings& world = *roster_.WorldOf(agent);
  const Point to = self.at + step;
  // Most steps lie within a circle that is known to be free of walls.
  Circle& open = agent.open_ground;
  if (Distance2(self.at, open.center) > Square(std::max(open.radius, self.radius) / 2) ||
      open.radius < 0) {
    open = {self.at,
            std::max(0.0, world.Clearance(agent.at, 7 * self.radius) - 1.01 * self.radius)};
  }
  if (std::max(Distance2(self.at, open.center), Distance2(to, open.center)) >=
      Square(open.radius)) {
    if (const std::optional<Limit> wall = world.WallBetween(agent.at, to)) return wall;
  }
  // Costly ground is a wall too, unless the route itself leads onto it.
  if (!agent.kind->has_costs || self.squeezing) return std::nullopt;
  const Position there = world.Along(agent.at, to);
  if (!world.IsCostlier(there, agent.at) ||
      !world.IsCostlier(there, agent.route.After(world, agent.at, agent.radius + Length(step)))) {
    return std::nullopt;
  }
  const Point way = self.intent == Point{} ? Point{} : Unit(self.intent);
  return Limit{Unit(way * Dot(step, way) - step), 0};
}

}  // namespace tusk::internal::crowd
