// A crowd's agents, the kinds that they share, and the events that they raise.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "worker/crowd/agent.h"

namespace tusk::internal::crowd {

Hash MixWalker(Hash hash, const Walker& walker);

class Roster {
 public:
  // What a saved game holds. After changing it, call Reindex, which fails on an id out of place.
  struct Contents {
    std::vector<Agent> slots;
    std::uint64_t added = 0;
  };

  explicit Roster(const Service& service) : service_(service) {}
  Contents& contents() { return contents_; }
  bool Reindex();

  Result<AgentId> Add(const AgentSpec& spec);
  void Remove(Agent& agent);
  // Sets all but the position and heading. A refusal changes nothing.
  Result<> Respecify(Agent& agent, const AgentSpec& spec, bool must_know_profiles = true);
  // Null unless the id is of a living agent. Valid until the next Add.
  Agent* Find(AgentId id) {
    const std::uint64_t slot = id.value & kSlotMask;
    return id && slot < contents_.slots.size() && contents_.slots[slot].id == id
               ? &contents_.slots[slot]
               : nullptr;
  }
  // Free ones too, which are idle and have the null id.
  std::span<Agent> slots() { return contents_.slots; }
  std::size_t size() const { return contents_.slots.size() - free_.size(); }

  // Null, with the reason in Kind::refusal, once the service no longer takes the agent's kind, as
  // when its profiles have left the config.
  Surroundings* WorldOf(const Agent& agent) {
    Kind& kind = *agent.kind;
    return kind.world || MakeWorld(kind) ? &*kind.world : nullptr;
  }
  // Call when the world or the profiles have changed.
  void DropWorlds();
  bool has_floors() const { return has_floors_; }  // As of then.
  // Where a step from the agent's position leads.
  Position Along(const Agent& agent, Point to) {
    Surroundings* world = has_floors_ ? WorldOf(agent) : nullptr;
    return world != nullptr ? world->Along(agent.at, to) : Position(to, agent.at.height);
  }

  void Raise(const Agent& agent, AgentEventKind kind, const Position& at, const Position& to,
             std::string reason = {}) {
    events_.push_back({agent.id, kind, at, to, std::move(reason), {}, at.height, to.height});
  }
  std::vector<AgentEvent>& events() { return events_; }
  // Those who have crossed a link since the last step began.
  std::vector<AgentId>& landed() { return landed_; }

 private:
  // An id is a serial number above a slot.
  static constexpr unsigned kSlotBits = 24;
  static constexpr std::uint64_t kSlotMask = (std::uint64_t{1} << kSlotBits) - 1;

  using KindKey = std::pair<Hash, std::vector<std::string>>;

  static KindKey KeyOf(const Body& body, const std::vector<std::string>& profiles,
                       const Walker& walker);
  bool MakeWorld(Kind& kind) const;
  void Release(Kind* kind);

  const Service& service_;
  bool has_floors_ = service_.has_floors();
  std::vector<AgentEvent> events_;
  Contents contents_;
  std::vector<std::uint64_t> free_;
  std::map<KindKey, Kind> kinds_;
  std::vector<AgentId> landed_;
};

}  // namespace tusk::internal::crowd
