// A leaf's edges and corners in the form that the filters read.
#pragma once

#include "core/world/quadtree.h"

namespace tusk::internal {

// Makes a leaf's blocks, and its list of corners, from its edges.
void PackBlocks(Leaf& leaf);

}  // namespace tusk::internal
