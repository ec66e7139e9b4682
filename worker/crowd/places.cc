#include "worker/crowd/places.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace tusk::internal::crowd {
namespace {

// A target that moves is chased, and surrounded once it has stood for so many seconds.
constexpr double kSteady = 0.15;
// Each claim looks at every free spot, so a large gathering is dealt over several calls.
constexpr std::size_t kMostLooks = 1'000'000;

// Members' ranges may differ.
Hash GoalKey(const Agent& agent) {
  const Order& order = agent.given;
  const auto* obstacle = std::get_if<ToObstacle>(&order.goal);
  Hash hash = obstacle != nullptr ? obstacle->id.value : MixPoint(0, order.to);
  if (obstacle == nullptr && agent.goal_height != 0) hash = MixReal(hash, agent.goal_height);
  return Mix(hash, (order.clear_line ? 2U : 0U) | (HasRange(order) ? 1U : 0U));
}

// The radius of the disc that they fill.
double ExtentOf(std::span<Agent* const> agents) {
  double area = 0;
  for (const Agent* agent : agents) area += Square(agent->radius);
  return 1.3 * std::sqrt(area);
}

}  // namespace

void Places::Review(const Changes& changes) {
  for (auto& [key, gathering] : gatherings_) {
    if (changes.Touch(gathering.box)) gathering.roll = 0;
  }
}

void Places::Deal(double now, bool avoidance) {
  std::vector<std::pair<Hash, Agent*>> keyed;
  for (Agent& agent : roster_.slots()) {
    if ((!agent.has_order && !agent.home) || agent.covered) continue;
    const bool gathers =
        HasRange(agent.given)
            ? (agent.in_group || (avoidance && agent.radius > 0)) && now >= agent.given_at + kSteady
            : agent.in_group && IsToPoint(agent.given);
    if (gathers && roster_.WorldOf(agent)) keyed.emplace_back(GoalKey(agent), &agent);
  }
  std::sort(keyed.begin(), keyed.end());
  std::map<Hash, Gathering> kept;
  std::vector<Agent*> members;
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    const Hash key = keyed[i].first;
    members.push_back(keyed[i].second);
    if (i + 1 < keyed.size() && keyed[i + 1].first == key) continue;
    if (members.size() > 1 || AwaitsPlace(*members[0]) || members[0]->place == Place::kOverflow) {
      DealTo(kept[key] = std::move(gatherings_[key]), members, avoidance);
    }
    members.clear();
  }
  gatherings_ = std::move(kept);
}

void Places::DealTo(Gathering& gathering, std::span<Agent* const> members, bool avoidance) {
  Hash roll = 1;
  for (const Agent* member : members) roll = Mix(roll, member->id.value);
  if (std::exchange(gathering.roll, roll) != roll) {
    gathering.formations.clear();
    Promote(gathering, members);
  }
  // Those who know where their way ends, nearest first.
  std::vector<Agent*> wanting;
  bool all_know = true;
  for (Agent* agent : members) {
    if (!agent->has_order || agent->place != Place::kNone) continue;
    const bool knows = agent->ending == Ending::kClosest ||
                       (agent->ending == Ending::kGoal && agent->route_revision == agent->revision);
    all_know = all_know && (knows || agent->ending == Ending::kGaveUp);
    if (knows && agent->state != AgentState::kAtLink) wanting.push_back(agent);
  }
  std::sort(wanting.begin(), wanting.end(), [](const Agent* a, const Agent* b) {
    return std::pair(a->route.Left(a->at), a) < std::pair(b->route.Left(b->at), b);
  });
  const double extent = ExtentOf(members);
  Point flow;  // The mean direction in which the nearer ones come. Short if from all sides.
  const std::size_t sample = std::min<std::size_t>(wanting.size(), 8 + members.size() / 4);
  for (const Agent* agent : std::span(wanting).first(sample)) {
    flow = flow + Unit(agent->route_end() - agent->at) * (1 / static_cast<double>(sample));
  }
  std::size_t looks = 0;
  for (std::size_t i = 0; i < wanting.size() && looks < kMostLooks; ++i) {
    Agent& agent = *wanting[i];
    const double left = agent.route.Left(agent.at);
    const double approach = avoidance ? 1.5 * extent + 4 * agent.slack() : kInfinity;
    const bool reaches = agent.ending == Ending::kGoal;
    const Hash fit = FitOf(agent);
    auto formation = std::find_if(
        gathering.formations.begin(), gathering.formations.end(), [&](const Formation& f) {
          return f.reaches_goal == reaches && Distance3(f.anchor, agent.route_end()) <= f.spread &&
                 std::any_of(f.free.begin(), f.free.end(),
                             [&](const Spot& spot) { return spot.fit == fit; });
        });
    const bool formed = formation != gathering.formations.end();
    if (agent.in_flight.ticket ||
        left > std::max(approach, formed ? formation->radius + 4 * agent.slack() : 0))
      continue;
    if (!formed) {
      if (!all_know && left > agent.slack()) return;
      std::vector<Agent*> company;
      for (Agent* other : std::span(wanting).subspan(i)) {
        // A range is no queue: those who are far off may never meet the rest there.
        const bool soon = !HasRange(other->given) || other->route.Left(other->at) <= 2 * approach;
        if (soon && other->ending == agent.ending) company.push_back(other);
      }
      formation = gathering.formations.insert(
          formation, Form(gathering, members, company, agent.route_end(), reaches));
    }
    looks += formation->free.size();
    Claim(agent, *formation, flow);
  }
}

