// Lists the edges in a box that may hold any number of them.
#pragma once

#include <vector>

#include "core/base/task.h"
#include "core/world/quadtree.h"

namespace tusk::internal {

// Every edge, solid or not, once each. It pauses when time is up, and costs no steps.
Task<std::vector<const Vertex*>> ListEdges(Pacer& pacer, const Node& root, Box box);

}  // namespace tusk::internal
