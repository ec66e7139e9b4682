// The parts of shapes that fall in one node, while a tree is being built or edited.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/world/quadtree.h"

namespace tusk::internal {

// It borrows its shapes from whatever it was made from.
class NodeContents {
 public:
  // What of these shapes falls in the root.
  static NodeContents InRoot(const Quad& root, std::span<const ShapePtr> shapes);
  static NodeContents Of(const Leaf& leaf, const Quad& root);
  // What a leaf in place of this branch would hold.
  static NodeContents Gathered(const Node& branch, const Node& root);

  NodeContents InQuarter(unsigned index) const;
  void Remove(const NodeContents& other);
  void Add(const NodeContents& other);

  bool empty() const { return parts_.empty(); }
  const Quad& quad() const { return quad_; }
  Load load() const;
  // Where adding or removing these parts is felt inside the node.
  std::vector<Change> Changes(bool removed) const;
  // Leaves its history blank.
  std::shared_ptr<Leaf> ToLeaf() const;

 private:
  struct Part {
    const ShapePtr* shape;
    std::uint32_t first_edge;
    std::uint32_t edge_count;
    bool covers_center;
  };

  NodeContents(const Quad& quad, const Box& root_box);

  std::span<const Vertex* const> EdgesOf(const Part& part) const {
    return {edges_.data() + part.first_edge, part.edge_count};
  }
  void KeepIfNear(const Vertex* edge);
  // Makes a part of the edges kept since the last part.
  void EndPart(const ShapePtr& shape, bool covers_center);

  Quad quad_;
  Box root_box_;
  Box reach_;  // The node and its margin, within the root.
  // One small shape, the usual edit, goes down the tree with no allocation.
  absl::InlinedVector<Part, 2> parts_;
  absl::InlinedVector<const Vertex*, 8> edges_;
};

}  // namespace tusk::internal
