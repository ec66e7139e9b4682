// The parts of a crowd, and the order in which a tick runs them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worker/crowd/avoidance/avoidance.h"
#include "worker/crowd/avoidance/detours.h"
#include "worker/crowd/places.h"

namespace tusk::internal::crowd {

struct State {
  static std::unique_ptr<State>& Of(Crowd& crowd) { return crowd.state_; }

  State(Service& paths, const CrowdOptions& chosen) : service(paths) { SetOptions(chosen); }

  void SetOptions(const CrowdOptions& chosen);
  void Give(Agent& agent, const Order& order, bool in_group);
  bool IsBehindOnEdits() const;
  void Put(Agent& agent, Point at, std::optional<double> height = {});
  // All that comes before the service's tick, so that its requests start in this one.
  void Prepare(double seconds);
  const std::vector<AgentEvent>& Step(double seconds, std::span<const PathUpdate> updates);

  Service& service;
  CrowdOptions options;
  Roster roster{service};
  PathQueue queue{service, roster};
  Navigator navigator{service, roster, queue};
  Places places{service, roster, navigator};
  Traffic traffic{roster};
  Detours detours{roster, queue, navigator, traffic.portals()};
  Mover mover{roster, navigator};
  Avoidance avoidance{roster, navigator, mover, traffic};

  std::vector<AgentId> placed;
  std::vector<AgentId> retargeted;
  // What Advance returns. It is kept apart, so that it outlasts the reloading that saving does.
  struct Output {
    std::vector<AgentEvent> events;
    std::vector<PathUpdate> others;
  };
  std::unique_ptr<Output> output = std::make_unique<Output>();
  bool has_groups = false;  // MoveGroup has been called.
  // What the agents have been reviewed against.
  std::uint64_t version = service.world_version();
  std::map<std::string, Profile> profiles = service.config().profiles;
  TagsConfig tags = service.config().tags;
  bool must_review_all = false;
  // For AgentsNear. Empty when agents have moved.
  std::optional<Neighbours> bodies;

 private:
  // Brings the agents into line with the edits that they have not met yet.
  void ReviewEdits();
  void LookAhead(double seconds);
};

}  // namespace tusk::internal::crowd
