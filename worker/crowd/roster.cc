#include "worker/crowd/roster.h"

#include "core/geometry/collision_shape.h"
#include "core/search/query.h"

namespace tusk::internal::crowd {

Result<AgentId> Roster::Add(const AgentSpec& spec) {
  for (const Result<>& good :
       {CheckPoint(spec.at, "the position"), CheckBody(spec.body),
        CheckLength(spec.speed, "the speed"), CheckLength(spec.margin, "the margin")}) {
    if (!good) return good.error();
  }
  if (size() > kSlotMask) {
    return Error{"a crowd holds at most " + std::to_string(size()) + " agents"};
  }
  const auto [entry, fresh] =
      kinds_.try_emplace({HashOf(spec.body), spec.profiles}, Kind{spec.body, spec.profiles});
  Kind& kind = entry->second;
  if (const Result<> known = MakeView(kind); !known) {
    if (fresh) kinds_.erase(entry);
    return known.error();
  }
  ++kind.agents;
  if (free_.empty()) {
    free_.push_back(slots_.size());
    slots_.emplace_back();
  }
  const AgentId id{++added_ << kSlotBits | free_.back()};
  slots_[free_.back()] = {.at = spec.at,
                          .speed = spec.speed,
                          .moved_by_game = spec.moved_by_game,
                          .waits_at_links = spec.waits_at_links,
                          .id = id,
                          .kind = &kind,
                          .radius = RadiusOf(spec.body),
                          .margin = spec.margin,
                          .priority = spec.priority};
  free_.pop_back();
  return id;
}

void Roster::Remove(Agent& agent) {
  Kind& kind = *agent.kind;
  if (--kind.agents == 0) kinds_.erase({HashOf(kind.body), kind.profiles});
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

void Roster::DropViews() {
  for (auto& [key, kind] : kinds_) kind.view.reset();
}

}  // namespace tusk::internal::crowd
