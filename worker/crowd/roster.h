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
  explicit Roster(const Service& service) : service_(service) {}

  Result<AgentId> Add(const AgentSpec& spec);
  void Remove(Agent& agent);
  // Null unless the id is of a living agent. Valid until the next Add.
  Agent* Find(AgentId id) {
    const std::uint64_t slot = id.value & kSlotMask;
    return id && slot < slots_.size() && slots_[slot].id == id ? &slots_[slot] : nullptr;
  }
  // Free ones too, which are idle and have the null id.
  std::span<Agent> slots() { return slots_; }
  std::size_t size() const { return slots_.size() - free_.size(); }

  // Fails once the agent's profiles have left the service's config.
  Result<BodyView*> ViewOf(const Agent& agent);
  // Call when the world or the profiles have changed.
  void DropViews();

  void Raise(const Agent& agent, AgentEventKind kind, Point at, Point to, std::string reason = {}) {
    events_.push_back({agent.id, kind, at, to, std::move(reason)});
  }
  std::vector<AgentEvent>& events() { return events_; }

 private:
  // An id is a serial number above a slot.
  static constexpr unsigned kSlotBits = 24;
  static constexpr std::uint64_t kSlotMask = (std::uint64_t{1} << kSlotBits) - 1;

  using KindKey = std::pair<Hash, std::vector<std::string>>;

  Result<> MakeView(Kind& kind) const;

  const Service& service_;
  std::vector<Agent> slots_;
  std::vector<std::uint64_t> free_;
  std::uint64_t added_ = 0;
  std::map<KindKey, Kind> kinds_;
  std::vector<AgentEvent> events_;
};

}  // namespace tusk::internal::crowd
