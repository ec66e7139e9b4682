#include "worker/crowd/avoidance/avoidance.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "worker/crowd/packing.h"

namespace tusk::internal::crowd {
namespace {

// Only a pile of overlapping bodies has more in reach, or so many in one row of the grid.
constexpr std::size_t kMostNear = 24;
constexpr std::size_t kMostInRow = 64;
constexpr std::size_t kMostInRowOfFloors =
    1024;  // The grid is of the plan, so they share its rows.
// One that overlaps so many is in a pile, and needs only a sample of it to find its way out.
constexpr int kPile = 4;
constexpr std::size_t kSampleOfRow = 8;

// For one that gets nowhere, in the time that it takes to walk this many radii.
constexpr double kSidestepsAfter = 5;
constexpr double kSidestepsFor = 2.5;
constexpr double kSettlesAfter = 6;
constexpr double kInsistsAfter = 24;
constexpr double kJammedAfter = 40;
constexpr double kSqueezesAfter = 56;         // Where there is no room to pass,
constexpr double kSqueezesAnywayAfter = 400;  // and where there is.
// In seconds, since agents of all sizes must keep time with each other.
constexpr double kBeat = 3;

}  // namespace

void Avoidance::Step(double seconds, bool may_squeeze) {
  seconds_ = seconds;
  may_squeeze_ = may_squeeze;
  roster_.landed().clear();
  const std::span<Agent> agents = roster_.slots();
  poses_.assign(agents.size(), {});
  entries_.clear();
  for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
    // A point takes no room, and a free slot has no radius.
    if (agents[slot].radius == 0) continue;
    TakePose(agents[slot], poses_[slot]);
    entries_.push_back({agents[slot].at, ReachOf(poses_[slot]), slot});
  }
  neighbours_.Fill(entries_);
  near_.clear();
  ranked_.clear();
  for (Pose& pose : poses_) {
    if (pose.speed == 0) continue;
    FindNear(pose);
    if (pose.gait == Gait::kWalks) Steer(pose);
    if (pose.gait == Gait::kStands && !MakeWay(pose)) DriftHome(pose);
    if (!CloseTo(pose).empty()) {
      Temper(pose);
      ranked_.push_back(&pose);
    }
    if (pose.agent->has_inertia()) pose.plan = Mover::Accelerate(*pose.agent, pose.plan, seconds);
  }
  std::sort(ranked_.begin(), ranked_.end(),
            [](const Pose* a, const Pose* b) { return Precedes(a, b); });
  Relax();
  for (Pose* pose : ranked_) Move(*pose, 0);
  for (std::size_t slot = 0; slot < agents.size(); ++slot) {
    poses_[slot].speed > 0 ? Move(poses_[slot], 0) : mover_.Walk(agents[slot], seconds);
  }
  for (const Pose* pose : ranked_) Untangle(*pose);
}

void Avoidance::TakePose(Agent& agent, Pose& pose) {
  const bool mobile = (agent.YieldsTo(agent) || agent.velocity != Point{}) && !agent.covered &&
                      agent.state != AgentState::kAtLink && roster_.WorldOf(agent);
  const bool walks = mobile && agent.walks();
  Progress& progress = agent.progress;
  if (walks != progress.walks) progress = {.walks = walks};
  pose.agent = &agent;
  pose.at = pose.to = agent.at;
  pose.velocity = agent.moved_by_game ? std::exchange(agent.reported_step, {}) * (1 / seconds_)
                                      : agent.velocity;
  pose.radius = agent.radius;
  pose.speed = mobile ? agent.speed : 0;
  pose.squeezing = progress.squeezing;
  pose.advice.rank = -Length2(pose.velocity);  // Among those who stand, a shove is passed on.
  if (!walks) return;
  // Being pushed about leaves a litter of waypoints close by.
  while (progress.stalled > 1 && Distance(agent.at, agent.route.next().at) < 2 * agent.radius &&
         agent.route.PassIfClear(*agent.kind->world, agent.at)) {
  }
  pose.intent = mover_.Intent(agent, seconds_);
  pose.advice = traffic_.Advise(agent, pose.intent, seconds_);
  pose.plan = pose.advice.velocity;
  pose.way = pose.plan == Point{} ? Point{} : Unit(pose.plan);
  // One that is held up against the stream would otherwise never outrank it.
  if (progress.opposed && progress.stalled > agent.SecondsFor(kInsistsAfter * agent.radius) &&
      !pose.advice.waits) {
    pose.advice.rank -= 1e3 * pose.speed * progress.stalled;
  }
  pose.gait = pose.advice.waits ? Gait::kWaits : Gait::kWalks;
  // One that is getting nowhere steps aside and presses on by turns, twice to each side. That lets
  // out one whom it has pinned, and shears a knot of opposite streams apart.
  const double spells =
      (progress.stalled / agent.SecondsFor(agent.radius) - kSidestepsAfter) / kSidestepsFor;
  if (progress.opposed && spells > 0 && !pose.advice.waits && std::fmod(spells, 2) < 1) {
    pose.sidestep = std::fmod(spells, 8) < 4 ? -1 : 1;
    pose.plan = Left(pose.way) * (0.7 * pose.sidestep * pose.speed);
  }
  // A queue can wedge itself into an arch across a gap. So while nobody gets through, its members
  // step back now and then, all together. Every other time the first stays, to try for the gap.
  const double beats = pose.advice.quiet / kBeat;
  if (spells > 0 && beats < kInfinity && !pose.advice.waits && std::fmod(beats, 1) > 0.7 &&
      (progress.follows || std::fmod(beats, 2) > 1)) {
    pose.plan = pose.way * (-0.7 * pose.speed);
  }
}

