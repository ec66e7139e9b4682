// The pathfinding service for a graph of rooms.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tusk/basic_service.h"
#include "tusk/config.h"
#include "tusk/executor.h"
#include "tusk/rooms.h"

namespace tusk {

// Works as Service does. FindNow is safe from any thread; the rest belong to one at a time, and
// outside lockstep never wait for a search.
class RoomService final : public BasicService {
 public:
  explicit RoomService(RoomGraph graph, const Config& config = {},
                       std::shared_ptr<Executor> executor = nullptr);

  // The answer comes from a later Tick, and sees every edit made before this call.
  Ticket Request(const RoomRequest& request);
  // Call once a frame. The updates stay valid until the next call.
  const std::vector<RoomUpdate>& Tick();
  // The final update, searched for on this thread. It is never throttled or backed off.
  RoomUpdate FindNow(const RoomRequest& request) const;

  // Publishes all that `edits` does as one version. Running searches keep the one they began with.
  void Edit(const std::function<void(RoomGraph&)>& edits);
  // As of the latest edit. It lives as long as the service.
  const RoomGraph& graph() const;
};

}  // namespace tusk
