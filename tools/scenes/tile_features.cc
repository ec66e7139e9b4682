#include "tools/scenes/tile_features.h"

#include <utility>
#include <vector>

#include "core/world/grid_features.h"

namespace tusk::scenes {

Result<> MergeTilesIntoFeatures(Map& map) {
  for (const MapLayer& layer : std::exchange(map.layers, {})) {
    Result<std::vector<Feature>> features = internal::FeaturesOf(layer.grid);
    if (!features) return Error{"layer \"" + layer.name + "\": " + features.error().message};
    for (Feature& feature : *features) map.features.push_back({std::move(feature)});
  }
  return {};
}

}  // namespace tusk::scenes
