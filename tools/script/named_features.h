// A world's features by the names that a script gives them, and the script's edits.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/frame.h"
#include "tools/common/script_line.h"
#include "tusk/map.h"

namespace tusk::tools {

class NamedFeatures {
 public:
  // A map's feature goes by its id and, where no id is the same, by its name. Each of the map's
  // shapes also goes by its number, and its floor layers by the numbers after those.
  explicit NamedFeatures(const MapWorld& built);
  using Parts = std::map<std::string, std::vector<ObstacleId>>;
  NamedFeatures(Parts parts, std::vector<ObstacleId> shapes)
      : parts_(std::move(parts)), shapes_(std::move(shapes)) {}

  static constexpr char kEdits[] = "add, mesh, remove, move, enable, tags, cost_grid, costs";

  static bool IsEdit(const std::string& op);
  // `op` must be an edit.
  Result<> Apply(const std::string& op, ScriptLine& line, const Frame& frame, World& world);
  // The feature's first part; null if there is no such feature.
  ObstacleId Find(const std::string& name) const;
  const Parts& parts() const { return parts_; }
  const std::vector<ObstacleId>& shapes() const { return shapes_; }

 private:
  Result<> Add(const std::string& name, ScriptLine& line, const Frame& frame, World& world);
  Result<> AddGrid(const std::string& name, ScriptLine& line, const Frame& frame, World& world);
  Result<> AddMesh(const std::string& name, ScriptLine& line, const Frame& frame, World& world);
  // What had the name is removed.
  void Name(const std::string& name, std::vector<ObstacleId> ids, World& world);
  Result<> ApplyAll(ScriptLine& line, const Frame& frame, World& world);
  template <class Edit>
  Result<> ForEachPart(const std::string& name, ScriptLine& line, Edit edit);

  Parts parts_;
  std::vector<ObstacleId> shapes_;
};

}  // namespace tusk::tools
