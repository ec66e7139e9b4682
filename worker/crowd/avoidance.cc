#include "worker/crowd/avoidance.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/digest.h"

namespace tusk::internal::crowd {
namespace {

constexpr std::size_t kMostNeighbours = 8;
// In radii: how far an agent looks ahead, and walks in a spell.
constexpr double kStretch = 4;
// ORCA keeps this much more than the radii, which leaves the firm limits room to work in.
constexpr double kElbowRoom = 1.05;
// Agents touch when their gap is under this share of their two radii.
constexpr double kTouch = 0.25;
// Those who meet head on both turn this far to the same hand, or symmetry would stop them dead.
constexpr double kVeer = 0.05;
// Two directions agree when their cosine is above this.
constexpr double kOnItsWay = 0.3;
// A step may meet a wall, and then a second one in a corner.
constexpr int kMostWalls = 2;
// A claim is passed on at most this often, so it dies out where its claimant has left.
constexpr int kMostHops = 4;
// It passes across gaps of up to this share of two radii.
constexpr double kEarshot = 0.6;
// Claims for one direction count as this many spells older than those for the opposite. So a door
// passes one whole stream and then the other, and not one agent of each in turn.
constexpr double kHeadStart = 100;
constexpr Point kFavoured{0.8, 0.6};
// Past this share of two radii, the quickest way out of an overlap may be onwards.
constexpr double kDeepOverlap = 0.75;

Rank ClaimOf(const Agent& agent, double now, double spell) {
  const bool favoured = agent.route.done() || Dot(agent.route.end() - agent.at, kFavoured) >= 0;
  return {favoured ? now : now + kHeadStart * spell, agent.id.value};
}

// Agents on one point act as if each stood this way from it, so that the outermost can leave.
Point Jitter(std::uint32_t slot) { return Random(slot).In(Around({}, 1)); }

// Agents can lend a claim round in a ring, which must not outlive the claimant's own.
void DropLapsedClaims(Roster& roster, Agent& agent, double now) {
  if (agent.state != AgentState::kWalking && agent.right_of_way.rank(kInfinity).is_claim()) {
    agent.right_of_way = {};
  }
  const Rank rank = agent.right_of_way.rank(now);
  if (rank.hops == 0) return;
  const Agent* claimant = roster.Find({rank.claimant});
  if (claimant == nullptr || claimant->right_of_way.rank(kInfinity).since != rank.since) {
    agent.right_of_way.Borrow({}, {}, now);
  }
}

}  // namespace

double Avoidance::Spell(const Pose& pose) const {
  return std::max(kStretch * pose.radius / pose.speed, 2 * seconds_);
}

void Avoidance::Step(double seconds) {
  seconds_ = seconds;
  now_ += seconds;
  TakePoses();
  neighbours_.Fill(entries_);
  for (const Neighbours::Entry& entry : entries_) {
    if (poses_[entry.id].speed == 0) continue;
    FindNear(entry);
    Steer(entry.id);
  }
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
    DropLapsedClaims(roster_, agent, now_);
    Pose& pose = poses_[slot];
    pose = {.at = agent.at,
            .velocity = agent.moved_by_game
                            ? std::exchange(agent.reported_step, {}) * (1 / seconds_)
                            : agent.velocity,
            .wanted = walks ? walker_.Intent(agent, seconds_) : Point{},
            .radius = agent.radius,
            .speed = fixed ? 0 : agent.speed,
            .firmness = agent.right_of_way.firmness(),
            .rank = agent.right_of_way.rank(now_)};
    if (const Point shove = agent.right_of_way.shove(now_);
        Dot(shove, pose.wanted) < kOnItsWay * pose.speed && shove != Point{}) {
      pose.wanted = shove * (walks ? pose.speed : pose.speed / 4);
      pose.shoved = true;
    }
    const double sight = std::max(kStretch * pose.radius, pose.radius + 2 * pose.speed * seconds_);
    entries_.push_back({agent.at, sight, slot});
  }
}

void Avoidance::FindNear(const Neighbours::Entry& self) {
  near_.clear();
  const double radius = poses_[self.id].radius;
  neighbours_.ForEachNear(self.at, self.radius, [&](const Neighbours::Entry& other, double away2) {
    if (other.id == self.id) return;
    const Near near{std::sqrt(away2) - radius - poses_[other.id].radius, other.id};
    if (near_.size() == kMostNeighbours) {
      if (near_.back() < near) return;
      near_.pop_back();
    }
    near_.insert(std::upper_bound(near_.begin(), near_.end(), near), near);
  });
}

