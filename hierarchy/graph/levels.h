// How many levels a world has for one body, and where they lie in its tree.
#pragma once

#include <cmath>

#include "core/search/query.h"
#include "hierarchy/graph/graph_view.h"

namespace tusk::internal {

// A function of the snapshot and the body alone. A world of few tiles has no clusters: landmarks
// guide it better, at the price of a pass over all of it.
class Levels {
 public:
  Levels(const GraphView& view, const SearchOptions& options) {
    const Node& root = view.tiling().root();
    double tiles = root.leaf_count;
    int depth = static_cast<int>((root.depth_sum + root.leaf_count / 2) / root.leaf_count);
    // A large body's tiles are higher in the tree.
    for (; depth > 0 && view.tiling().IsTileSize(std::ldexp(root.quad.half, 1 - depth)); --depth)
      tiles /= 4;
    small_ = tiles <= options.most_tiles_without_clusters;
    const double most_on_top = kTopShare * options.most_tiles_without_clusters;
    for (double clusters = tiles;
         !small_ && clusters > most_on_top && top_.index + 1 != options.max_levels &&
         depth > Level::kDepthsPerLevel;
         clusters /= 16) {
      depth -= Level::kDepthsPerLevel;
      top_ = {top_.index + 1, depth};
    }
  }

  bool small() const { return small_; }
  // Level 0 if there are only tiles.
  Level top() const { return top_; }

 private:
  // The top level is searched with no landmarks, so it must be smaller than a world that has them.
  static constexpr double kTopShare = 0.125;

  bool small_ = true;
  Level top_;
};

}  // namespace tusk::internal
