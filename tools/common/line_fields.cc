#include "tools/common/line_fields.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <variant>

#include "tools/common/map_arguments.h"

namespace tusk::tools {

std::optional<Point> ReadPoint(ScriptLine& line, const std::string& key,
                               const std::optional<Projection>& projection) {
  const std::optional<Point> typed = line.Position(key);
  if (!typed) return std::nullopt;
  const Result<Point> point = ToWorld(*typed, projection);
  if (!point) line.Fail(point.error().message);
  return point ? *point : Point{};
}

void ReadBody(ScriptLine& line, Body& body, std::vector<std::string>& profiles) {
  const std::optional<double> radius = line.Number("radius");
  std::optional<std::vector<Point>> corners = line.Positions("body");
  if (radius && corners) line.Fail(R"(give either "radius" or "body")");
  if (radius) body = Disc{*radius};
  if (corners) body = Convex{*std::move(corners)};
  profiles = line.Texts("profiles").value_or(profiles);
}

void AddBody(JsonLine& json, const Body& body, const std::vector<std::string>& profiles) {
  const auto* disc = std::get_if<Disc>(&body);
  disc != nullptr ? json.Add("radius", disc->radius)
                  : json.Add("body", std::get<Convex>(body).corners);
  json.Add("profiles", profiles);
}

void ReadManner(ScriptLine& line, PathRequest& request) {
  ReadBody(line, request.body, request.profiles);
  request.range = line.Number("range").value_or(request.range);
  request.margin = line.Number("margin").value_or(request.margin);
  request.refine = line.Bool("refine").value_or(request.refine);
}

void AddManner(JsonLine& json, const PathRequest& request) {
  AddBody(json, request.body, request.profiles);
  json.Add("range", request.range).Add("margin", request.margin).Add("refine", request.refine);
}

void ReadSpec(ScriptLine& line, AgentSpec& spec, const std::optional<Projection>& projection) {
  spec.at = ReadPoint(line, "at", projection).value_or(spec.at);
  ReadBody(line, spec.body, spec.profiles);
  spec.speed = line.Number("speed").value_or(spec.speed);
  spec.margin = line.Number("margin").value_or(spec.margin);
  spec.priority = line.Int("priority").value_or(spec.priority);
  spec.waits_at_links = line.Bool("waits_at_links").value_or(spec.waits_at_links);
  spec.acceleration = line.Number("acceleration").value_or(spec.acceleration);
  spec.turn_rate = line.Number("turn_rate").value_or(spec.turn_rate);
  spec.mass = line.Number("mass").value_or(spec.mass);
  spec.team = line.Int("team").value_or(spec.team);
  spec.holds_position = line.Bool("holds_position").value_or(spec.holds_position);
}

void AddSpec(JsonLine& json, const AgentSpec& spec, const std::optional<Projection>& projection) {
  json.Add("at", FromWorld(spec.at, projection));
  AddBody(json, spec.body, spec.profiles);
  json.Add("speed", spec.speed).Add("margin", spec.margin);
  json.Add("holds_position", spec.holds_position);
}

std::vector<float> ReadMultipliers(ScriptLine& line) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  std::vector<float> multipliers;
  for (const double number : line.Numbers("multipliers").value_or(std::vector<double>())) {
    multipliers.push_back(static_cast<float>(std::clamp(number, -kLargest, kLargest)));
  }
  return multipliers;
}

CostGrid ReadCostGrid(ScriptLine& line, const std::optional<Projection>& projection) {
  for (const char* key : {"min", "max", "width", "height", "tags"}) line.Require(key);
  CostGrid grid;
  grid.area.min = ReadPoint(line, "min", projection).value_or(Point{});
  grid.area.max = ReadPoint(line, "max", projection).value_or(Point{});
  grid.width = line.Int("width").value_or(0);
  grid.height = line.Int("height").value_or(0);
  grid.tags = line.Texts("tags").value_or(grid.tags);
  grid.multipliers = ReadMultipliers(line);
  return grid;
}

void AddCostGrid(JsonLine& json, const CostGrid& grid,
                 const std::optional<Projection>& projection) {
  json.Add("min", FromWorld(grid.area.min, projection));
  json.Add("max", FromWorld(grid.area.max, projection));
  json.Add("width", grid.width).Add("height", grid.height).Add("tags", grid.tags);
  if (!grid.multipliers.empty()) json.Add("multipliers", grid.multipliers);
}

}  // namespace tusk::tools
