// Extra distance from walls, where there is room.
#pragma once

#include <vector>

#include "core/base/task.h"
#include "core/collision/terrain.h"

namespace tusk::internal {

// Eases a clear walk away from walls, by `margin` or to the middle of a passage too narrow for
// that. It works on the finished walk and sweeps every change, so it cannot close a passage. It
// makes no change that takes the walk onto costlier ground. It pauses when time is up.
Task<bool> KeepMargin(Pacer& pacer, Stepper stepper, double margin, std::vector<Point>& walk);

}  // namespace tusk::internal
