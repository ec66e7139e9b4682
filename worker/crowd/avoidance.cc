#include "worker/crowd/avoidance.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/hash.h"

namespace tusk::internal::crowd {
namespace {

// In radii: how far an agent looks ahead, and walks in a period.
constexpr double kStretch = 4;
// ORCA keeps this much more than the radii, which leaves the firm limits room to work in.
constexpr double kElbowRoom = 1.05;
// Agents touch when their gap is under this share of their two radii.
constexpr double kTouch = 0.25;
// Those who meet head on both turn this far to the same hand, or symmetry would stop them dead.
constexpr double kVeer = 0.05;
// A sidestep is at this share of full speed, too slow to count as getting anywhere.
constexpr double kSidestep = 0.5;
// A step may meet a wall, and then a second one in a corner.
constexpr int kMostWalls = 2;
// Claims for one direction count as this many periods older than those for the opposite. So a door
// passes one whole stream and then the other, and not one agent of each in turn.
constexpr double kHeadStart = 100;
constexpr Point kFavoured{0.8, 0.6};
// Past this share of two radii, the quickest way out of an overlap may be onwards.
constexpr double kDeepOverlap = 0.75;
// Under this share, it is only rounding.
constexpr double kLeastOverlap = 0.01;

Rank ClaimOf(const Agent& agent, double now, double period) {
  const bool favoured = agent.route.done() || Dot(agent.route.end() - agent.at, kFavoured) >= 0;
  return {favoured ? now : now + kHeadStart * period, agent.id.value};
}

// Agents on one point act as if each stood this way from it, so that the outermost can leave.
Point Jitter(std::uint32_t slot) { return Random(slot).In(Around({}, 1)); }

}  // namespace

double Avoidance::Period(const Pose& pose) const {
  return std::max(kStretch * pose.radius / pose.speed, 2 * seconds_);
}

double Avoidance::Sight(const Pose& pose) const {
  return std::max(kStretch * pose.radius, pose.radius + 2 * pose.speed * seconds_);
}

void Avoidance::Step(double seconds) {
  seconds_ = seconds;
  now_ += seconds;
  TakePoses();
  neighbours_.Fill(entries_);
  TakeTurns();
  for (std::size_t slot = 0; slot < poses_.size(); ++slot) {
    if (poses_[slot].speed == 0) walker_.Walk(roster_.slots()[slot], seconds);
  }
}

void Avoidance::TakePoses() {
  const std::span<Agent> agents = roster_.slots();
  poses_.assign(agents.size(), {});
  entries_.clear();
  for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
    Agent& agent = agents[slot];
    if (agent.radius == 0) continue;  // A point takes no room, and a free slot has no radius.
    const bool walks = agent.state == AgentState::kWalking;
    const bool fixed = agent.covered || agent.state == AgentState::kAtLink;
    if (!walks) agent.right_of_way = {};
    Pose& pose = poses_[slot];
    pose = {.at = agent.at,
            .to = agent.at,
            .velocity = agent.moved_by_game
                            ? std::exchange(agent.reported_step, {}) * (1 / seconds_)
                            : agent.velocity,
            .radius = agent.radius,
            .speed = fixed ? 0 : agent.speed,
            .firmness = agent.right_of_way.firmness(),
            .rank = agent.right_of_way.rank()};
    entries_.push_back({agent.at, Sight(pose), slot});
    if (!walks || agent.route.done()) continue;
    pose.wanted = walker_.Intent(agent, seconds_);
    pose.way = Unit(pose.wanted);
    pose.bound = agent.route.end() - agent.at;
    if (const int hand = agent.right_of_way.sidestep(); hand != 0) {
      pose.push = {Left(pose.way) * hand, 0};
      pose.wanted = pose.push->normal * (kSidestep * pose.speed);
    }
  }
}

Avoidance::Nearest Avoidance::FindNear(std::uint32_t slot) const {
  Nearest nearest;
  const Pose& self = poses_[slot];
  neighbours_.ForEachNear(self.at, Sight(self), [&](const Neighbours::Entry& other, double away2) {
    if (other.id == slot) return;
    const Near near{std::sqrt(away2) - self.radius - poses_[other.id].radius, other.id};
    if (nearest.size() == kMostNeighbours) {
      if (nearest.back() < near) return;
      nearest.pop_back();
    }
    nearest.insert(std::upper_bound(nearest.begin(), nearest.end(), near), near);
  });
  return nearest;
}

