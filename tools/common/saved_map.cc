#include "tools/common/saved_map.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>
#include <variant>

#include "core/base/utf8.h"
#include "tools/common/geojson_writer.h"
#include "tools/common/line_fields.h"
#include "tools/common/map_arguments.h"
#include "tools/scenes/outline.h"
#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

constexpr int kSavedMapVersion = 1;
// GeoJSON has no floor, so it is saved as the holes of one obstacle with this id.
constexpr char kOutsideId[] = "tusk:outside";

void TurnFloorIntoObstacle(Map& map) {
  if (map.floor.empty()) return;
  const auto& [min, max] = map.bounds;
  const double rim = std::max(max.x - min.x, max.y - min.y) / 100;
  Polygon outside = scenes::PolygonOf({{min.x - rim, min.y - rim}, {max.x + rim, max.y + rim}});
  for (const Polygon& polygon : std::exchange(map.floor, {})) {
    outside.holes.push_back(polygon.outline);
    outside.holes.insert(outside.holes.end(), polygon.holes.begin(), polygon.holes.end());
  }
  map.features.push_back({Obstacle{std::move(outside)}, kOutsideId});
}

void TurnObstacleIntoFloor(Map& map) {
  const auto outside = std::ranges::find(map.features, kOutsideId, &MapFeature::id);
  auto* obstacle = outside == map.features.end() ? nullptr : get_if<Obstacle>(&outside->feature);
  auto* polygon = obstacle == nullptr ? nullptr : get_if<Polygon>(&obstacle->shape);
  if (polygon == nullptr || polygon->holes.empty()) return;
  map.floor = {{polygon->holes.front(), {polygon->holes.begin() + 1, polygon->holes.end()}}};
  map.features.erase(outside);
}

// The member "tusk" as JSON, or nothing. A file that cannot be read is left for ReadMap to explain,
// and so is a pipe, which can be read only once.
std::string MemberOf(const std::string& path) {
  using Json = nlohmann::json;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(internal::PathFromUtf8(path), ignored)) return "";
  const Result<std::string> text = ReadTextFile(internal::PathFromUtf8(path));
  if (!text || text->find("\"tusk\"") == std::string::npos) return "";
  const auto keep = [](int depth, Json::parse_event_t event, const Json& parsed) {
    return depth == 1 && event == Json::parse_event_t::key ? parsed == "tusk" : depth < 32;
  };
  const Json root = Json::parse(*text, keep, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  return root.contains("tusk") && root["tusk"].is_object() ? root["tusk"].dump() : "";
}

void ReadRoute(ScriptLine& member, const std::optional<Projection>& projection, Setup& setup) {
  std::optional<ScriptLine> route = member.Line("route");
  if (!route) return;
  PathRequest& request = setup.request.emplace();
  if (const std::optional<Point3> from = ReadPlace(*route, "from", projection)) {
    setup.from = {from->x, from->y};
    request.from_height = from->z;
  }
  if (const std::optional<Point3> to = ReadPlace(*route, "to", projection)) {
    setup.to = {to->x, to->y};
    request.to_height = to->z;
  }
  ReadManner(*route, request, projection, WalkerOptions{});
  member.Adopt("route", route->Check());
}

// One that has gone from its place is looked for beside the map, since they may be sent together.
std::optional<LevelFile> ReadLevelFile(ScriptLine& member, const std::string& map_path) {
  std::optional<ScriptLine> line = member.Line("level");
  if (!line) return std::nullopt;
  line->Require("file");
  const std::filesystem::path folder = internal::PathFromUtf8(map_path).parent_path();
  const std::string file = line->Text("file").value_or("");
  const std::string up = line->Text("up").value_or("y");
  if (up != "y" && up != "z") line->Fail(R"("up" must be "y" or "z")");
  LevelFile level{folder / internal::PathFromUtf8(file), {up == "y" ? Up::kY : Up::kZ}};
  level.options.tags = line->Texts("tags").value_or(level.options.tags);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(level.path, ignored)) {
    level.path = folder / internal::PathFromUtf8(file.substr(file.find_last_of("/\\") + 1));
  }
  if (!std::filesystem::is_regular_file(level.path, ignored)) {
    line->Fail(file + " is not there, nor beside this map");
  }
  member.Adopt("level", line->Check());
  return level;
}

