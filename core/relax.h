// Smoothing where the ground has a price.
#pragma once

#include <vector>

#include "core/stepper.h"
#include "core/tightener.h"

namespace tusk::internal {

// Lowers the cost of a clear walk until it settles: drops bends, pulls the stretches between areas
// taut, and slides each bend on an area's edge to where it is cheapest. No change raises the cost.
void Relax(const Stepper& stepper, Tightener& tightener, std::vector<Point>& walk);

}  // namespace tusk::internal
