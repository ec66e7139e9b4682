// A seeded spiral galaxy, the same on every platform.
#pragma once

#include <cstdint>
#include <functional>

#include "tusk/stars.h"

namespace tusk::scenes {

struct Galaxy {
  std::uint64_t seed = 1;
  std::uint64_t stars = 100'000;
  double width = 0;  // In light years. 0: as dense as 10.8 million stars across 30,000.
};

// Fails on no stars, too many, or a width that is negative or absurd.
Result<> Check(const Galaxy& galaxy);
double WidthOf(const Galaxy& galaxy);

// A bulge, and a disc that thins outwards, with four arms and two dozen empty rifts. The disc is
// about 300 light years thick. Ids run from 1, and positions are in hundredths of a light year.
void ForEachStar(const Galaxy& galaxy, const std::function<void(const Star&)>& take,
                 const OnProgress& on_progress = {});

Result<StarCatalog> CatalogOf(const Galaxy& galaxy, const OnProgress& on_progress = {});

}  // namespace tusk::scenes
