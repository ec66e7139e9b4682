// The MAP argument and its options, for every subcommand that opens a map.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/command.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

struct OpenedMap {
  Map map;
  MapWorld built;
  std::vector<std::filesystem::path> files{};  // All that were read.
};

class MapArguments {
 public:
  // Adds MAP, and an option for each field of MapOptions.
  void AddTo(Command& command);
  // Reads the map, prints its notes and those on the tags of `profiles`, and builds its world.
  // Tiles are fixed, since no command changes cells, unless the caller wants to `keep_layers`.
  Result<OpenedMap> Open(const Config& config, const std::vector<std::string>& profiles,
                         bool keep_layers = false) const;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::string coords_ = "auto";
  MapOptions options_;
};

// Between a map's own coordinates, which users type and read, and its world's.
Result<Point> ToWorld(Point typed, const std::optional<Projection>& projection);
Point FromWorld(Point point, const std::optional<Projection>& projection);
// A straight leg curves in degrees, so a long one gets points between its ends.
PathUpdate FromWorld(PathUpdate path, const std::optional<Projection>& projection);

}  // namespace tusk::tools
