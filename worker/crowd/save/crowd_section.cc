// The crowd in a saved game. What can be worked out again, such as portals and free places, is left
// out. The saver reloads its own crowd, so it goes without them too.
#include <algorithm>
#include <utility>

#include "core/search/query.h"
#include "worker/crowd/save/sections.h"

namespace tusk::internal::crowd {
namespace {

void TransferOrder(Archive& archive, Order& order) {
  archive(order.to, order.goal, order.range, order.clear_line);
  archive.Since(2, order.to_height);
  Archive::Take(CheckRequest(
      {.to = order.to, .goal = order.goal, .range = order.range, .to_height = order.to_height}));
}

void TransferRoute(Archive& archive, Route& route) {
  std::vector<Route::Waypoint> points;
  if (!route.done()) {
    points.assign(route.ahead().begin(), route.ahead().end());
    points.insert(points.begin(), {route.last()});
  }
  archive.List(points, [&](Route::Waypoint& point) {
    archive(point.at, point.by_link, point.fixed);
    Archive::Take(CheckPoint(AtHeight(point.at, point.at.height), "a waypoint"));
  });
  if (archive.loading() && !points.empty()) route = Route(std::move(points));
}

void TransferAgent(Archive& archive, Roster& roster, Agent& a) {
  archive(a.id.value);
  if (!a.id) return;
  AgentSpec s = archive.loading() ? AgentSpec{} : SpecOf(a);
  archive(s.body, s.speed, s.profiles, s.margin, s.priority, s.moved_by_game, s.waits_at_links,
          s.acceleration, s.turn_rate, s.mass, s.team, s.holds_position);
  archive(a.at, a.velocity, a.heading, a.placed, a.was_at, a.reported_step, a.covered,
          a.link_waits);
  archive.Choice(a.state, AgentState::kStuck);
  archive.Choice(a.ending, Ending::kGaveUp);
  archive.Choice(a.place, Place::kNoRoom);
  TransferOrder(archive, a.given);
  TransferOrder(archive, a.order);
  archive(a.has_order, a.retargeted, a.in_group, a.given_at, a.revision, a.route_revision,
          a.searched_to, a.home, a.anchor, a.lost_place, a.sealed, a.seal_broken, a.rechecks);
  archive(a.progress.walks, a.progress.stalled, a.progress.squeezing, a.itinerary.waited,
          a.itinerary.gave_way);
  archive.Since(2, s.walker, a.goal_height, a.placed_at_height);
  TransferRoute(archive, a.route);
  bool pending = a.pending.has_value();
  archive(pending);
  if (pending && !a.pending) a.pending.emplace();
  if (pending) archive(a.pending->deadline, a.pending->not_before);
  if (!archive.loading()) return;

  Archive::Take(roster.Respecify(a, s, /*must_know_profiles=*/false));
  for (const Position at :
       {a.at, a.was_at, {a.heading, a.goal_height}, a.anchor, a.home.value_or(a.at)}) {
    Archive::Take(CheckPoint(AtHeight(at, at.height), "an agent's position"));
  }
  Archive::Require(a.state != AgentState::kAtLink || (!a.route.done() && a.route.next().by_link),
                   "an agent waits at a link that is not on its route");
}

// The checksum is no defence against a save that was made to deceive, so routes are swept again.
void Recheck(State& crowd, Agent& agent) {
  Surroundings* world = crowd.roster.WorldOf(agent);
  if (world == nullptr) return;
  const bool at_link = agent.state == AgentState::kAtLink;
  // The route leads from where the agent stood before the game placed it.
  const Position from = agent.placed ? agent.was_at : agent.at;
  if (!at_link && !world->Fits(agent.at)) crowd.Put(agent, agent.at);
  if (agent.route.CutAtBlock(*world, from, Changes::Everything(), agent.radius)) {
    agent.ending = Ending::kOpen;
    if (at_link && agent.route.done()) agent.state = AgentState::kWalking;
    crowd.queue.Want(agent, 0);
  }
}

}  // namespace

void Transfer(Archive& archive, State& crowd) {
  CrowdOptions options = crowd.options;
  archive(options.avoidance, options.requests_per_tick, options.squeezing);
  bool behind = crowd.IsBehindOnEdits();
  Roster::Contents& roster = crowd.roster.contents();
  PathQueue::Clock clock = crowd.queue.now();
  std::vector<std::uint64_t> tickets = crowd.queue.OpenTickets();
  archive(behind, roster.added, clock.tick, clock.seconds, tickets);
  archive.List(roster.slots, [&](Agent& agent) { TransferAgent(archive, crowd.roster, agent); });
  if (!archive.loading()) return;

  crowd.SetOptions(options);
  Archive::Require(crowd.roster.Reindex(), "an agent's id does not match its place in the crowd");
  crowd.queue.Restore(clock, tickets);
  crowd.must_review_all = behind;
  for (Agent& agent : roster.slots) {
    if (!agent.id) continue;
    crowd.has_groups = crowd.has_groups || agent.in_group;
    if (agent.placed) crowd.placed.push_back(agent.id);
    if (agent.retargeted) crowd.retargeted.push_back(agent.id);
    if (!behind) Recheck(crowd, agent);
  }
  crowd.detours.FindFirm();
}

}  // namespace tusk::internal::crowd