void Avoidance::FindNear(Pose& self) {
  // In a throng it sees only those beside it.
  const bool looks_ahead = self.gait == Gait::kWalks && !self.agent->progress.jostled;
  const double reach = ReachOf(self);
  const std::size_t first = near_.size();
  std::size_t close = first;
  int& overlaps = self.agent->progress.overlaps;
  const bool has_floors = roster_.has_floors();
  const std::size_t most = std::exchange(overlaps, 0) >= kPile ? kSampleOfRow
                           : has_floors                        ? kMostInRowOfFloors
                                                               : kMostInRow;
  const auto add = [&](const Neighbours::Entry& entry, double distance2) {
    Pose& other = poses_[entry.id];
    if (&other == &self || (has_floors && !Meet(self.agent->span(), other.agent->span()))) return;
    const double distance = std::sqrt(distance2);
    // Agents on one point act as if each stood its own way from it, so that the outermost can
    // leave.
    const auto jitter = [](const Pose& pose) {
      return Random(pose.agent->id.value).In(Around({}, 1));
    };
    const Point towards =
        distance > 0 ? (entry.at - self.at) * (1 / distance) : Unit(jitter(other) - jitter(self));
    near_.push_back({&other, distance - self.radius - other.radius, towards});
    overlaps += near_.back().gap < -self.radius / 8 ? 1 : 0;
    if (distance < reach + entry.radius) std::swap(near_[close++], near_.back());
  };
  neighbours_.ForEachNear(self.at, reach + (looks_ahead ? 2.4 * self.radius : 0), add, most);
  if (close > first + kMostNear) {
    const auto nearer = [](const Near& a, const Near& b) {
      return std::pair(a.gap, a.pose) < std::pair(b.gap, b.pose);
    };
    const std::span<Near> list = std::span(near_).subspan(first, close - first);
    std::partial_sort(list.begin(), list.begin() + kMostNear, list.end(), nearer);
    near_.resize(close = first + kMostNear);
  }
  self.first_near = static_cast<std::uint32_t>(first);
  self.close_end = static_cast<std::uint32_t>(close);
  self.near_end = static_cast<std::uint32_t>(near_.size());
}

