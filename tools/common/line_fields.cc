#include "tools/common/line_fields.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <variant>

namespace tusk::tools {
namespace {

Point3 InWorld(ScriptLine& line, const std::string& key, const Coordinates& typed,
               const Frame& frame) {
  const Result<Point3> place = ToWorld(typed, frame);
  if (!place) line.Adopt(key, place.error());
  return place ? *place : Point3{};
}

}  // namespace

std::optional<Point> ReadPoint(ScriptLine& line, const std::string& key, const Frame& frame) {
  const std::optional<Point> typed = line.Position(key);
  if (!typed) return std::nullopt;
  const Result<Point> point = ToWorld(*typed, frame);
  if (!point) line.Fail(point.error().message);
  return point ? *point : Point{};
}

std::optional<Point3> ReadPlace(ScriptLine& line, const std::string& key, const Frame& frame) {
  const std::optional<Coordinates> typed = line.Place(key);
  return typed ? std::optional(InWorld(line, key, *typed, frame)) : std::nullopt;
}

std::optional<std::vector<Point3>> ReadPlaces(ScriptLine& line, const std::string& key,
                                              const Frame& frame) {
  const std::optional<std::vector<Coordinates>> typed = line.Places(key);
  if (!typed) return std::nullopt;
  std::vector<Point3> places;
  for (const Coordinates& each : *typed) places.push_back(InWorld(line, key, each, frame));
  return places;
}

void ReadBody(ScriptLine& line, Body& body, std::vector<std::string>& profiles,
              const Frame& frame) {
  const std::optional<double> radius = line.Number("radius");
  std::optional<std::vector<Point>> corners = line.Positions("body");
  if (radius && corners) line.Fail(R"(give either "radius" or "body")");
  if (radius) body = Disc{*radius};
  if (corners) body = Turned(Convex{*std::move(corners)}, frame);
  profiles = line.Texts("profiles").value_or(profiles);
}

void AddBody(JsonLine& json, const Body& body, const std::vector<std::string>& profiles,
             const Frame& frame) {
  const auto* disc = std::get_if<Disc>(&body);
  disc != nullptr ? json.Add("radius", disc->radius)
                  : json.Add("body", std::get<Convex>(Turned(body, frame)).corners);
  json.Add("profiles", profiles);
}

void ReadWalker(ScriptLine& line, const Body& body, Walker& walker,
                const std::optional<WalkerOptions>& usual) {
  const WalkerOptions given{line.Number("height"), line.Number("step"), line.Number("slope"),
                            line.Number("cell")};
  const WalkerOptions present{walker.height, walker.step, walker.slope, walker.cell};
  walker = given.Over(usual.value_or(present)).For(body);
}

void AddWalker(JsonLine& json, const Walker& walker, const Frame& frame) {
  if (!frame.up) return;
  json.Add("height", walker.height).Add("step", walker.step);
  json.Add("slope", walker.slope).Add("cell", walker.cell);
}

void ReadManner(ScriptLine& line, PathRequest& request, const Frame& frame,
                const std::optional<WalkerOptions>& usual) {
  ReadBody(line, request.body, request.profiles, frame);
  request.range = line.Number("range").value_or(request.range);
  request.margin = line.Number("margin").value_or(request.margin);
  request.refine = line.Bool("refine").value_or(request.refine);
  ReadWalker(line, request.body, request.walker, usual);
}

void AddManner(JsonLine& json, const PathRequest& request, const Frame& frame) {
  AddBody(json, request.body, request.profiles, frame);
  json.Add("range", request.range).Add("margin", request.margin).Add("refine", request.refine);
  AddWalker(json, request.walker, frame);
}

void ReadSpec(ScriptLine& line, AgentSpec& spec, const Frame& frame,
              const std::optional<WalkerOptions>& usual) {
  if (const std::optional<Point3> at = ReadPlace(line, "at", frame)) {
    spec.at = {at->x, at->y};
    spec.height = at->z;
  }
  ReadBody(line, spec.body, spec.profiles, frame);
  ReadWalker(line, spec.body, spec.walker, usual);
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

void AddSpec(JsonLine& json, const AgentSpec& spec, const Frame& frame) {
  json.Add("at", FromWorld(spec.at, spec.height, frame));
  AddBody(json, spec.body, spec.profiles, frame);
  AddWalker(json, spec.walker, frame);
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

CostGrid ReadCostGrid(ScriptLine& line, const Frame& frame) {
  for (const char* key : {"min", "max", "width", "height", "tags"}) line.Require(key);
  CostGrid grid;
  grid.area.min = ReadPoint(line, "min", frame).value_or(Point{});
  grid.area.max = ReadPoint(line, "max", frame).value_or(Point{});
  grid.width = line.Int("width").value_or(0);
  grid.height = line.Int("height").value_or(0);
  grid.tags = line.Texts("tags").value_or(grid.tags);
  grid.multipliers = ReadMultipliers(line);
  if (frame.up == Up::kY) std::swap(grid.area.min.y, grid.area.max.y);
  return grid;
}

void AddCostGrid(JsonLine& json, CostGrid grid, const Frame& frame) {
  if (frame.up == Up::kY) std::swap(grid.area.min.y, grid.area.max.y);
  json.Add("min", FromWorld(grid.area.min, frame));
  json.Add("max", FromWorld(grid.area.max, frame));
  json.Add("width", grid.width).Add("height", grid.height).Add("tags", grid.tags);
  if (!grid.multipliers.empty()) json.Add("multipliers", grid.multipliers);
}

}  // namespace tusk::tools
