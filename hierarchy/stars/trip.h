// What a search among stars is given, and the memory that its stages share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/task.h"
#include "core/stars/catalog.h"
#include "core/stars/flood.h"
#include "core/stars/leg.h"
#include "hierarchy/stars/sector_route.h"

namespace tusk::internal {

struct StarTrip {
  StarNo from = kNoStar;
  StarNo to = kNoStar;
  double range = 0;
  bool shortest = false;
  bool use_sectors = true;
  double least_weight = 1;  // Of the heuristic, unless `shortest`.
  // A catalog of at most this many stars can be searched whole, so it gets nearly the shortest
  // route and needs no guide.
  std::size_t small_catalog = 131072;
};

// Reused from one trip to the next, by one thread at a time.
struct TripScratch {
  explicit TripScratch(const Catalog& of)
      : catalog(of),
        leg(of.tree),
        outward(of.tree),
        inward(of.tree),
        sectors(of.sectors),
        sectors_back(of.sectors) {}

  std::size_t bytes() const {
    return leg.bytes() + outward.bytes() + inward.bytes() + sectors.bytes() + sectors_back.bytes();
  }

  const Catalog& catalog;
  StarLeg leg;
  StarFlood outward;  // From the start's side.
  StarFlood inward;   // From the goal's.
  SectorRoute sectors;
  SectorRoute sectors_back;
};

// Runs a leg or a flood, over as many time boxes as it takes. kPaused: it has reached the limit.
template <class Search>
Task<Progress> RunUpTo(Pacer& pacer, Search& search, std::uint64_t limit = Budget::kNoLimit) {
  for (;;) {
    const Progress progress = search.Run(pacer.budget(), limit);
    if (progress != Progress::kPaused || search.expanded() >= limit) co_return progress;
    co_await pacer.Pause();
  }
}

}  // namespace tusk::internal
