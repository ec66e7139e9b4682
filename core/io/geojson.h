// GeoJSON.
#pragma once

#include <vector>

#include "core/io/tree.h"
#include "tusk/map.h"

namespace tusk::internal::io {

// A FeatureCollection, a Feature or a bare geometry. Both throw BadInput.
Map ReadGeoJson(const Node& root, Coords coords);
// Leaves the coordinates as they are written.
std::vector<MapFeature> ReadGeoJsonFeature(const Node& feature);

}  // namespace tusk::internal::io
