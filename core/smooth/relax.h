// Smoothing where the ground has a price.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/task.h"
#include "core/collision/stepper.h"
#include "core/smooth/string_puller.h"

namespace tusk::internal {

// The least is to drop bends.
enum class Effort : std::uint8_t { kLeast, kFull };

// Lowers the cost of a clear walk until it settles: drops bends, pulls the stretches between areas
// taut, and slides each bend on an area's edge to where it is cheapest. No change raises the cost.
// It pauses when time is up.
Task<bool> Relax(Pacer& pacer, Stepper stepper, StringPuller& puller, Effort effort,
                 std::vector<Point>& walk);

}  // namespace tusk::internal