Places::Formation Places::Form(Gathering& gathering, std::span<Agent* const> members,
                               std::span<Agent* const> wanting, Position anchor,
                               bool reaches_goal) {
  const Agent& first = *wanting[0];
  const bool on_rim = reaches_goal && HasRange(first.given);
  Formation formation{anchor, reaches_goal, reaches_goal,
                      (on_rim ? 2 * ExtentOf(wanting) : 0) + 2 * first.slack()};
  if (!reaches_goal && !HasRange(first.given) && !first.sealed) {
    const double gap = Distance3(anchor, first.goal());
    const std::optional<Position> out = first.kind->world->NearestWayOut(first.goal(), 2 * gap);
    formation.arrives =
        out && *out != first.goal() && Distance3(*out, first.goal()) > gap - first.radius / 4;
  }
  std::vector<Agent*> company;
  for (Agent* agent : wanting) {
    if (agent->has_place() || Distance3(agent->route_end(), anchor) <= formation.spread)
      company.push_back(agent);
  }
  std::vector<Spot> taken;
  for (const Formation& other : gathering.formations) {
    taken.insert(taken.end(), other.free.begin(), other.free.end());
  }
  for (const Agent* member : members) {
    if (member->has_order && member->has_place())
      taken.push_back({member->target(), member->radius});
  }
  for (const Agent& other : roster_.slots()) {
    if (other.radius == 0 || (other.has_order && other.speed > 0)) continue;
    taken.push_back({.at = other.home.value_or(other.at),
                     .radius = other.radius,
                     .firm = !other.YieldsTo(first)});
  }
  formation.free = Pack(service_, roster_, company, anchor, on_rim, taken);
  for (const Spot& spot : formation.free) {
    formation.radius = std::max(formation.radius, Distance(anchor, spot.at));
    gathering.box = Union(gathering.box, Around(spot.at, 4 * spot.radius));
  }
  // Those for whom there is no room must not each try again.
  if (formation.free.size() < company.size()) {
    std::map<Hash, int> room;
    for (const Spot& spot : formation.free) ++room[spot.fit];
    for (Agent* agent : company) {
      if (--room[FitOf(*agent)] < 0 && !agent->has_place())
        navigator_.GivePlace(*agent, {}, Place::kNoRoom);
    }
  }
  return formation;
}

void Places::Promote(Gathering& gathering, std::span<Agent* const> members) {
  std::vector<Agent*> outside;
  for (Agent* agent : members) {
    if (agent->has_order && agent->place == Place::kOverflow) outside.push_back(agent);
  }
  if (outside.empty()) return;
  for (const Spot& spot : Form(gathering, members, outside, outside[0]->anchor, true).free) {
    const auto remoteness = [&](const Agent* agent) {
      const bool suits = agent->place == Place::kOverflow && FitOf(*agent) == spot.fit;
      return suits ? Distance3(agent->at, spot.at) : kInfinity;
    };
    Agent* nearest = *std::min_element(outside.begin(), outside.end(), [&](auto* a, auto* b) {
      return remoteness(a) < remoteness(b);
    });
    if (spot.in_range && remoteness(nearest) < kInfinity)
      navigator_.GivePlace(*nearest, spot.at, Place::kAtGoal);
  }
}

void Places::Claim(Agent& agent, Formation& formation, Point flow) {
  if (agent.place == Place::kNoRoom) return;
  // The nearest spot to a point that is far downstream of the agent.
  const Point aim = agent.at + flow * (Distance(agent.at, formation.anchor) + 3 * formation.radius);
  const Hash fit = FitOf(agent);
  const auto remoteness = [&](const Spot& spot) {
    return std::tuple(spot.fit != fit, !spot.in_range, Distance2(spot.at, aim));
  };
  const auto best =
      std::min_element(formation.free.begin(), formation.free.end(),
                       [&](const Spot& a, const Spot& b) { return remoteness(a) < remoteness(b); });
  if (best == formation.free.end() || best->fit != fit)
    return navigator_.GivePlace(agent, {}, Place::kNoRoom);
  navigator_.GivePlace(agent, best->at,
                       !formation.arrives ? Place::kShort
                       : best->in_range   ? Place::kAtGoal
                                          : Place::kOverflow);
  formation.free.erase(best);
}

}  // namespace tusk::internal::crowd
