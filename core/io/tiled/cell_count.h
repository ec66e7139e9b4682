// Counts what a tile layer will put into the world, without making it.
#pragma once

#include <cstddef>

#include "core/io/map_limits.h"
#include "core/io/tiled/model.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

struct CellCount {
  std::size_t used = 0;  // Cells that hold something.
  bool blocks = false;   // Some hold an obstacle, or shapes of their own.
};

// Throws BadInput if the layer does not fit in `quota`.
CellCount CountCells(const Grid& grid, const Tilesets& tilesets, const Traits& layer, Quota& quota);

}  // namespace tusk::internal::io::tiled