void Avoidance::AddLimits(std::uint32_t slot, const Near& near) {
  const Pose& self = poses_[slot];
  const Pose& other = poses_[near.slot];
  RightOfWay& right = roster_.slots()[slot].right_of_way;
  const double reach = self.radius + other.radius;
  Point offset = other.at - self.at;
  if (offset == Point{}) offset = (Jitter(near.slot) - Jitter(slot)) * (1e-9 * reach);
  const bool presses = self.rank.is_claim() || self.push;
  const bool touches = near.gap < kTouch * reach;
  // One who is driven along keeps its distance, and the claim must last until it has been passed.
  if (touches || (presses && Dot(offset, self.wanted) > 0)) right.Touch();

  const Point apart = other.to == self.at ? offset : other.to - self.at;
  const double closing = std::max(Length(apart) - self.firmness * reach, 0.0) / seconds_;
  if (closing < self.speed && near.gap > -kDeepOverlap * reach && self.firmness > 0) {
    limits_.insert(limits_.begin(), {-Unit(apart), -closing});
    ++firm_;
  }

  // In a crush ORCA is too timid. It only clears the way for an oncoming claim, and undoes
  // overlaps.
  const bool yields =
      other.speed > 0 && other.rank < self.rank && Dot(self.bound, other.bound) <= 0;
  const bool steers =
      !presses || other.speed == 0 || (yields && !self.push) || near.gap < -kLeastOverlap * reach;
  if (!steers || self.firmness < 1) return;

  // A claimant is taken at its word: it will go where it wants to.
  const bool heeds = yields && (touches || roster_.slots()[slot].state == AgentState::kWalking);
  const Point theirs = heeds ? other.wanted : other.velocity;
  const double horizon = near.gap < (kElbowRoom - 1) * reach ? 2 * seconds_ : Period(self);
  const Limit limit = OrcaLimit({offset, self.velocity - theirs, kElbowRoom * reach}, self.velocity,
                                yields || other.speed == 0 ? 1 : 0.5, horizon);
  limits_.push_back(limit);
}

void Avoidance::Steer(std::uint32_t slot, const Nearest& nearest) {
  const Pose& self = poses_[slot];
  Agent& agent = roster_.slots()[slot];
  limits_.clear();
  firm_ = 0;
  for (const Near& near : nearest) AddLimits(slot, near);
  if (self.push) limits_.push_back(*self.push);
  if (agent.state == AgentState::kWalking) {
    RightOfWay& right = agent.right_of_way;
    right.Check(now_, Period(self), self.speed * Period(self), agent.at,
                agent.route.Left(agent.at));
    if (right.stalled() || self.push) right.Claim(ClaimOf(agent, now_, Period(self)));
    if (right.stalled() && IsCrowdedOut(agent, nearest)) navigator_.StopShort(agent);
  }
  const Point homeward = self.push ? Point{} : Homeward(agent, nearest);
  const auto allows = [&](const Limit& limit) {
    return Dot(limit.normal, self.wanted) >= limit.least;
  };
  if (!self.push && homeward == Point{} && std::all_of(limits_.begin(), limits_.end(), allows)) {
    return walker_.Walk(agent, seconds_);
  }

  agent.right_of_way.Touch();
  const Result<BodyView*> view = roster_.ViewOf(agent);
  if (!view) return walker_.Walk(agent, seconds_);
  const Point veered = (self.wanted + Left(self.wanted) * kVeer) * (1 - kVeer * kVeer / 2);
  walker_.Swerve(agent, **view, Slide(self, **view, veered + homeward), seconds_);
}

// A wall shows itself only when a step meets it. The way out of it gives its direction.
Point Avoidance::Slide(const Pose& self, BodyView& view, Point wanted) {
  for (int walls = 0;; ++walls) {
    const Point step = BestVelocity(wanted, self.speed, limits_, firm_) * seconds_;
    const Point to = self.at + step;
    if (view.IsClear(self.at, to)) return to;
    const std::optional<Point> out =
        walls < kMostWalls ? view.NearestFit(to, Length(step)) : std::nullopt;
    if (!out || *out == to) return self.at + step * view.Sweep(self.at, to);
    const Point normal = Unit(*out - to);
    limits_.insert(limits_.begin(),
                   {normal, std::min(0.0, Dot(normal, *out - self.at)) / seconds_});
    ++firm_;
  }
}

Point Avoidance::Homeward(const Agent& agent, const Nearest& nearest) {
  if (!agent.arrived_at || agent.moved_by_game) return {};
  const double distance = Distance(agent.at, *agent.arrived_at);
  const auto takes_it = [&](const Near& near) {
    const Pose& other = poses_[near.slot];
    return Distance(other.at, *agent.arrived_at) < agent.radius + other.radius;
  };
  if (distance < kTouch * agent.radius || std::any_of(nearest.begin(), nearest.end(), takes_it)) {
    return {};
  }
  const Result<BodyView*> view = roster_.ViewOf(agent);
  if (!view || !(*view)->IsClear(agent.at, *agent.arrived_at)) return {};
  return Unit(*agent.arrived_at - agent.at) * std::min(agent.speed / 2, distance / seconds_);
}

bool Avoidance::IsCrowdedOut(const Agent& agent, const Nearest& nearest) const {
  if (agent.ending == Ending::kOpen || agent.route.done()) return false;
  return std::any_of(nearest.begin(), nearest.end(), [&](const Near& near) {
    const Agent& other = roster_.slots()[near.slot];
    const double reach = agent.radius + other.radius;
    const bool settled = other.arrived_at || other.state == AgentState::kStoppedShort;
    return settled && near.gap < kTouch * reach && other.order.goal == agent.order.goal &&
           Distance(other.order.to, agent.order.to) < reach / 2 &&
           Dot(other.at - agent.at, agent.route.next().at - agent.at) > 0;
  });
}

}  // namespace tusk::internal::crowd
