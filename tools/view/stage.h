// What stands on the map, as the page draws and edits it.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/common/map_arguments.h"
#include "tools/view/recorder.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// All that an edit can change about a piece.
struct Placement {
  bool present = false;
  bool enabled = true;
  Point offset{};  // How far it has been moved.

  friend bool operator==(const Placement&, const Placement&) = default;
};

// A service does not hand its features back, so this keeps a copy in step with it. Pieces are
// numbered from 0, and one that is erased keeps its number, so that it can be put back.
class Stage {
 public:
  // Takes the features and meshes from `opened`. The others must outlive the stage.
  Stage(Service& service, Recorder& recorder, OpenedMap& opened);

  // Makes a piece that is not present yet.
  std::size_t Make(MapFeature part);
  Result<Placement> PlacementOf(std::size_t piece) const;
  // A refusal changes nothing.
  Result<> Place(std::size_t number, const Placement& next);

  // Adds the bounds, floors, features and notes.
  void Describe(JsonLine& json) const;
  std::vector<JsonLine> ChangesSince(std::size_t version) const;
  std::size_t version() const { return journal_.size(); }
  // Sets the map, and the setup's switched-off features.
  void Save(SavedMap& saved) const;

 private:
  struct Piece {
    MapFeature part{};
    Placement placement{};
    ObstacleId id{};          // In the service, while it is present.
    std::string script_id{};  // Empty while the script knows it as a shape of the map.

    MapFeature Moved(Point offset) const;
  };

  Result<> Bring(Piece& piece, Point offset);
  JsonLine LineFor(std::string_view op, std::size_t number) const;
  JsonLine JsonOf(std::size_t number) const;

  Service& service_;
  Recorder& recorder_;
  Map map_;  // Without its features.
  std::vector<Mesh> meshes_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> journal_;  // The piece that each edit changed.
  std::set<std::string> names_;       // Those that the map's own features have in a script.
  std::size_t additions_ = 0;
};

}  // namespace tusk::tools::view
