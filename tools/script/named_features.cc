#include "tools/script/named_features.h"

#include "tools/common/json_line.h"
#include "tools/common/line_fields.h"

namespace tusk::tools {

NamedFeatures::NamedFeatures(const MapWorld& built, std::optional<Projection> projection)
    : parts_(built.by_id), shapes_(built.ids), projection_(projection) {
  parts_.insert(built.by_name.begin(), built.by_name.end());
}

bool NamedFeatures::IsEdit(const std::string& op) {
  return op == "add" || op == "remove" || op == "move" || op == "enable" || op == "tags" ||
         op == "cost_grid" || op == "costs" || op == "edit";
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

Result<> NamedFeatures::Apply(const std::string& op, ScriptLine& line, World& world) {
  if (op == "edit") return ApplyAll(line, world);
  const std::string name = line.Id("id").value_or(ScriptId{}).name;
  if (op == "add") return Add(name, line, world);
  if (op == "cost_grid") return AddGrid(name, line, world);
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
    const Point by = line.Position("by").value_or(Point{});
    return ForEachPart(name, line, [&](ObstacleId id) { return world.Move(id, by); });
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

Result<> NamedFeatures::Add(const std::string& name, ScriptLine& line, World& world) {
  line.Require("feature");
  const std::optional<std::string> json = line.Object("feature");
  if (Result<> good = line.Check(); !good) return good;
  const Result<std::vector<MapFeature>> parts = ParseFeature(*json, projection_);
  if (!parts) return parts.error();
  std::vector<ObstacleId> ids;
  for (const MapFeature& part : *parts) {
    Error why;
    const ObstacleId id = world.Add(part.feature, &why);
    if (!id) {
      for (const ObstacleId added : ids) world.Remove(added);
      return why;
    }
    ids.push_back(id);
  }
  Name(name.empty() && !parts->empty() ? parts->front().id : name, std::move(ids), world);
  return {};
}

Result<> NamedFeatures::AddGrid(const std::string& name, ScriptLine& line, World& world) {
  const CostGrid grid = ReadCostGrid(line, projection_);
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

Result<> NamedFeatures::ApplyAll(ScriptLine& line, World& world) {
  line.Require("edits");
  std::optional<std::vector<ScriptLine>> edits = line.Lines("edits");
  if (Result<> good = line.Check(); !good) return good;
  for (std::size_t i = 0; i < edits->size(); ++i) {
    const std::string op = (*edits)[i].Text("op").value_or("");
    const Result<> done =
        IsEdit(op) ? Apply(op, (*edits)[i], world)
                   : Error{"\"op\" must be add, remove, move, enable, tags, cost_grid or costs"};
    if (!done) return Error{"edit " + std::to_string(i + 1) + ": " + done.error().message};
  }
  return {};
}

}  // namespace tusk::tools
