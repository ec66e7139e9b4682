// The features that a grid puts into a world, for drawing and counting.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "tusk/grid.h"

namespace tusk::internal {

Result<std::vector<Feature>> FeaturesOf(const Grid& grid);
// Passes them to `take` one at a time, and returns how many cells hold something. The grid must be
// valid.
std::size_t ForEachFeature(const Grid& grid, const std::function<void(Feature)>& take);

}  // namespace tusk::internal
