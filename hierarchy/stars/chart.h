// The first half of a trip: settles whether the goal can be reached, and roughly by which way.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/task.h"
#include "hierarchy/stars/trip.h"

namespace tusk::internal {

struct Chart {
  // From the start to the goal, or else to the closest star seen.
  std::vector<Milestone> guide;
  // If the goal is unreachable: all the stars that one end can reach, some more than once. They
  // live in the scratch.
  std::span<const StarNo> island;
};

// Tries a narrow search, then the sectors, then floods from both ends. The narrow one is the
// scratch's leg, which holds the best partial route throughout.
Task<Chart> DrawChart(Pacer& pacer, TripScratch& scratch, const StarTrip& trip);

}  // namespace tusk::internal
