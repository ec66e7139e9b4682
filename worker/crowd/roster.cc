#include "worker/crowd/roster.h"

#include "core/geometry/collision_shape.h"
#include "core/search/query.h"

namespace tusk::internal::crowd {

Result<AgentId> Roster::Add(const AgentSpec& spec) {
  if (size() > kSlotMask) {
    return Error{"a crowd holds at most " + std::to_string(size()) + " agents"};
  }
  if (const Result<> good = CheckPoint(spec.at, "the position"); !good) return good.error();
  if (const Result<> good = CheckPoint(spec.heading, "the heading"); !good) return good.error();
  Agent agent{.at = spec.at, .heading = Unit(spec.heading)};
  if (const Result<> good = Respecify(agent, spec); !good) return good.error();
  if (free_.empty()) {
    free_.push_back(contents_.slots.size());
    contents_.slots.emplace_back();
  }
  const AgentId id = agent.id = {++contents_.added << kSlotBits | free_.back()};
  contents_.slots[free_.back()] = std::move(agent);
  free_.pop_back();
  return id;
}

Result<> Roster::Respecify(Agent& agent, const AgentSpec& spec, bool must_know_profiles) {
  for (const Result<>& good :
       {CheckBody(spec.body), CheckLength(spec.speed, "the speed"),
        CheckLength(spec.margin, "the margin"), CheckLength(spec.acceleration, "the acceleration"),
        CheckLength(spec.turn_rate, "the turn rate"), CheckLength(spec.mass, "the mass")}) {
    if (!good) return good;
  }
  Kind& kind =
      kinds_.try_emplace({HashOf(spec.body), spec.profiles}, Kind{spec.body, spec.profiles})
          .first->second;
  ++kind.agents;
  Result<> known = must_know_profiles ? MakeView(kind) : Result<>();
  Release(known ? std::exchange(agent.kind, &kind) : &kind);
  if (!known) return known;
  agent.radius = RadiusOf(spec.body);
  agent.open_ground.radius = -1;
  agent.speed = spec.speed;
  agent.margin = spec.margin;
  agent.priority = spec.priority;
  agent.moved_by_game = spec.moved_by_game;
  agent.waits_at_links = spec.waits_at_links;
  agent.acceleration = spec.acceleration;
  agent.turn_rate = spec.turn_rate;
  agent.mass = spec.mass;
  agent.team = spec.team;
  agent.holds_position = spec.holds_position;
  return {};
}

bool Roster::Reindex() {
  for (std::uint64_t slot = contents_.slots.size(); slot-- > 0;) {
    const std::uint64_t id = contents_.slots[slot].id.value;
    if (id == 0) free_.push_back(slot);
    if (id != 0 && ((id & kSlotMask) != slot || id >> kSlotBits > contents_.added)) return false;
  }
  return contents_.slots.size() <= kSlotMask + 1 && contents_.added >> (63 - kSlotBits) == 0;
}

void Roster::Release(Kind* kind) {
  if (kind != nullptr && --kind->agents == 0) kinds_.erase({HashOf(kind->body), kind->profiles});
}

void Roster::Remove(Agent& agent) {
  Release(agent.kind);
  free_.push_back(agent.id.value & kSlotMask);
  agent = {};
}

Result<> Roster::MakeView(Kind& kind) const {
  if (kind.view) return {};
  Result<BodyView> view = service_.ViewFor(kind.body, kind.profiles);
  if (!view) return view.error();
  kind.view = *std::move(view);
  const std::map<std::string, Profile>& profiles = service_.config().profiles;
  kind.has_costs = std::any_of(kind.profiles.begin(), kind.profiles.end(), [&](const auto& name) {
    const auto found = profiles.find(name);
    return found == profiles.end() || !found->second.cost.empty() || !found->second.toll.empty();
  });
  return {};
}

Result<BodyView*> Roster::ViewOf(const Agent& agent) {
  if (const Result<> known = MakeView(*agent.kind); !known) return known.error();
  return &*agent.kind->view;
}

Surroundings& Roster::SurroundingsOf(const Agent& agent) {
  Kind& kind = *agent.kind;
  if (!kind.surroundings) kind.surroundings.emplace(service_, kind.body, kind.profiles);
  return *kind.surroundings;
}

void Roster::DropViews() {
  for (auto& [key, kind] : kinds_) {
    kind.view.reset();
    kind.surroundings.reset();
  }
}

}  // namespace tusk::internal::crowd
