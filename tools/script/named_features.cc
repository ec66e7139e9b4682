#include "tools/script/named_features.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/utf8.h"
#include "tools/common/json_line.h"
#include "tools/common/line_fields.h"

namespace tusk::tools {
namespace {

using Json = nlohmann::json;

// Turns positions, and the slope of a layer, from a frame where y is up to the world's.
void TurnToWorld(Json& json, bool in_positions = false) {
  if (json.is_object()) {
    for (const auto& member : json.items())
      TurnToWorld(member.value(), member.key() == "coordinates" || member.key() == "slope");
  } else if (in_positions && json.is_array() && json.size() >= 2 &&
             std::all_of(json.begin(), json.end(),
                         [](const Json& each) { return each.is_number(); })) {
    if (json.size() > 2) std::swap(json[1], json[2]);
    json[1] = 0 - json[1].get<double>();
  } else if (json.is_array()) {
    for (Json& item : json) TurnToWorld(item, in_positions);
  }
}

// As on a map with floors, the third coordinates of a link are the heights of its ends.
void GiveLinkItsHeights(Json& feature) {
  const auto at = [&](const char* path) {
    const Json::json_pointer pointer(path);
    return feature.contains(pointer) ? feature[pointer] : Json();
  };
  const Json from = at("/geometry/coordinates/0/2"), to = at("/geometry/coordinates/1/2");
  if (at("/properties/role") == "link" && at("/properties/heights").is_null() && from.is_number() &&
      to.is_number()) {
    feature["properties"]["heights"] = {from, to};
  }
}

std::string InWorldAxes(const std::string& feature, const Frame& frame) {
  if (!frame.up) return feature;
  Json json = Json::parse(feature);
  if (frame.up == Up::kY) TurnToWorld(json);
  GiveLinkItsHeights(json);
  return json.dump();
}

// An offset is never in degrees, and with two numbers it is level.
Point3 ReadOffset(ScriptLine& line, const std::string& key, const Frame& frame) {
  const Coordinates by = line.Place(key).value_or(Coordinates{});
  if (by.z) return FromFileAxes({by.x, by.y, *by.z}, frame.up.value_or(Up::kZ));
  const Point level = Turned(Point{by.x, by.y}, frame);
  return {level.x, level.y, 0};
}

// From a file or from the line itself, and at "at".
Result<Mesh> ReadMesh(ScriptLine& line, const Frame& frame) {
  const std::optional<std::string> file = line.Text("file");
  const std::optional<std::vector<Coordinates>> vertices = line.Places("vertices");
  const std::optional<std::vector<double>> indices = line.Numbers("indices");
  const Point3 at = ReadPlace(line, "at", frame).value_or(Point3{});
  const std::optional<std::vector<std::string>> tags = line.Texts("tags");
  if (file ? vertices || indices : !vertices || !indices)
    line.Fail(R"(give either "file", or "vertices" and "indices")");
  if (Result<> good = line.Check(); !good) return good.error();

  const Up up = frame.up.value_or(Up::kZ);
  Mesh mesh;
  if (file) {
    Result<Level> level = ReadLevel(internal::PathFromUtf8(*file), {up});
    if (!level) return level.error();
    mesh = std::move(level->meshes.front());
  } else {
    for (const Coordinates& vertex : *vertices) {
      if (!vertex.z) return Error{R"(each of "vertices" needs three numbers)"};
      mesh.vertices.push_back(FromFileAxes({vertex.x, vertex.y, *vertex.z}, up));
    }
    for (const double index : *indices) {
      if (index < 0 || index >= static_cast<double>(vertices->size()) || index != std::floor(index))
        return Error{R"("indices" must count "vertices" from 0, and )" + ToJson(index) +
                     " does not"};
      mesh.indices.push_back(static_cast<std::uint32_t>(index));
    }
  }
  for (Point3& vertex : mesh.vertices) vertex = {vertex.x + at.x, vertex.y + at.y, vertex.z + at.z};
  mesh.tags = tags.value_or(mesh.tags);
  return mesh;
}

}  // namespace

NamedFeatures::NamedFeatures(const MapWorld& built) : parts_(built.by_id), shapes_(built.ids) {
  shapes_.insert(shapes_.end(), built.floor_layer_ids.begin(), built.floor_layer_ids.end());
  parts_.insert(built.by_name.begin(), built.by_name.end());
}

bool NamedFeatures::IsEdit(const std::string& op) {
  return op == "add" || op == "mesh" || op == "remove" || op == "move" || op == "enable" ||
         op == "tags" || op == "cost_grid" || op == "costs" || op == "edit";
}

ObstacleId NamedFeatures::Find(const std::string& name) const {
  const auto at = parts_.find(name);
  return at == parts_.end() || at->second.empty() ? ObstacleId{} : at->second.front();
}

template <class Edit>
Result<> NamedFeatures::ForEachPart(const std::string& name, ScriptLine& line, Edit edit) {
  const std::optional<std::int64_t> shape = line.Whole("shape", 1, std::ssize(shapes_));
  if (!shape) line.Require("id");
  if (shape && line.Id("id")) line.Fail(R"(give either "id" or "shape")");
  if (Result<> good = line.Check(); !good) return good;
  if (shape) return edit(shapes_[static_cast<std::size_t>(*shape - 1)]);
  const auto at = parts_.find(name);
  if (at == parts_.end()) return Error{"no feature has the id " + ToJson(name)};
  for (const ObstacleId id : at->second) {
    if (Result<> done = edit(id); !done) return done;
  }
  return {};
}

Result<> NamedFeatures::Apply(const std::string& op, ScriptLine& line, const Frame& frame,
                              World& world) {
  if (op == "edit") return ApplyAll(line, frame, world);
  const std::string name = line.Id("id").value_or(ScriptId{}).name;
  if (op == "add") return Add(name, line, frame, world);
  if (op == "mesh") return AddMesh(name, line, frame, world);
  if (op == "cost_grid") return AddGrid(name, line, frame, world);
  if (op == "costs") {
    for (const char* key : {"x", "y", "width", "multipliers"}) line.Require(key);
    const int x = line.Int("x").value_or(0);
    const int y = line.Int("y").value_or(0);
    const int width = line.Int("width").value_or(0);
    const std::vector<float> cells = ReadMultipliers(line);
    return ForEachPart(name, line,
                       [&](ObstacleId id) { return world.SetCosts(id, x, y, width, cells); });
  }
  if (op == "move") {
    line.Require("by");
    const Point3 by = ReadOffset(line, "by", frame);
    return ForEachPart(name, line, [&](ObstacleId id) {
      const Result<> moved = world.Move(id, {by.x, by.y});
      return moved && by.z != 0 ? world.Raise(id, by.z) : moved;
    });
  }
  if (op == "enable") {
    const bool enabled = line.Bool("enabled").value_or(true);
    return ForEachPart(name, line, [&](ObstacleId id) { return world.SetEnabled(id, enabled); });
  }
  if (op == "tags") {
    line.Require("tags");
    const auto tags = line.Texts("tags").value_or(std::vector<std::string>{});
    return ForEachPart(name, line, [&](ObstacleId id) { return world.SetTags(id, tags); });
  }
  Result<> removed = ForEachPart(name, line, [&](ObstacleId id) { return world.Remove(id); });
  if (removed) parts_.erase(name);
  return removed;
}

Result<> NamedFeatures::Add(const std::string& name, ScriptLine& line, const Frame& frame,
                            World& world) {
  line.Require("feature");
  const std::optional<std::string> json = line.Object("feature");
  if (Result<> good = line.Check(); !good) return good;
  const std::string feature = InWorldAxes(*json, frame);
  const auto add_all = [&](const auto& parts, const auto& add) -> Result<> {
    std::vector<ObstacleId> ids;
    for (const auto& part : parts) {
      Error why;
      const ObstacleId id = add(part, &why);
      if (!id) {
        for (const ObstacleId added : ids) world.Remove(added);
        return why;
      }
      ids.push_back(id);
    }
    Name(name.empty() && !parts.empty() ? parts.front().id : name, std::move(ids), world);
    return {};
  };
  if (const Result<std::vector<MapFeature>> parts = ParseFeature(feature, frame.projection))
    return add_all(
        *parts, [&](const MapFeature& part, Error* why) { return world.Add(part.feature, why); });
  const Result<std::vector<MapFloor>> layers = ParseLayer(feature, frame.projection);
  if (!layers) return layers.error();
  return add_all(*layers,
                 [&](const MapFloor& part, Error* why) { return world.AddLayer(part.layer, why); });
}

Result<> NamedFeatures::AddMesh(const std::string& name, ScriptLine& line, const Frame& frame,
                                World& world) {
  const Result<Mesh> mesh = ReadMesh(line, frame);
  if (!mesh) return mesh.error();
  Error why;
  const ObstacleId id = tusk::AddMesh(world, *mesh, &why);
  if (!id) return why;
  Name(name, {id}, world);
  return {};
}

Result<> NamedFeatures::AddGrid(const std::string& name, ScriptLine& line, const Frame& frame,
                                World& world) {
  const CostGrid grid = ReadCostGrid(line, frame);
  if (Result<> good = line.Check(); !good) return good;
  Error why;
  const ObstacleId id = world.AddCostGrid(grid, &why);
  if (!id) return why;
  Name(name, {id}, world);
  return {};
}

void NamedFeatures::Name(const std::string& name, std::vector<ObstacleId> ids, World& world) {
  if (name.empty()) return;
  ids.swap(parts_[name]);
  // It may be gone already, under its other name.
  for (const ObstacleId old : ids) world.Remove(old);
}

Result<> NamedFeatures::ApplyAll(ScriptLine& line, const Frame& frame, World& world) {
  line.Require("edits");
  std::optional<std::vector<ScriptLine>> edits = line.Lines("edits");
  if (Result<> good = line.Check(); !good) return good;
  for (std::size_t i = 0; i < edits->size(); ++i) {
    const std::string op = (*edits)[i].Text("op").value_or("");
    const Result<> done = IsEdit(op) ? Apply(op, (*edits)[i], frame, world)
                                     : Error{"\"op\" must be one of " + std::string(kEdits)};
    if (!done) return Error{"edit " + std::to_string(i + 1) + ": " + done.error().message};
  }
  return {};
}

}  // namespace tusk::tools
