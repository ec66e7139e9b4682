// The pathfinding service for a star catalog.
#pragma once

#include <memory>
#include <vector>

#include "tusk/basic_service.h"
#include "tusk/config.h"
#include "tusk/executor.h"
#include "tusk/stars.h"

namespace tusk {

// Works as Service does. FindNow is safe from any thread; the rest belong to one at a time.
class StarService final : public BasicService {
 public:
  explicit StarService(const StarCatalog& catalog, const Config& config = {},
                       std::shared_ptr<Executor> executor = nullptr);

  // The answer comes from a later Tick.
  Ticket Request(const StarRequest& request);
  // Call once a frame. The updates stay valid until the next call.
  const std::vector<StarUpdate>& Tick();
  // The final update, searched for on this thread. It is never throttled or backed off.
  StarUpdate FindNow(const StarRequest& request) const;
};

}  // namespace tusk
