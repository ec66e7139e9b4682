// The reader of each map format. ReadMap chooses among them.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "core/io/text/tree.h"
#include "tusk/map.h"

namespace tusk::internal::io {

// Well-known text. Its polygons become the floor.
Map ReadWkt(std::string_view text, Coords coords);

// A grid of the Moving AI benchmarks. Its walkable cells become the floor.
Map ReadMovingAi(std::string_view text);

// Parses any JSON into `root`, and reads it as GeoJSON unless `is_other(root)`. Features are read
// during the parse, so that a large collection is never held as a tree.
std::optional<Map> ReadGeoJson(std::string_view text, Coords coords, Node& root,
                               bool (*is_other)(const Node& root));
// Leaves the coordinates as they are written.
std::vector<MapFeature> ReadGeoJsonFeature(const Node& feature);

// Tiled's XML or JSON. Tilesets and templates are looked for relative to `folder`.
Map ReadTiled(const Node& root, const std::filesystem::path& folder, const MapOptions& options);

}  // namespace tusk::internal::io
