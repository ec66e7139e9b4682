// Surveys one tile.
#pragma once

#include "core/tile_sites.h"
#include "hierarchy/survey.h"
#include "hierarchy/tile_graph.h"

namespace tusk::internal {

// Finds the cheapest way from each of the tile's sites to each of its gates.
SurveyData SurveyTile(TileGraph& graph, Collider& collider, Terrain& terrain, const Node& tile,
                      SizeRange sizes);

}  // namespace tusk::internal
