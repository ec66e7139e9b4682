// How the navigator takes edits: who must move, and who should ask for a new path.
#include <algorithm>
#include <array>
#include <variant>

#include "worker/crowd/navigator.h"

namespace tusk::internal::crowd {
namespace {

// An opening is looked into if it could save this share of the cost that is left.
constexpr double kWorthSaving = 0.05;
// So much later is a path wanted that would only be an improvement, in seconds.
constexpr double kLeisure = 0.5;

double CostLeft(const Agent& agent, Surroundings& world) {
  if (!agent.kind->has_costs && !agent.route.HasLink()) return agent.route.Left(agent.at);
  double cost = 0;
  Position at = agent.at;
  for (const Route::Waypoint& point : agent.route.ahead()) {
    cost += point.by_link ? world.LinkCost(at, point.at) : world.Cost(at, point.at);
    at = point.at;
  }
  return cost;
}

// Holds every place where the order could be carried out, or come closer to than from `end`.
Box GoalBox(const Agent& agent, Position end) {
  const Order& order = agent.given;
  if (IsToPoint(order))
    return Around(order.to, std::max(order.range, Distance3(agent.goal(), end)));
  const auto* any = std::get_if<ToAnyOf>(&order.goal);
  if (any == nullptr || agent.ending != Ending::kGoal) return kEverywhere;
  Box box = kEmptyBox;
  for (const Point point : any->points) box = Union(box, Around(point, order.range));
  return box;
}

}  // namespace

double Navigator::ReachOfEdits(const Agent& agent) const {
  return agent.radius + (roster_.has_floors() ? RippleOf(agent.kind->walker) : 0);
}

std::vector<Navigator::Opening> Navigator::FindOpenings(const Agent& agent,
                                                        const Changes& changes) {
  std::vector<Opening> openings;
  // Changes that the body cannot pass between count as one.
  std::vector<WorldChange> merged;
  for (WorldChange change : changes.all()) {
    change.box = Grown(change.box, 1.05 * agent.radius + 1e-3 * service_.grain());
    while (std::erase_if(merged, [&](const WorldChange& other) {
             if (!Overlap(other.box, change.box)) return false;
             change = {Union(other.box, change.box), other.opens || change.opens};
             return true;
           }) > 0) {
    }
    merged.push_back(change);
  }
  Surroundings& world = *roster_.WorldOf(agent);
  for (const WorldChange& change : merged) {
    if (!change.opens) continue;
    const Box& box = change.box;
    const std::array<Point, 5> ring{
        {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min}};
    Opening& opening =
        openings.emplace_back(Opening{box, kInfinity, world.DistanceToLink(box, true)});
    // A way round on one floor says nothing of the others, or of new stairs between them.
    if (world.has_floors() || world.DistanceToLink(box, false) == 0) continue;
    const auto is_blocked = [&](Point a, Point b) { return !world.Reach({a, 0}, b); };
    if (std::ranges::adjacent_find(ring, is_blocked) != ring.end()) continue;
    opening.most_saved = 0;
    for (std::size_t i = 0; i < 4; ++i)
      opening.most_saved += world.Cost({ring[i], 0}, ring[i + 1]) / 2;
  }
  return openings;
}

bool Navigator::Concerns(const Opening& opening, const Agent& agent) {
  const Position end = agent.route_end();
  const bool short_of_goal =
      agent.stops_short() || (agent.has_place() && agent.place != Place::kAtGoal);
  // Whoever goes through a box that can be walked round could have gone round it before.
  const bool at_an_end =
      Contains(opening.box, agent.at) || Overlap(opening.box, GoalBox(agent, end));
  const double most_saved = at_an_end ? kInfinity : opening.most_saved;
  if (short_of_goal) return most_saved == kInfinity;
  if (agent.ending != Ending::kGoal || agent.route.done()) return false;
  Surroundings& world = *roster_.WorldOf(agent);
  if (most_saved < kWorthSaving * world.least_factor() * agent.route.Left(agent.at)) return false;

  // No way is shorter than the straight line, or than walking to one shortcut link and from
  // another.
  const auto least_walk = [&](Point p) {
    const double straight = DistanceToBox(p, opening.box);
    if (opening.to_shortcut >= straight) return straight;
    return std::min(straight, opening.to_shortcut + world.DistanceToLink({p, p}, true));
  };
  const bool sees_goal = agent.order.clear_line && at_an_end;
  const double onward = IsToPoint(agent.order) ? least_walk(agent.order.to) - agent.order.range
                        : std::holds_alternative<ToAnyOf>(agent.order.goal) && at_an_end
                            ? 0
                            : least_walk(end);
  const double least = world.least_factor() * (least_walk(agent.at) + std::max(onward, 0.0));
  return sees_goal || least < (1 - kWorthSaving) * CostLeft(agent, world);
}

void Navigator::Review(Agent& agent, const Changes& changes) {
  const bool touched =
      agent.covered ? changes.Open() : changes.Touch(Around(agent.at, ReachOfEdits(agent)));
  const bool watches = agent.home && !agent.has_order && agent.given.clear_line;
  if (!touched && !watches && (!agent.has_order || agent.covered)) return;
  Surroundings* world = WorldOf(agent);
  if (world == nullptr) return;
  if (touched && (agent.covered || !KeepFloor(agent, *world) || !world->Fits(agent.at))) {
    agent.route = {};  // It begins inside the obstacle.
    agent.covered = true;
    if (agent.state == AgentState::kAtLink) agent.state = AgentState::kWaiting;
    return Relocate(agent);
  }
  // An agent that has arrived takes the same order as a new one once its line is blocked.
  if (watches && MayHaveLostGoal(agent, agent.at, changes)) agent.home.reset();
  if (!agent.has_order) return;
  Aim(agent, *world);
  ReviewRoute(agent, *world, changes);
}

bool Navigator::MayHaveLostGoal(const Agent& agent, Position end, const Changes& changes) {
  const Order& order = agent.given;
  if (IsToPoint(order)) {
    return order.clear_line && changes.Touch(BoxOf(end, order.to)) &&
           !roster_.WorldOf(agent)->Sees(end, agent.goal());
  }
  return (order.clear_line || std::holds_alternative<ToObstacle>(order.goal)) &&
         changes.Touch(Around(end, order.range + agent.slack()));
}

void Navigator::ReviewRoute(Agent& agent, Surroundings& world, const Changes& changes) {
  Route& route = agent.route;
  const double soon = kLead * agent.SecondsFor(changes.DistanceTo(agent.at));
  const bool at_link = agent.state == AgentState::kAtLink;
  if (route.CutAtBlock(world, agent.at, changes, ReachOfEdits(agent))) {
    agent.ending = Ending::kOpen;
    if (!at_link || route.done()) agent.state = AgentState::kWalking;
    return queue_.Want(agent, soon);
  }
  if (!route.done() && !agent.stops_short() && MayHaveLostGoal(agent, route.end(), changes)) {
    LeavePlace(agent);
    agent.ending = Ending::kOpen;
    return queue_.Want(agent, kLead * agent.SecondsFor(route.Left(agent.at)));
  }
  // Ground on its way may have become costlier.
  if (agent.kind->has_costs && agent.ending == Ending::kGoal && route.Meets(agent.at, changes)) {
    return queue_.Want(agent, soon + kLeisure);
  }
  const auto [entry, fresh] = openings_.try_emplace({changes.since(), agent.kind});
  if (fresh) entry->second = FindOpenings(agent, changes);
  for (const Opening& opening : entry->second) {
    if (!Concerns(opening, agent)) continue;
    const double seconds = kLead * agent.SecondsFor(DistanceToBox(agent.at, opening.box));
    if (agent.place == Place::kOverflow) return;  // Places gives it a better one, if there is one.
    if (agent.place == Place::kNoRoom) LeavePlace(agent);
    agent.rechecks = agent.place == Place::kShort;
    agent.least_gap = kInfinity;
    queue_.Want(agent, agent.stops_short() || agent.rechecks ? seconds : seconds + kLeisure);
  }
}

// A new price blocks nobody, so there is no hurry.
void Navigator::ReviewPrices(Agent& agent, std::uint64_t since) {
  constexpr std::uint64_t kSpreadTicks = 16;
  constexpr std::uint64_t kPatienceTicks = 64;
  if (!agent.kind->has_costs || agent.ending != Ending::kGoal || agent.route.done() ||
      WorldOf(agent) == nullptr) {
    return;
  }
  auto entry = repricings_.find({since, agent.kind});
  if (entry == repricings_.end()) {
    const Changes changes(roster_.WorldOf(agent)->RepricingsSince(since));
    entry =
        repricings_.insert({{since, agent.kind}, {changes, FindOpenings(agent, changes)}}).first;
  }
  const auto& [changes, openings] = entry->second;
  Surroundings& world = *roster_.WorldOf(agent);
  const bool pays = agent.route.Meets(agent.at, changes) &&
                    CostLeft(agent, world) >
                        (1 + kWorthSaving) * world.least_factor() * agent.route.Left(agent.at);
  if (!pays && std::ranges::none_of(
                   openings, [&](const Opening& opening) { return Concerns(opening, agent); }))
    return;
  // A saving that is only possible can wait, and one request then covers several rewrites.
  queue_.Want(
      agent, kLead * agent.SecondsFor(changes.DistanceTo(agent.at)) + kLeisure,
      pays ? agent.id.value % kSpreadTicks : kPatienceTicks + agent.id.value % kPatienceTicks);
}

}  // namespace tusk::internal::crowd
