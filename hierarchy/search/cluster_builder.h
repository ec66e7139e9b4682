// Surveys one cluster of a level, from the surveys of the level below.
#pragma once

#include "core/base/task.h"
#include "hierarchy/graph/graph_view.h"

namespace tusk::internal {

// The survey of a tile or cluster, made along with whatever it rests on if it is not there. Each
// survey that it makes takes one from `allowance`; it gives null if that runs out. It pauses when
// time is up, but costs no steps. The view must have no bottleneck shut.
Task<const TileCosts*> BuildCosts(Pacer& pacer, GraphView& view, const Slot& slot, Level level,
                                  std::size_t& allowance);

}  // namespace tusk::internal
