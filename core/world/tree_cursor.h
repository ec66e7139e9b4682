// Finds the leaves along a line, starting from where the last search ended.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/world/quadtree.h"

namespace tusk::internal {

// The points of a box that lie within `half_width` of a line.
struct Strip {
  Box box;
  Point through;
  Point along;  // A unit vector.
  double half_width = 0;
};

// Successive queries are near each other, so most need not go back to the root. That also keeps a
// town in a vast world as quick as the town alone.
class TreeCursor {
 public:
  struct SkipNone {
    bool operator()(const Node& /*branch*/) const { return false; }
  };

  TreeCursor() = default;
  explicit TreeCursor(const Node& root) { path_[0] = &root; }

  // The smallest node that holds all of `box`, or else the root.
  const Node& Enclosing(const Box& box) {
    const Node* node = path_[depth_];
    while (depth_ > 0 && !Contains(node->quad.box(), box)) node = path_[--depth_];
    // Asking the parent lets the loop end before the leaf has come from memory.
    for (bool is_leaf = node->is_leaf; !is_leaf;) {
      const unsigned quarter = node->quad.QuarterOf(box.min);
      if (quarter != node->quad.QuarterOf(box.max)) break;
      is_leaf = ((node->leaf_children >> quarter) & 1U) != 0;
      node = path_[++depth_] = node->branch().children[quarter].get();
    }
    return *node;
  }

  // Calls visit(leaves) for the leaves that the strip touches, a few at a time, and returns true as
  // soon as a call does. Listing them apart from their use lets the waits for memory overlap.
  // It passes over the branches for which skip(branch) holds.
  template <class Visit, class Skip = SkipNone>
  bool FindLeaves(const Strip& strip, const Visit& visit, const Skip& skip = {}) {
    std::array<const Node*, 3 * kMaxDepth + 4> branches;  // NOLINT(*-member-init)
    std::array<const Node*, kLeavesAtOnce + 4> leaves;    // NOLINT(*-member-init)
    branches[0] = leaves[0] = &Enclosing(strip.box);
    std::size_t listed = leaves[0]->is_leaf ? 1 : 0;
    for (std::size_t size = 1 - listed;; listed = 0) {
      while (size > 0 && listed < kLeavesAtOnce) {
        const Branch& branch = branches[--size]->branch();
        if (skip(branch)) continue;
        // Which quarters are touched is hard to predict, so they are listed without branching.
        const unsigned touched = QuartersTouched(branch.quad, strip);
        const unsigned touched_leaves = touched & branch.leaf_children;
        for (unsigned i = 0; i < 4; ++i) {
          branches[size] = leaves[listed] = branch.children[i].get();
          size += ((touched ^ touched_leaves) >> i) & 1U;
          listed += (touched_leaves >> i) & 1U;
        }
      }
      if (visit(std::span<const Node* const>(leaves.data(), listed))) return true;
      if (size == 0) return false;
    }
  }

  // The same, for one leaf at a time.
  template <class Visit>
  bool FindLeaf(const Strip& strip, const Visit& visit) {
    return FindLeaves(strip, [&](std::span<const Node* const> leaves) {
      for (const Node* leaf : leaves) {
        if (visit(leaf->leaf())) return true;
      }
      return false;
    });
  }

 private:
  static constexpr std::size_t kLeavesAtOnce = 8;

  static unsigned QuartersTouched(const Quad& quad, const Strip& strip) {
    const auto bit = [](bool set) { return static_cast<unsigned>(set); };
    const unsigned columns = bit(strip.box.min.x <= quad.center.x) * 0b0101U |
                             bit(strip.box.max.x >= quad.center.x) * 0b1010U;
    const unsigned rows = bit(strip.box.min.y <= quad.center.y) * 0b0011U |
                          bit(strip.box.max.y >= quad.center.y) * 0b1100U;
    const double off = Cross(strip.along, quad.center - strip.through);
    const double north = strip.along.x * quad.half / 2;
    const double west = strip.along.y * quad.half / 2;
    const double limit = std::abs(north) + std::abs(west) + strip.half_width;
    return columns & rows &
           (bit(std::abs(off - north + west) <= limit) |
            bit(std::abs(off - north - west) <= limit) << 1U |
            bit(std::abs(off + north + west) <= limit) << 2U |
            bit(std::abs(off + north - west) <= limit) << 3U);
  }

  std::array<const Node*, kMaxDepth + 1> path_{};
  std::size_t depth_ = 0;
};

}  // namespace tusk::internal
