// Which cells of a square a shape lies on.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/collision_shape.h"

namespace tusk::internal {

// Row by row, from the cell whose least corner is `corner`: 1 where the centre is inside the shape
// or within `margin` of it.
std::vector<std::uint8_t> CellsCovered(const CollisionShape& shape, Point corner, double cell,
                                       int side, double margin);

}  // namespace tusk::internal
