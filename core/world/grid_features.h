// The features that a grid puts into a world, for drawing.
#pragma once

#include <vector>

#include "tusk/grid.h"

namespace tusk::internal {

Result<std::vector<Feature>> FeaturesOf(const Grid& grid);

}  // namespace tusk::internal
