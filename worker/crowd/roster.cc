#include "worker/crowd/roster.h"

#include "core/floors/gait.h"
#include "core/geometry/collision_shape.h"
#include "core/search/query.h"

namespace tusk::internal::crowd {

Hash MixWalker(Hash hash, const Walker& walker) {
  if (walker == Walker{}) return hash;
  return MixPoint(MixPoint(hash, {walker.height, walker.step}), {walker.slope, walker.cell});
}

Roster::KindKey Roster::KeyOf(const Body& body, const std::vector<std::string>& profiles,
                              const Walker& walker) {
  return {MixWalker(HashOf(body), walker), profiles};
}

Result<AgentId> Roster::Add(const AgentSpec& spec) {
  if (size() > kSlotMask) {
    return Error{"a crowd holds at most " + std::to_string(size()) + " agents"};
  }
  if (const Result<> good = CheckPoint(AtHeight(spec.at, spec.height), "the position"); !good)
    return good.error();
  if (const Result<> good = CheckPoint(spec.heading, "the heading"); !good) return good.error();
  Agent agent{.at = {spec.at, spec.height}, .heading = Unit(spec.heading)};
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
  // Also in a flat world, which may gain floors.
  if (const Result<Gait> gait = GaitOf(spec.walker, {}); !gait) return gait.error();
  Kind& kind = kinds_
                   .try_emplace(KeyOf(spec.body, spec.profiles, spec.walker),
                                Kind{spec.body, spec.profiles, spec.walker})
                   .first->second;
  ++kind.agents;
  Result<> known = !must_know_profiles || kind.world || MakeWorld(kind) ? Result<>() : kind.refusal;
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
  if (kind != nullptr && --kind->agents == 0)
    kinds_.erase(KeyOf(kind->body, kind->profiles, kind->walker));
}

void Roster::Remove(Agent& agent) {
  Release(agent.kind);
  free_.push_back(agent.id.value & kSlotMask);
  agent = {};
}

bool Roster::MakeWorld(Kind& kind) const {
  Result<BodyView> view = service_.ViewFor(kind.body, kind.profiles, kind.walker);
  if (!view) {
    kind.refusal = view.error();
    return false;
  }
  kind.world.emplace(*std::move(view));
  const std::map<std::string, Profile>& profiles = service_.config().profiles;
  kind.has_costs = std::any_of(kind.profiles.begin(), kind.profiles.end(), [&](const auto& name) {
    const auto found = profiles.find(name);
    return found == profiles.end() || !found->second.cost.empty() || !found->second.toll.empty();
  });
  return true;
}

void Roster::DropWorlds() {
  has_floors_ = service_.has_floors();
  for (auto& [key, kind] : kinds_) kind.world.reset();
}

}  // namespace tusk::internal::crowd
