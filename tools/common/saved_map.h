// The map that the viewer saves: GeoJSON that any reader opens, with a member "tusk" for all that
// GeoJSON cannot say.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "tools/common/script_line.h"
#include "tusk/config.h"
#include "tusk/level_file.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

// The 3D level that a map's features stand in. It is too large to be saved with them.
struct LevelFile {
  std::filesystem::path path{};
  LevelOptions options{};
};

// What is saved beside a map. Its points are the world's.
struct Setup {
  std::optional<Config> config{};
  std::optional<Point> from{};
  std::optional<Point> to{};
  std::optional<PathRequest> request{};  // Its manner, and the heights of the two ends.
  std::vector<MapFeature> switched_off{};
  std::map<std::string, CostGrid> cost_grids{};  // By id.
  std::string viewer{};                          // A JSON object that only the viewer reads.
  std::optional<LevelFile> level{};
};

struct SavedMap {
  Map map;
  Setup setup{};
};

// Reads any map. One that the viewer did not save has an empty setup.
Result<SavedMap> ReadSavedMap(const std::string& path, MapOptions options);
void WriteSavedMap(SavedMap saved, std::ostream& out);

// TOML with only the settings that are not the defaults.
std::string ToShortToml(const Config& config);

}  // namespace tusk::tools
