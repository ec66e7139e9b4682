// Tile layers as plain features, which can be drawn, counted and edited one by one.
#pragma once

#include "tusk/map.h"

namespace tusk::scenes {

// Moves what the map's tile layers hold to the end of its features.
Result<> MergeTilesIntoFeatures(Map& map);

}  // namespace tusk::scenes
