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

  // Fails once the agent's profiles have left the service's config.
  Result<BodyView*> ViewOf(const Agent& agent);
  // ViewOf must have succeeded.
  Surroundings& SurroundingsOf(const Agent& agent);
  // Call when the world or the profiles have changed.
  void DropViews();

  void Raise(const Agent& agent, AgentEventKind kind, Point at, Point to, std::string reason = {}) {
    events_.push_back({agent.id, kind, at, to, std::move(reason)});
  }
  std::vector<AgentEvent>& events() { return events_; }
  // Those who have crossed a link since the last step began.
  std::vector<AgentId>& landed() { return landed_; }

 private:
  // An id is a serial number above a slot.
  static constexpr unsigned kSlotBits = 24;
  static constexpr std::uint64_t kSlotMask = (std::uint64_t{1} << kSlotBits) - 1;

  using KindKey = std::pair<Hash, std::vector<std::string>>;

  Result<> MakeView(Kind& kind) const;
  void Release(Kind* kind);

  const Service& service_;
  std::vector<AgentEvent> events_;
  Contents contents_;
  std::vector<std::uint64_t> free_;
  std::map<KindKey, Kind> kinds_;
  std::vector<AgentId> landed_;
};

}  // namespace tusk::internal::crowd
