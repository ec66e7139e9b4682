// The MAP argument and its options, for every subcommand that opens a map.
#pragma once

#include <optional>
#include <string>

#include "tools/common/command.h"
#include "tusk/map.h"

namespace tusk::tools {

struct OpenedMap {
  Map map;
  MapWorld built;
};

class MapArguments {
 public:
  // Adds MAP, and an option for each field of MapOptions.
  void AddTo(Command& command);
  // Reads the map, prints its notes, and builds its world.
  Result<OpenedMap> Open() const;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::string coords_ = "auto";
  MapOptions options_;
};

// Between a map's own coordinates, which users type and read, and its world's.
Result<Point> ToWorld(Point typed, const std::optional<Projection>& projection);
Point FromWorld(Point point, const std::optional<Projection>& projection);

}  // namespace tusk::tools
