// Which nodes of the world's tree are the tiles of one body.
#pragma once

#include "core/geometry/body_shape.h"
#include "core/world/snapshot.h"

namespace tusk::internal {

// Tiles are the tree's leaves, so their size follows the map: small in a town, vast in the open.
// For a large body they stop higher up, at several times its size.
class Tiling {
 public:
  Tiling(const Snapshot& snapshot, const BodyShape& body)
      : root_(&snapshot.root()), least_half_(2 * body.reach()), body_reach_(body.reach()) {}

  const Node& root() const { return *root_; }
  bool IsTile(const Node& node) const { return node.is_leaf || IsTileSize(node.quad.half); }
  // Whether a node with this half side is too small to be parted into tiles.
  bool IsTileSize(double half) const { return half < 2 * least_half_; }

  const Node& TileAt(Point p) const {
    return NodeAt(*root_, p, [this](const Node& node) { return IsTile(node); });
  }

  template <class Visit>
  void ForEachTileIn(const Box& box, const Visit& visit) const {
    ForEachNodeIn(
        *root_, box, [this](const Node& node) { return IsTile(node); }, visit);
  }

  // How far outside a tile its waypoints may lie.
  double Overhang(const Quad& tile) const { return 1.5 * body_reach_ + tile.half / 16; }
  // Nothing outside this has a bearing on the tile's sites, or on the steps between them.
  Box ReadBox(const Quad& tile) const {
    return Grown(tile.box(), Overhang(tile) + 1.25 * body_reach_);
  }

 private:
  const Node* root_;
  double least_half_;
  double body_reach_;
};

}  // namespace tusk::internal
