// The features that a grid puts into a world, for drawing, counting and saving.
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

// For saved games: what each block of a placed grid has put into its world.
struct GridBlocks {
  using Ids = std::vector<std::vector<ObstacleId>>;

  static const Ids& Of(const PlacedGrid& grid) { return grid.blocks_; }
  // A grid whose features stand in the world already.
  static Result<PlacedGrid> Restore(Grid grid, Ids blocks);
};

}  // namespace tusk::internal
