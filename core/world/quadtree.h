// The nodes of the world's tree. They are immutable: an edit copies the leaves that it touches and
// the branches above them. The tree's shape follows from its content alone, never from its history.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/geometry/collision_shape.h"
#include "core/geometry/vec.h"
#include "core/world/filters.h"

namespace tusk::internal {

using Version = std::uint64_t;

inline constexpr int kMaxDepth = 36;

// Where a node lies.
struct Quad {
  // A node lists the edges within this share of its half side, so that a sweep of a small body
  // needs only the leaves that its centre passes through.
  static constexpr double kMargin = 0.25;

  Point center;
  double half = 0;
  int depth = 0;

  Box box() const { return Around(center, half); }
  double margin() const { return half * kMargin; }
  // Bit 0 is set for the east, bit 1 for the north.
  unsigned QuarterOf(Point p) const {
    return (p.x >= center.x ? 1U : 0U) | (p.y >= center.y ? 2U : 0U);
  }
  Quad Quarter(unsigned index) const {
    const double step = half / 2;
    return {center + Point{(index & 1U) != 0 ? step : -step, (index & 2U) != 0 ? step : -step},
            step, depth + 1};
  }
};

// What decides whether a node is split.
struct Load {
  std::int32_t vertices = 0;    // Those that a split would separate.
  std::int32_t long_edges = 0;  // Those that cross a good part of the world.
  std::int32_t fine_grids = 0;  // Cost grids with too many cells across the node.
  std::int64_t entries = 0;     // Edges and shapes listed.
};

// Where the obstacles and areas with one tag lie in a node.
struct TagSummary {
  Tag tag{};
  Box box;
  std::size_t overlap = 0;  // No point is inside more of them than this.
};

struct Branch;
struct Leaf;
struct Node;
using NodePtr = std::shared_ptr<const Node>;

// In these structs, the fields that a sweep reads are kept together for the processor's cache.
struct Node {
  Version changed = 0;          // The last edit in or under this node.
  Version opened = 0;           // The last that may have opened a way.
  std::uint64_t depth_sum = 0;  // Over its leaves.
  std::size_t bytes = 0;        // Of it and all under it, without the shapes.
  Load load;
  std::vector<TagSummary> tags;  // Sorted.
  std::uint64_t tag_mask = 0;    // Of those, and of the tags in its margin.
  Quad quad;
  std::uint32_t leaf_count = 1;
  bool is_leaf = true;
  std::uint8_t leaf_children = 0;  // A bit for each child that is a leaf.
  bool has_solid_vertex = false;   // In its own box, of something that is always solid.
  bool is_gravel = true;  // All that it lists is always solid, and no wider than its half side.

  const Branch& branch() const;
  const Leaf& leaf() const;
};

struct Branch : Node {
  std::array<NodePtr, 4> children;
};

struct Change {
  Box box;
  bool opens = false;  // It may open a way, or make one cheaper.
};

struct Leaf : Node {
  // The part of one shape that concerns this leaf.
  struct Piece {
    ShapePtr shape;
    std::uint32_t edge_count = 0;  // Its edges follow those of the piece before.
    bool covers_center = false;
  };
  struct Record {
    Version version = 0;
    Change change;
  };

  std::uint32_t always_solid_edges = 0;  // These come first, and so do their corners.
  std::uint32_t always_solid_corners = 0;
  float scale = 0;          // The largest length in the blocks.
  float corner_radius = 0;  // The largest.
  std::vector<CornerBlock> corner_blocks;
  std::vector<const Vertex*> corners;  // Those that touch the leaf itself, not only its margin.
  std::vector<BoxBlock> box_blocks;
  std::vector<EdgeBlock> edge_blocks;
  std::vector<const Vertex*> edges;
  bool buried = false;                          // Wholly inside something that is always solid.
  std::vector<const CollisionShape*> covering;  // The shapes that cover its centre.
  std::vector<Piece> pieces;
  std::uint32_t always_solid_pieces = 0;  // These come first.

  std::span<const Piece> tagged_pieces() const {
    return std::span(pieces).subspan(always_solid_pieces);
  }

  // The last few edits. Of older ones, only the versions of the latest are kept, in the two fields
  // after.
  std::vector<Record> records;
  Version unrecorded_changed = 0;
  Version unrecorded_opened = 0;
};

inline const Branch& Node::branch() const { return static_cast<const Branch&>(*this); }
inline const Leaf& Node::leaf() const { return static_cast<const Leaf&>(*this); }

// Calls visit(node) for the nodes that `box` touches, going down until is_stop(node) or a leaf.
template <class IsStop, class Visit>
void ForEachNodeIn(const Node& node, const Box& box, const IsStop& is_stop, const Visit& visit) {
  if (!Overlap(node.quad.box(), box)) return;
  if (node.is_leaf || is_stop(node)) {
    visit(node);
    return;
  }
  for (const NodePtr& child : node.branch().children) ForEachNodeIn(*child, box, is_stop, visit);
}

template <class Visit>
void ForEachLeafIn(const Node& node, const Box& box, const Visit& visit) {
  ForEachNodeIn(
      node, box, [](const Node&) { return false; }, [&](const Node& leaf) { visit(leaf.leaf()); });
}

// The same, for the one node that holds a point; the nearest, for a point outside the tree.
template <class IsStop>
const Node& NodeAt(const Node& root, Point p, const IsStop& is_stop) {
  const Node* node = &root;
  while (!node->is_leaf && !is_stop(*node)) {
    node = node->branch().children[node->quad.QuarterOf(p)].get();
  }
  return *node;
}

inline const Leaf& LeafAt(const Node& root, Point p) {
  return NodeAt(root, p, [](const Node&) { return false; }).leaf();
}

// Makes a leaf's blocks, and its list of corners, from its edges.
void PackBlocks(Leaf& leaf);
// Each sets a node's `tags` and `tag_mask`.
void SummariseTags(Leaf& leaf);
void SummariseTags(Branch& branch);

}  // namespace tusk::internal
