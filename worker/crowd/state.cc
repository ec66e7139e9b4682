#include "worker/crowd/state.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace tusk::internal::crowd {

void State::SetOptions(const CrowdOptions& chosen) {
  options = chosen;
  navigator.find_landing = nullptr;
  if (options.avoidance)
    navigator.find_landing = std::bind_front(&Avoidance::FindLanding, &avoidance);
}

void State::Give(Agent& agent, const Order& order, bool in_group) {
  has_groups = has_groups || in_group;
  if (navigator.Give(agent, order, in_group) && !std::exchange(agent.retargeted, true)) {
    retargeted.push_back(agent.id);
  }
}

void State::Put(Agent& agent, Point at, std::optional<double> height) {
  if (!std::exchange(agent.placed, true)) {
    agent.was_at = agent.at;
    placed.push_back(agent.id);
  }
  agent.at = {at, height.value_or(agent.at.height)};
  agent.placed_at_height = agent.placed_at_height || height;
  bodies.reset();
}

bool State::IsBehindOnEdits() const {
  return must_review_all || version != service.world_version() ||
         profiles != service.config().profiles || tags != service.config().tags;
}

void State::ReviewEdits() {
  const Config& config = service.config();
  std::optional<Changes> changes;
  // Walls may stand a little differently, anywhere, in a world that has gained or lost floors.
  if (std::exchange(must_review_all, false) || config.profiles != profiles || config.tags != tags ||
      (version != service.world_version() && roster.has_floors() != service.has_floors())) {
    profiles = config.profiles;
    tags = config.tags;
    changes = Changes::Everything();
  } else if (version != service.world_version()) {
    changes.emplace(service, version);
  }
  const std::uint64_t reviewed = std::exchange(version, service.world_version());
  if (changes) roster.DropWorlds();
  navigator.DropChanges();
  for (const AgentId id : std::exchange(placed, {})) {
    if (Agent* agent = roster.Find(id)) navigator.Land(*agent);
  }
  if (!changes) return;
  places.Review(*changes);
  traffic.Review(*changes);
  for (Agent& agent : roster.slots()) {
    if (!agent.id) continue;
    if (!changes->all().empty()) navigator.Review(agent, *changes);
    navigator.ReviewPrices(agent, reviewed);
  }
}

// These need not be done on every tick. Each round of ticks scans every agent once.
void State::LookAhead(double seconds) {
  constexpr double kSecondsPerRound = 0.2;
  constexpr double kDetoursPerSecond = 60;
  const auto round = static_cast<std::uint64_t>(std::clamp(kSecondsPerRound / seconds, 1.0, 64.0));
  const std::uint64_t phase = queue.tick() % round;
  if (phase == round / 2 && (has_groups || options.avoidance))
    places.Deal(queue.clock(), options.avoidance);
  if (!options.avoidance) return;
  const std::span<Agent> agents = roster.slots();
  for (std::size_t slot = phase; slot < agents.size(); slot += round) {
    Agent& agent = agents[slot];
    if (agent.walks() && agent.radius > 0 && roster.WorldOf(agent))
      traffic.portals().Scan(agent, *roster.WorldOf(agent));
  }
  if (phase == 0) {
    traffic.Tally(static_cast<double>(round) * seconds);
    detours.FindFirm();
    detours.FindNeeds();
  }
  detours.Ask(static_cast<int>(std::clamp(kDetoursPerSecond * seconds, 1.0, 32.0)));
}

void State::Prepare(double seconds) {
  roster.events().clear();
  ReviewEdits();
  for (const AgentId id : retargeted) {
    Agent* agent = roster.Find(id);
    if (agent == nullptr) continue;
    agent->retargeted = false;
    navigator.Pursue(*agent);
  }
  retargeted.clear();
  if (seconds > 0) LookAhead(seconds);
  queue.Serve(options.requests_per_tick, seconds);
}

const std::vector<AgentEvent>& State::Step(double seconds, std::span<const PathUpdate> updates) {
  std::vector<PathUpdate> rest;  // `updates` may be the last call's own.
  for (const PathUpdate& update : updates) {
    Agent* agent = nullptr;
    if (!queue.Claim(update, agent)) rest.push_back(update);
    if (agent != nullptr) navigator.Receive(*agent, update);
  }
  output->others = std::move(rest);
  bodies.reset();
  if (seconds == 0) {
    for (Agent& agent : roster.slots())
      agent.velocity = agent.has_inertia() ? agent.velocity : Point{};
  } else if (options.avoidance) {
    avoidance.Step(seconds, options.squeezing);
  } else {
    roster.landed().clear();
    mover.WalkAll(seconds);
  }
  output->events.swap(roster.events());
  return output->events;
}

}  // namespace tusk::internal::crowd