void Avoidance::AddLimits(std::uint32_t slot, const Near& near) {
  const Pose& self = poses_[slot];
  const Pose& other = poses_[near.slot];
  RightOfWay& right = roster_.slots()[slot].right_of_way;
  const double reach = self.radius + other.radius;
  Point offset = other.at - self.at;
  if (offset == Point{}) offset = (Jitter(near.slot) - Jitter(slot)) * (1e-9 * reach);
  const bool leads = self.rank.is_claim() && self.rank < other.rank;
  const bool yields = other.rank < self.rank && other.speed > 0;
  const bool touches = near.gap < kTouch * reach;
  // One who is driven along keeps its distance, and the claim must last until it has been passed.
  if (touches || (leads && Dot(offset, self.wanted) > 0)) right.Touch();

  const double gap = near.gap + (leads ? (1 - self.firmness) * reach : 0);
  const double closing = std::max(gap, 0.0) / (other.speed > 0 ? 2 * seconds_ : seconds_);
  if (closing < self.speed && near.gap > -kDeepOverlap * reach && !(leads && self.firmness == 0)) {
    limits_.insert(limits_.begin(), {-Unit(offset), -closing});
    ++firm_;
  }
  if (leads && (other.speed > 0 || self.firmness < 1)) return;

  // A claimant is taken at its word: it will go where it wants to.
  const bool heeds = yields && (touches || roster_.slots()[slot].state == AgentState::kWalking);
  const Point theirs = heeds ? other.wanted : other.velocity;
  const double horizon = near.gap < (kElbowRoom - 1) * reach ? 2 * seconds_ : Spell(self);
  const Limit limit = OrcaLimit({offset, self.velocity - theirs, kElbowRoom * reach}, self.velocity,
                                yields || other.speed == 0 ? 1 : 0.5, horizon);
  limits_.push_back(limit);
}

void Avoidance::Defer(std::uint32_t slot) {
  const Pose& self = poses_[slot];
  Agent& agent = roster_.slots()[slot];
  RightOfWay& right = agent.right_of_way;
  // One who stands moves only when touched, or a single latecomer would scatter a whole group.
  const double earshot = agent.state == AgentState::kWalking ? kEarshot : kTouch / 2;
  Rank best = self.rank;
  for (const Near& near : near_) {
    const Pose& other = poses_[near.slot];
    if (near.gap > earshot * (self.radius + other.radius)) continue;
    if (!(other.rank < best) || other.rank.hops >= kMostHops || other.wanted == Point{}) continue;
    const Point way = Unit(other.wanted);
    const Point away = Unit(self.at - other.at);
    const bool presses = Dot(way, away) > kOnItsWay;
    const bool follows =
        !self.shoved && !other.shoved && Dot(way, self.wanted) > 2 * kOnItsWay * self.speed;
    const bool opposes = !other.shoved && Dot(way, self.wanted) < 0;
    if (!presses && !follows && !opposes) continue;
    best = other.rank;
    const Point aside = Left(way) * (Cross(way, away) > 0 ? 0.5 : -0.5);
    const Point shove = presses ? Unit(away + aside) : opposes ? away : Point{};
    right.Borrow(best, shove, now_ + Spell(self) / 4 + seconds_);
  }
}

void Avoidance::Steer(std::uint32_t slot) {
  const Pose& self = poses_[slot];
  Agent& agent = roster_.slots()[slot];
  limits_.clear();
  firm_ = 0;
  for (const Near& near : near_) AddLimits(slot, near);
  Defer(slot);
  if (agent.state == AgentState::kWalking) {
    agent.right_of_way.Check(now_, Spell(self), self.speed * Spell(self), agent.at,
                             agent.route.Left(agent.at), ClaimOf(agent, now_, Spell(self)));
    if (agent.right_of_way.stalls() > 0 && IsCrowdedOut(agent)) navigator_.StopShort(agent);
  }
  const Point homeward = self.shoved ? Point{} : Homeward(agent);
  const auto allows = [&](const Limit& limit) {
    return Dot(limit.normal, self.wanted) >= limit.least;
  };
  if (!self.shoved && homeward == Point{} && std::all_of(limits_.begin(), limits_.end(), allows))
    return walker_.Walk(agent, seconds_);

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

Point Avoidance::Homeward(const Agent& agent) const {
  if (!agent.arrived_at || agent.moved_by_game) return {};
  const double distance = Distance(agent.at, *agent.arrived_at);
  const auto takes_it = [&](const Near& near) {
    const Pose& other = poses_[near.slot];
    return Distance(other.at, *agent.arrived_at) < agent.radius + other.radius;
  };
  if (distance < kTouch * agent.radius || std::any_of(near_.begin(), near_.end(), takes_it))
    return {};
  return Unit(*agent.arrived_at - agent.at) * std::min(agent.speed / 2, distance / seconds_);
}

bool Avoidance::IsCrowdedOut(const Agent& agent) const {
  if (agent.ending == Ending::kOpen || agent.route.done()) return false;
  return std::any_of(near_.begin(), near_.end(), [&](const Near& near) {
    const Agent& other = roster_.slots()[near.slot];
    const double reach = agent.radius + other.radius;
    const bool settled = other.arrived_at || other.state == AgentState::kStoppedShort;
    return settled && near.gap < kTouch * reach && other.order.goal == agent.order.goal &&
           Distance(other.order.to, agent.order.to) < reach / 2 &&
           Dot(other.at - agent.at, agent.route.next().at - agent.at) > 0;
  });
}

}  // namespace tusk::internal::crowd
