// Surveys one tile.
#pragma once

#include <memory>
#include <optional>

#include "core/task.h"
#include "core/tile_sites.h"
#include "hierarchy/survey.h"
#include "hierarchy/tile_graph.h"

namespace tusk::internal {

// Finds the cheapest way from each of the tile's sites to each of its gates, over as many time
// boxes as that takes. It needs only its graph to last, so it may outlast the search that began it.
class TileSurveyor {
 public:
  TileSurveyor(TileGraph& graph, std::shared_ptr<const Snapshot> snapshot, const Collider& like,
               const Node& tile, double radius);
  TileSurveyor(const TileSurveyor&) = delete;
  TileSurveyor& operator=(const TileSurveyor&) = delete;

  // Whether it will give what a survey of this slot in this snapshot would. `radius` is that of
  // SizeRange.
  bool Serves(const Slot& slot, const Snapshot& snapshot, double radius) const;
  // Nothing if time ran out first.
  std::optional<SurveyData> Run(Budget budget);

 private:
  Task<bool> Survey(const Node& tile);
  void TakeSites(TileSites sites);

  TileGraph& graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  Rules rules_;
  Collider collider_;
  Terrain terrain_;
  double radius_;
  SurveyData survey_;
  Pacer pacer_;
  Task<bool> task_;
};

}  // namespace tusk::internal
