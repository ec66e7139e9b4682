// Where the agents that the page releases begin.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

#include "tusk/body_view.h"
#include "tusk/geometry.h"

namespace tusk::tools::view {

// Where a crowd is scattered: on the floors under these heights.
struct Roam {
  Box area{};
  Heights heights{0, 0};
};

// Both give up to `count` places where the body fits.

// Packed round `centre`, and none on the far side of a wall.
std::vector<Point3> Gather(BodyView& view, std::size_t count, Point3 centre, double spacing);
std::vector<Point3> Scatter(BodyView& view, std::size_t count, const Roam& roam,
                            std::mt19937_64& random);

}  // namespace tusk::tools::view
