// What stands on the map, as the page draws and edits it.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/common/json_line.h"
#include "tools/common/map_arguments.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// A service does not hand its features back, so this keeps a copy in step with it. Each edit gives
// the JSON of the feature as it then is.
class Stage {
 public:
  // `ids` has one for each of the map's features. The service must outlive the stage.
  Stage(Service& service, Map map, const std::vector<ObstacleId>& ids);

  Result<std::string> Add(const MapFeature& part);
  Result<std::string> Move(ObstacleId id, Point by);
  Result<std::string> SetEnabled(ObstacleId id, bool enabled);
  Result<std::string> Remove(ObstacleId id);

  // Adds the bounds, floor, features and notes.
  void Describe(JsonLine& json) const;
  const Map& map() const { return map_; }

 private:
  struct Piece {
    MapFeature part{};
    Point offset{};  // How far it has been moved.
    bool enabled = true;
  };

  std::string JsonOf(ObstacleId id) const;

  Service& service_;
  Map map_;  // Without its features.
  std::map<ObstacleId, Piece> pieces_;
};

}  // namespace tusk::tools::view
