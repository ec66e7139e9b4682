// Asks for ways round agents that will not make way, and round queues.
#pragma once

#include <vector>

#include "worker/crowd/avoidance/portals.h"
#include "worker/crowd/navigator.h"
#include "worker/crowd/neighbours.h"

namespace tusk::internal::crowd {

// A detour is a search in a version of the world where the firm agents are obstacles, and the
// portals with long queues are shut. It leads back to the agent's route some way further on.
class Detours {
 public:
  Detours(Roster& roster, PathQueue& queue, Navigator& navigator, Portals& portals)
      : roster_(roster), queue_(queue), navigator_(navigator), portals_(portals) {}

  // Notes who stands firm, and tells those whom they had sealed in of any that have left.
  void FindFirm();
  // Decides who needs a detour. Call it after Traffic::Tally and FindFirm.
  void FindNeeds();
  // Makes at most `most` requests.
  void Ask(int most);

 private:
  struct Need {
    double gain;  // In seconds. Infinite for a way round firm agents.
    AgentId id;
  };

  bool Blocks(const Neighbours::Entry& firm, const Agent& agent) const;
  // How far along the route the last firm agent stands, within this walk. Negative if none does.
  double LastBlock(const Agent& agent, double within) const;
  std::vector<Obstacle> FirmNear(const Agent& agent) const;

  Roster& roster_;
  PathQueue& queue_;
  Navigator& navigator_;
  Portals& portals_;
  std::vector<Neighbours::Entry> firm_;  // By slot: those who stand, and are firm to somebody.
  Neighbours grid_;                      // The same.
  std::vector<Need> needs_;              // The greatest last.
};

}  // namespace tusk::internal::crowd
