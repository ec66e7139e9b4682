// Lists the edges in a box that may hold any number of them.
#pragma once

#include <vector>

#include "core/quadtree.h"
#include "core/task.h"

namespace tusk::internal {

// Every edge, solid or not, once each. It pauses when time is up, and costs no steps.
Task<std::vector<const Vertex*>> ListEdges(Pacer& pacer, const Node& root, Box box);

}  // namespace tusk::internal
