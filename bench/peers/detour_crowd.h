// DetourCrowd, with the ranges of Recast's own demo.
#pragma once

#include <DetourCrowd.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "bench/peers/recast.h"
#include "tusk/crowd.h"

namespace tusk::bench {

// Agents go by their index, and must be discs.
class DetourCrowdPeer {
 public:
  // The demo's lowest and highest sampling quality. With none, agents are only pushed apart.
  enum class Avoidance : std::uint8_t { kNone, kLow, kHigh };

  DetourCrowdPeer(dtNavMesh& mesh, std::span<const AgentSpec> agents, Avoidance avoidance);

  void Send(std::size_t agent, Point to);
  void Stop(std::size_t agent) { crowd_->resetMoveTarget(static_cast<int>(agent)); }
  void Step(double seconds) { crowd_->update(static_cast<float>(seconds), nullptr); }
  Point At(std::size_t agent) const {
    return FromDetour(crowd_->getAgent(static_cast<int>(agent))->npos);
  }

 private:
  std::unique_ptr<dtCrowd, Freer<dtFreeCrowd>> crowd_{dtAllocCrowd()};
};

}  // namespace tusk::bench
