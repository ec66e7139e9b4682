// Makes the tree of a new version from that of the last.
#pragma once

#include <span>

#include "core/world/quadtree.h"

namespace tusk::internal {

// A tree that covers `bounds` and holds nothing.
NodePtr EmptyTree(const Box& bounds);

// One pass, however many shapes. Nodes that the edit does not touch are shared with `root`.
NodePtr EditTree(const NodePtr& root, std::span<const ShapePtr> added,
                 std::span<const ShapePtr> removed, Version version);

// The same tree, with a change that may open a way recorded in each box.
NodePtr TouchTree(const NodePtr& root, std::span<const Box> boxes, Version version);

}  // namespace tusk::internal
