// Builds the costs of one tile.
#pragma once

#include <memory>
#include <optional>

#include "core/base/task.h"
#include "core/waypoints/tile_sites.h"
#include "hierarchy/graph/tile_costs.h"
#include "hierarchy/graph/tile_graph.h"

namespace tusk::internal {

// Finds the cheapest way from each of the tile's sites to each of its portals, over as many time
// boxes as that takes. It needs only its graph to last, so it may outlast the search that began it.
class TileBuilder {
 public:
  TileBuilder(TileGraph& graph, std::shared_ptr<const Snapshot> snapshot, const Collider& like,
              const Node& tile, SharedRadius radius);
  TileBuilder(const TileBuilder&) = delete;
  TileBuilder& operator=(const TileBuilder&) = delete;

  // Whether it will give what building this slot in this snapshot would.
  bool Serves(const Slot& slot, const Snapshot& snapshot, SharedRadius radius) const;
  // Nothing if time ran out first.
  std::optional<TileCostsData> Run(Budget budget);

 private:
  Task<bool> Build(const Node& node);
  void TakeSites(TileSites& sites);

  TileGraph& graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  Rules rules_;
  Collider collider_;
  Terrain terrain_;
  SharedRadius radius_;
  TileCostsData tile_;
  Pacer pacer_;
  Task<bool> task_;
};

}  // namespace tusk::internal
