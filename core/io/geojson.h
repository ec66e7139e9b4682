// GeoJSON.
#pragma once

#include <cstddef>
#include <vector>

#include "core/io/map_limits.h"
#include "core/io/tree.h"
#include "tusk/map.h"

namespace tusk::internal::io {

// The features read so far, in the file's own coordinates.
struct GeoFeatures {
  std::size_t count = 0;
  std::vector<MapFeature> parts{};
  std::vector<Point> marks{};  // Points with no radius. They count only towards the bounds.
  std::size_t empty = 0;       // Geometries with no coordinates.
  Quota quota{};
};

// All of these throw BadInput. The first reads the next of a collection's features.
void ReadNextFeature(const Node& feature, GeoFeatures& features);
// A FeatureCollection, less the `features` read already; or a Feature, or a bare geometry.
Map ReadGeoJson(const Node& root, GeoFeatures features, Coords coords);
// Leaves the coordinates as they are written.
std::vector<MapFeature> ReadGeoJsonFeature(const Node& feature);

}  // namespace tusk::internal::io
