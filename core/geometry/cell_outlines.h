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
// How many vertices TraceOutlines would make, found without allocating.
std::uint64_t CountCorners(std::span<const std::uint8_t> filled, int width, int height);

// Replaces the staircases in a ring from TraceOutlines with slanted edges. It only ever cuts into
// the filled cells, by less than one cell along each axis, so rings neither cross nor come apart.
void StraightenSteps(std::vector<Point>& ring);

// The exact union. Its time and memory grow with the square of the number of boxes.
std::vector<Polygon> UnionOfBoxes(std::span<const Box> boxes);

}  // namespace tusk::internal
