// The outlines of filled cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal {

// One polygon, with its holes, for each group of cells that share sides. `filled` goes row by row,
// and cell (x, y) covers x..x+1, y..y+1. There is a vertex only where an outline turns.
std::vector<Polygon> TraceOutlines(std::span<const std::uint8_t> filled, int width, int height);

}  // namespace tusk::internal