void Avoidance::Watch(Pose& self) {
  Agent& agent = *self.agent;
  Progress& progress = agent.progress;
  const double left = agent.route.Left(agent.at);
  if (left < progress.least_left - self.radius / 2 ||
      (CloseTo(self).empty() && self.plan == self.intent)) {
    progress.least_left = left;
    progress.stalled = 0;
    progress.reported = false;
  } else if (self.gait == Gait::kWalks && Dot(agent.velocity, self.way) < self.speed / 2) {
    progress.least_left = std::max(progress.least_left, left - 8 * self.radius);  // A longer route.
    progress.stalled += seconds_;
  }
  // These are in radii of walking. A queue that is being served is no jam, however slow its back
  // is.
  const double per_second = self.speed / self.radius;
  const double stalled = progress.stalled * per_second;
  const double jammed =
      std::min(self.advice.overdue ? kInfinity : stalled, self.advice.quiet * per_second);
  if (jammed > kJammedAfter && !std::exchange(progress.reported, true)) {
    roster_.Raise(agent, AgentEventKind::kJammed, agent.at, agent.at);
  }
  if (self.gait != Gait::kWalks) return;

  double passing_width = 0;  // For the widest who is in its way, head on.
  bool slips_through = false;
  progress.opposed = false;
  progress.follows = false;
  for (const Near& near : CloseTo(self)) {
    const Agent& other = *near.pose->agent;
    const bool ahead = Dot(near.towards, self.way) > 0;
    slips_through = slips_through || ((ahead || near.gap < 0) && PassThrough(self, *near.pose));
    progress.follows = progress.follows || Precedes(near.pose, &self);
    if (!ahead) continue;
    progress.opposed = progress.opposed || Dot(near.pose->way, self.way) <= 0;
    if (near.pose->gait != Gait::kWalks || Dot(near.pose->way, self.way) < -0.9) {
      passing_width = std::max(passing_width, 2.1 * (self.radius + other.radius));
    }
    if (stalled < kSettlesAfter || progress.overlaps > 0) continue;
    if (HasTakenGoal(other, agent)) return navigator_.StopShort(agent);
    // A member that cannot get to its place makes do with one beside those who have got to theirs.
    if (agent.has_place() && !agent.has_ring_place() && other.home && other.given == agent.given) {
      return navigator_.Arrive(agent);
    }
    // The search found a way past a firm agent, but there is none to be had.
    if (jammed > kSqueezesAfter && !other.walks() && other.state != AgentState::kAtLink &&
        !other.YieldsTo(agent)) {
      return navigator_.Seal(agent, {});
    }
  }
  double clearance = 0;
  const bool gives_up =
      progress.opposed && jammed > kSqueezesAfter &&
      (jammed > kSqueezesAnywayAfter ||
       roster_.WorldOf(agent)->SectionAt(agent.at, self.way, passing_width, clearance));
  progress.squeezing = may_squeeze_ && (slips_through || gives_up);
}

void Avoidance::Untangle(const Pose& self) {
  const auto is_ready = [](const Agent& a) {
    return a.has_place() && !a.in_flight.ticket && !a.pending &&
           (a.home || (a.walks() && a.ending == Ending::kGoal && a.route_revision == a.revision &&
                       a.route.Left(a.at) < 16 * a.radius));
  };
  Agent& agent = *self.agent;
  if (!is_ready(agent)) return;
  Surroundings& world = *agent.kind->world;
  const Position mine = agent.home.value_or(agent.target());
  for (const Near& near : CloseTo(self)) {
    Agent& other = *near.pose->agent;
    const Position theirs = other.home.value_or(other.target());
    if (Dot(other.at - agent.at, theirs - mine) < -Square(self.radius) &&
        other.kind == agent.kind && other.place == agent.place && other.given == agent.given &&
        near.pose->speed > 0 && is_ready(other) && world.IsClear(agent.at, theirs) &&
        world.IsClear(other.at, mine) &&
        !(agent.kind->has_costs &&
          world.IsCostlier(world.Along(mine, Lerp(mine, theirs, 0.5)), mine))) {
      return navigator_.SwapPlaces(agent, other);
    }
  }
}

std::optional<Position> Avoidance::FindLanding(const Agent& agent, Position exit) {
  constexpr std::uint32_t kTicksPerRing = 4;
  constexpr std::uint32_t kMostRings = 16;
  Surroundings* world = roster_.WorldOf(agent);
  if (agent.radius == 0 || !world) return exit;
  const auto is_free = [&](Position spot) {
    const Heights span{spot.height, spot.height + StatureOf(agent.kind->walker)};
    bool free = true;
    const auto check = [&](const Agent* other, double stride) {
      free = free && (other == nullptr || other == &agent || other->radius == 0 ||
                      !Meet(span, other->span()) ||
                      Distance(other->at, spot) >= agent.radius + other->radius + stride);
    };
    neighbours_.ForEachNear(spot, agent.radius, [&](const Neighbours::Entry& entry, double) {
      // One that has yet to move in this tick will not look out for the newcomer.
      const Pose& pose = poses_[entry.id];
      check(&roster_.slots()[entry.id],
            pose.moves && pose.to != pose.at ? 0 : pose.speed * seconds_);
    });
    for (const AgentId id : roster_.landed()) check(roster_.Find(id), 0);
    return free && world->IsClear(exit, spot);
  };
  if (is_free(exit)) return exit;
  // The game chooses when such an agent crosses, so it cannot be kept waiting.
  const std::uint32_t rings = agent.waits_at_links ? kMostRings : agent.link_waits / kTicksPerRing;
  for (std::uint32_t ring = 1; ring <= std::min(rings, kMostRings); ++ring) {
    for (const Point way : kClockFace) {
      const std::optional<Position> spot =
          world->Follow(exit, exit + way * (1.1 * ring * agent.radius));
      if (spot && is_free(*spot)) return spot;
    }
  }
  return std::nullopt;
}

}  // namespace tusk::internal::crowd
