// The reader of each map format. ReadMap chooses among them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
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
std::optional<Map> ReadGeoJson(std::string_view text, const MapOptions& options, Node& root,
                               bool (*is_other)(const Node& root));
// Sets only the features or the floor layers, and refuses a property that it cannot use.
Map ReadGeoJsonFeature(const Node& feature, const std::optional<Projection>& projection);

// A PNG or PGM file. Its light pixels become the floor.
Map ReadMask(std::string_view bytes);

// These look for the files that a map names relative to `folder`.
Map ReadTiled(const Node& root, const std::filesystem::path& folder, const MapOptions& options);
Map ReadLdtk(const Node& root, const std::filesystem::path& folder, const MapOptions& options);
Map ReadRosMap(const std::string& yaml, const std::filesystem::path& folder);

// The path of a file that a map names, with either kind of slash. Refuses a device or a pipe.
std::filesystem::path Resolve(const std::filesystem::path& folder, std::string name);

inline constexpr char kLevelIsNoMap[] =
    "this is a 3D level: a game opens it with ReadLevel, and the commands do if its name ends in "
    ".obj, .gltf or .glb";

// Refuses a kind of file that people take for a map but that is not read, and says what to do.
void RefuseForeignBytes(std::string_view bytes);
void RefuseForeignTree(const Node& root);

}  // namespace tusk::internal::io
