// How many levels a world has for one body, and where they lie in its tree.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "hierarchy/graph_view.h"

namespace tusk::internal {

// A function of the snapshot and the body alone. A world of few tiles has no cells: landmarks guide
// it better, at the price of a pass over all of it.
class Levels {
 public:
  // `most` is SearchOptions::max_levels.
  Levels(const GraphView& view, int most) {
    const Node& root = view.tiling().root();
    double tiles = root.leaf_count;
    int depth = static_cast<int>((root.depth_sum + root.leaf_count / 2) / root.leaf_count);
    // A large body's tiles are higher in the tree.
    for (; depth > 0 && view.tiling().IsTileSize(std::ldexp(root.quad.half, 1 - depth)); --depth)
      tiles /= 4;
    small_ = tiles <= kMaxTilesWithoutCells;
    for (double pieces = tiles; !small_ && pieces > kMaxTopPieces && top_.level + 1 != most &&
                                depth > Cut::kDepthsPerLevel;
         pieces /= 16) {
      depth -= Cut::kDepthsPerLevel;
      top_ = {top_.level + 1, depth};
    }
  }

  bool small() const { return small_; }
  // Level 0 if there are only tiles.
  Cut top() const { return top_; }

 private:
  static constexpr double kMaxTilesWithoutCells = 4096;
  static constexpr double kMaxTopPieces = 1500;

  bool small_ = true;
  Cut top_;
};

}  // namespace tusk::internal
