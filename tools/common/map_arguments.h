// The MAP argument and its options, for every subcommand that opens a map.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/command.h"
#include "tools/common/saved_map.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

struct OpenedMap {
  Map map;
  MapWorld built;       // Its ids are those of the map's features, then of those switched off.
  Settings settings{};  // The command's, on top of any that the map holds.
  Setup setup{};
  std::vector<std::filesystem::path> files{};  // All that were read.
};

class MapArguments {
 public:
  // Adds MAP, and an option for each field of MapOptions.
  void AddTo(Command& command);
  // Reads the map, prints its notes and those on the tags of `profiles` (by default, of all), and
  // builds its world. Tiles become features, since no command changes cells. "crowd:NAME" is the
  // ground of that crowd scene.
  Result<OpenedMap> Open(const Settings& settings,
                         const std::optional<std::vector<std::string>>& profiles = {}) const;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::string coords_ = "auto";
  MapOptions options_;
};

// Builds the world of a map, with all that was saved beside it.
Result<OpenedMap> BuildSavedMap(SavedMap saved, Settings settings);

// Between a map's own coordinates, which users type and read, and its world's.
Result<Point> ToWorld(Point typed, const std::optional<Projection>& projection);
Point FromWorld(Point point, const std::optional<Projection>& projection);
// A straight leg curves in degrees, so a long one gets points between its ends.
PathUpdate FromWorld(PathUpdate path, const std::optional<Projection>& projection);

}  // namespace tusk::tools
