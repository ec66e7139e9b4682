// The narrowest places between obstacles, which let one survey serve discs of several sizes.
#pragma once

#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

// A line between two obstacles, such that the disc with it as diameter is empty. A disc can get
// from one place where it fits to another exactly when a smaller one can without crossing a
// bottleneck that is too narrow for the larger.
struct Bottleneck {
  Segment line;
  double half_width = 0;
};

// Those from a vertex that touch `box`, admit the collider's disc, and stop a disc of radius
// `widest`.
std::vector<Bottleneck> FindBottlenecks(Collider& collider, const Vertex& vertex, const Box& box,
                                        double widest);

}  // namespace tusk::internal