Result<Setup> ReadSetup(ScriptLine& member, const std::optional<Projection>& projection) {
  Setup setup{.viewer = member.Object("viewer").value_or("")};
  if (const std::optional<std::string> toml = member.Text("config")) {
    const Result<Config> config = ParseConfig(*toml);
    if (!config) return config.error();
    setup.config = *config;
  }
  ReadRoute(member, projection, setup);
  for (ScriptLine& line : member.Lines("cost_grids").value_or(std::vector<ScriptLine>())) {
    line.Require("id");
    const std::string id = line.Text("id").value_or("");
    setup.cost_grids[id] = ReadCostGrid(line, projection);
    member.Adopt("cost_grids", line.Check());
  }
  if (const std::optional<std::vector<ScriptLine>> lines = member.Lines("switched_off")) {
    for (const ScriptLine& line : *lines) {
      const Result<std::vector<MapFeature>> parts = ParseFeature(line.str(), projection);
      if (!parts) return Error{"\"switched_off\": " + parts.error().message};
      setup.switched_off.insert(setup.switched_off.end(), parts->begin(), parts->end());
    }
  }
  if (const Result<> read = member.Check(); !read) return read.error();
  return setup;
}

std::vector<std::string> SettingLines(const Config& config) {
  std::vector<std::string> lines;
  std::istringstream toml(ToToml(config));
  for (std::string line; std::getline(toml, line);) {
    if (!line.empty() && line[0] != '#') lines.push_back(line);
  }
  return lines;
}

}  // namespace

Result<SavedMap> ReadSavedMap(const std::string& path, MapOptions options) {
  const auto fault = [&](const Error& why) { return Error{path + ": \"tusk\": " + why.message}; };
  const std::string json = MemberOf(path);
  Result<ScriptLine> member = ScriptLine::Parse(json.empty() ? "{}" : json);
  if (!member) return fault(member.error());
  if (member->Int("version").value_or(0) > kSavedMapVersion) {
    return fault({"a later release of tusk saved this map"});
  }
  const std::optional<bool> degrees = member->Bool("degrees");
  if (degrees && options.coords == Coords::kAuto) {
    options.coords = *degrees ? Coords::kDegrees : Coords::kPlanar;
  }
  Result<Map> map = ReadMap(internal::PathFromUtf8(path), options);
  if (!map) return map.error();
  if (json.empty()) return SavedMap{*std::move(map)};

  TurnObstacleIntoFloor(*map);
  map->y_down = member->Bool("y_down").value_or(false);
  const std::optional<Box> metres = member->Corners("metres");
  if (map->projection && metres) map->bounds = *metres;
  std::optional<LevelFile> level = ReadLevelFile(*member, path);
  Result<Setup> setup = ReadSetup(*member, map->projection);
  if (!setup) return fault(setup.error());
  setup->level = std::move(level);
  return SavedMap{*std::move(map), *std::move(setup)};
}

void WriteSavedMap(SavedMap saved, std::ostream& out) {
  Map& map = saved.map;
  Setup& setup = saved.setup;
  const std::optional<Projection>& projection = map.projection;
  JsonLine member;
  member.Add("version", kSavedMapVersion).Add("degrees", projection.has_value());
  member.Add("y_down", map.y_down);
  // A box in degrees is no box in metres, so the bounds would grow with each save.
  if (projection) member.Add("metres", std::vector{map.bounds.min, map.bounds.max});
  if (setup.level) {
    const auto& [up, tags] = setup.level->options;
    JsonLine level;
    level.Add("file", internal::ToUtf8(setup.level->path));
    member.Add("level", level.Add("up", up == Up::kY ? "y" : "z").Add("tags", tags));
  }
  if (setup.config) member.Add("config", ToShortToml(*setup.config));
  if (setup.request) {
    JsonLine route;
    const Frame frame = FrameOf(map);
    const PathRequest& request = *setup.request;
    if (setup.from) route.Add("from", FromWorld(*setup.from, request.from_height, frame));
    if (setup.to) route.Add("to", FromWorld(*setup.to, request.to_height, frame));
    AddManner(route, request, frame);
    member.Add("route", route);
  }
  std::vector<JsonLine> off;
  off.reserve(setup.switched_off.size());
  for (const MapFeature& part : setup.switched_off) off.push_back(ToGeoJson(part, projection));
  std::vector<JsonLine> grids;
  for (const auto& [id, grid] : setup.cost_grids) {
    AddCostGrid(grids.emplace_back().Add("id", id), grid, projection);
  }
  member.Add("switched_off", off).Add("cost_grids", grids);
  if (!setup.viewer.empty()) member.AddRaw("viewer", setup.viewer);
  TurnFloorIntoObstacle(map);
  WriteGeoJson(map, out, member.str());
}

std::string ToShortToml(const Config& config) {
  // Both lists begin with the same keys in the same order. Profiles follow.
  const std::vector<std::string> usual = SettingLines({});
  const std::vector<std::string> lines = SettingLines(config);
  std::string toml;
  std::string section;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= usual.size()) {
      toml += lines[i] + "\n";
    } else if (lines[i][0] == '[') {
      section = lines[i] + "\n";
    } else if (lines[i] != usual[i]) {
      toml += std::exchange(section, "") + lines[i].substr(0, lines[i].rfind("  # ")) + "\n";
    }
  }
  return toml;
}

}  // namespace tusk::tools
