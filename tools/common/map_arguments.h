// The MAP argument and its options, for every subcommand that opens a map.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/command.h"
#include "tools/common/frame.h"
#include "tools/common/saved_map.h"
#include "tools/common/walker_options.h"
#include "tusk/level_file.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

struct OpenedMap {
  Map map;
  MapWorld built;       // Its ids are those of the map's features, then of those switched off.
  Settings settings{};  // The command's, on top of any that the map holds.
  Setup setup{};
  std::vector<std::filesystem::path> files{};  // All that were read.
  Frame frame{};
  WalkerOptions walker{};  // The command's.
  // A 3D level's, which go by the id "level" and by their tags. `map` then has only their bounds.
  std::vector<Mesh> meshes{};
};

class MapArguments {
 public:
  explicit MapArguments(std::string path = "") : path_(std::move(path)) {}

  // Adds MAP, and an option for each field of MapOptions and of WalkerOptions.
  void AddTo(Command& command);
  // Reads the map, prints its notes and those on the tags of `profiles` (by default, of all), and
  // builds its world. Tiles become features, since no command changes cells. "crowd:NAME" is the
  // ground of that crowd scene.
  Result<OpenedMap> Open(const Settings& settings,
                         const std::optional<std::vector<std::string>>& profiles = {}) const;

  const std::string& path() const { return path_; }
  const WalkerOptions& walker() const { return walker_; }

 private:
  Result<OpenedMap> OpenMap(const Settings& settings) const;
  Result<OpenedMap> OpenLevel(const Settings& settings) const;

  std::string path_;
  std::string coords_ = "auto";
  MapOptions options_;
  std::optional<std::string> up_;
  WalkerOptions walker_;
};

// Builds the world of a map, with all that was saved beside it.
Result<OpenedMap> BuildSavedMap(SavedMap saved, Settings settings);

// The same for one that stands in a 3D level, which this reads. There is room round it for more.
Result<OpenedMap> BuildLevel(SavedMap saved, Settings settings);

// The names in a level's file that become tags: those that the config mentions.
std::vector<std::string> TagsToRead(const Config& config);

}  // namespace tusk::tools
