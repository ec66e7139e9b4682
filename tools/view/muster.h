// Where the agents that the page releases begin.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

#include "tusk/body_view.h"
#include "tusk/geometry.h"

namespace tusk::tools::view {

// Both give up to `count` places where the body fits.

// Packed round `centre`, and none on the far side of a wall.
std::vector<Point> Gather(BodyView& view, std::size_t count, Point centre, double spacing);
std::vector<Point> Scatter(BodyView& view, std::size_t count, const Box& area,
                           std::mt19937_64& random);

}  // namespace tusk::tools::view
