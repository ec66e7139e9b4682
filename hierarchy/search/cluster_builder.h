// Builds the costs of one cluster from those of the level below.
#pragma once

#include "core/base/task.h"
#include "hierarchy/graph/graph_view.h"

namespace tusk::internal {

// The costs of a tile or cluster, built along with all that they rest on if need be. Each tile or
// cluster that it builds takes one from `allowance`; it gives null if that runs out. It pauses when
// time is up, but costs no steps. The view must have no bottleneck shut.
Task<const TileCosts*> BuildCosts(Pacer& pacer, GraphView& view, const Slot& slot, Level level,
                                  std::size_t& allowance);

}  // namespace tusk::internal
