#include "tools/common/map_arguments.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/utf8.h"
#include "core/io/text/words.h"
#include "tools/common/numbers.h"
#include "tools/common/tag_notes.h"
#include "tools/scenes/crowds.h"
#include "tools/scenes/tile_features.h"

namespace tusk::tools {
namespace {

Result<SavedMap> GroundOfScene(const std::string& path) {
  std::string names;
  for (const auto& [name, scene] : scenes::CrowdScenes(1)) {
    if (path == "crowd:" + name) return SavedMap{scene.map};
    names += (names.empty() ? "" : ", ") + name;
  }
  return Error{"there is no scene " + path + "; the crowd scenes are " + names};
}

Result<> TakeStoredConfig(const Setup& setup, Settings& settings) {
  if (!setup.config) return {};
  settings.stored = setup.config;
  Result<Config> config = ReadConfig(settings);
  if (!config) return config.error();
  // The saved route and agents name these, even where --config replaces the rest.
  config->profiles.insert(setup.config->profiles.begin(), setup.config->profiles.end());
  settings.config = *std::move(config);
  return {};
}

bool IsLevel(const std::string& path) {
  const std::string name = internal::io::Lowered(path);
  return name.ends_with(".obj") || name.ends_with(".gltf") || name.ends_with(".glb");
}

// Whether any triangle is flat enough to stand on.
bool HasFloor(const Mesh& mesh, double slope) {
  constexpr double kRadiansPerDegree = 0.017453292519943295;
  const double steepest = std::tan(slope * kRadiansPerDegree) * (1 + 1e-6);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto side = [&](std::size_t corner) {
      const Point3& from = mesh.vertices[mesh.indices[i]];
      const Point3& to = mesh.vertices[mesh.indices[i + corner]];
      return Point3{to.x - from.x, to.y - from.y, to.z - from.z};
    };
    const Point3 a = side(1), b = side(2);
    const double up = std::abs(a.x * b.y - a.y * b.x);
    if (up > 0 && std::hypot(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z) <= up * steepest)
      return true;
  }
  return false;
}

}  // namespace

Result<OpenedMap> BuildSavedMap(SavedMap saved, Settings settings) {
  Map& map = saved.map;
  Setup& setup = saved.setup;
  if (const Result<> taken = TakeStoredConfig(setup, settings); !taken) return taken.error();
  if (const Result<> merged = scenes::MergeTilesIntoFeatures(map); !merged) return merged.error();
  const std::size_t count = map.features.size();
  map.features.insert(map.features.end(), setup.switched_off.begin(), setup.switched_off.end());
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  const Frame frame = FrameOf(map);
  map.features.resize(count);
  for (std::size_t i = count; i < built->ids.size(); ++i) {
    built->world.SetEnabled(built->ids[i], false);
  }
  for (const auto& [id, grid] : setup.cost_grids) {
    Error why;
    built->by_id[id] = {built->world.AddCostGrid(grid, &why)};
    if (!built->by_id[id].front()) return Error{"the cost grid \"" + id + "\": " + why.message};
  }
  return OpenedMap{std::move(map), *std::move(built), std::move(settings), std::move(setup), {},
                   frame};
}

Result<OpenedMap> BuildLevel(SavedMap saved, Settings settings) {
  LevelFile& file = *saved.setup.level;
  const Up up = file.options.up;
  // Not those of a stored config: its rules for what was drawn may share a name with a material.
  for (const std::string& tag : TagsToRead(settings.config)) {
    if (std::ranges::count(file.options.tags, tag) == 0) file.options.tags.push_back(tag);
  }
  Result<Level> level = ReadLevel(file.path, file.options);
  if (!level) return level.error();
  for (const std::string& note : level->notes) Note("note: " + note);
  level->sources.push_back(file.path);
  std::error_code ignored;
  file.path = std::filesystem::absolute(file.path, ignored);

  const auto [min, max] = level->bounds;
  const double room = std::max(max.x - min.x, max.y - min.y);
  saved.map.bounds = {{min.x - room, min.y - room}, {max.x + room, max.y + room}};
  saved.map.has_ground = false;
  const auto fault = [name = internal::ToUtf8(level->sources.back())](const Error& why) {
    return Error{name + ": " + why.message};
  };
  Result<OpenedMap> opened = BuildSavedMap(std::move(saved), std::move(settings));
  if (!opened) return fault(opened.error());
  MapWorld& built = opened->built;
  for (const Mesh& mesh : level->meshes) {
    Error why;
    const ObstacleId id = AddMesh(built.world, mesh, &why);
    if (!id) return fault(why);
    built.by_id["level"].push_back(id);
    for (const std::string& tag : mesh.tags) built.by_name[tag].push_back(id);
  }
  opened->map.bounds = level->bounds;
  opened->map.notes = std::move(level->notes);
  opened->map.sources = std::move(level->sources);
  opened->frame = {std::nullopt, up};
  opened->meshes = std::move(level->meshes);
  return opened;
}

std::vector<std::string> TagsToRead(const Config& config) {
  std::set<std::string> tags = TagsOfProfiles(config, AllProfiles(config));
  tags.insert(config.tags.restricted.begin(), config.tags.restricted.end());
  return {tags.begin(), tags.end()};
}

void MapArguments::AddTo(Command& command) {
  command.Required(
      "MAP", &path_,
      "WKT, a Moving AI grid, GeoJSON, Tiled, LDtk, a PNG or PGM mask, a ROS map's YAML, "
      "or a 3D level in OBJ, glTF or GLB");
  command.Option("--coords KIND", &coords_, "auto (the default), planar or degrees");
  command.Option("--layer NAME", &options_.layers,
                 "Tiled, LDtk: a solid layer or group, by name or class; repeatable");
  command.Option("--area-layer NAME", &options_.area_layers,
                 "Tiled, LDtk: a layer of tagged areas");
  command.Option("--skip-layer NAME", &options_.skipped_layers,
                 "Tiled, LDtk: a layer to leave out");
  command.Option(
      "--solid-property NAME", &options_.solid_property,
      "Tiled: the property that makes a tile, object or layer solid; LDtk: the solid values");
  command.Option("--where KEY[=VALUE]", &options_.where,
                 "GeoJSON: take only features with this property; repeatable");
  command.Option("--level NAME", &options_.levels, "LDtk: a level or world to take; repeatable");
  command.Option("--up AXIS", &up_, "3D levels: y (the default) or z");
  command.Option("--height H", &walker_.height, "Floors: the headroom needed; default 2");
  command.Option("--step S", &walker_.step, "Floors: the highest step; default a quarter of H");
  command.Option("--slope DEGREES", &walker_.slope, "Floors: the steepest; default 45");
  command.Option("--cell C", &walker_.cell,
                 "Floors: found in cells of this size; default R/2, from H/32 to H/8");
}

Result<OpenedMap> MapArguments::OpenLevel(const Settings& settings) const {
  if (coords_ == "degrees" || !options_.layers.empty() || !options_.area_layers.empty() ||
      !options_.skipped_layers.empty() || !options_.solid_property.empty() ||
      !options_.where.empty() || !options_.levels.empty()) {
    return Error{
        path_ +
        ": a 3D level is read whole and is not in degrees, so it takes none of "
        "--coords, --layer, --area-layer, --skip-layer, --solid-property, --where and --level"};
  }
  const Up up = internal::io::SameWord(up_.value_or("y"), "y") ? Up::kY : Up::kZ;
  Result<OpenedMap> opened = BuildLevel(
      {.map = {}, .setup = {.level = LevelFile{internal::PathFromUtf8(path_), {up}}}}, settings);
  if (!opened) return opened;
  const double slope = walker_.For(Disc{}).slope;
  const auto has_floor = [&](const Mesh& mesh) { return HasFloor(mesh, slope); };
  if (slope >= 0 && slope < 90 && std::ranges::none_of(opened->meshes, has_floor)) {
    return Error{path_ + ": there is no floor: with " + (up == Up::kY ? "y" : "z") +
                 " up, every face is steeper than " + Exact(slope) +
                 " degrees; see --up and --slope"};
  }
  return opened;
}

Result<OpenedMap> MapArguments::OpenMap(const Settings& settings) const {
  MapOptions options = options_;
  options.fixed_tiles = true;
  if (coords_ != "auto") options.coords = coords_ == "planar" ? Coords::kPlanar : Coords::kDegrees;
  Result<SavedMap> saved =
      path_.starts_with("crowd:") ? GroundOfScene(path_) : ReadSavedMap(path_, options);
  if (!saved) return saved.error();
  if (up_ && internal::io::SameWord(*up_, "y") && !saved->setup.level)
    return Error{path_ + ": --up y is for 3D levels; on a map, heights are z"};
  if (up_ && saved->setup.level &&
      internal::io::SameWord(*up_, "y") != (saved->setup.level->options.up == Up::kY))
    return Error{path_ + ": its level was saved with the other axis up; leave out --up"};
  for (const std::string& note : saved->map.notes) Note("note: " + note);
  const auto build = saved->setup.level ? BuildLevel : BuildSavedMap;
  Result<OpenedMap> opened = build(*std::move(saved), settings);
  if (!opened) return Error{path_ + ": " + opened.error().message};
  return opened;
}

Result<OpenedMap> MapArguments::Open(
    const Settings& settings, const std::optional<std::vector<std::string>>& profiles) const {
  if (coords_ != "auto" && coords_ != "planar" && coords_ != "degrees")
    return Error{"--coords needs auto, planar or degrees, not \"" + coords_ + '"'};
  if (up_ && !internal::io::IsListed({"y", "z"}, *up_))
    return Error{"--up needs y or z, not \"" + *up_ + '"'};
  Result<OpenedMap> opened = IsLevel(path_) ? OpenLevel(settings) : OpenMap(settings);
  if (!opened) return opened;
  const std::optional<PathRequest>& saved = opened->setup.request;
  opened->walker = saved ? walker_.Over(WalkerOptions::Of(saved->walker, saved->body)) : walker_;

  const Config& config = opened->settings.config;
  const std::vector<std::string> in_force = profiles.value_or(AllProfiles(config));
  if (!in_force.empty() || !config.tags.restricted.empty()) {
    std::set<std::string> tags = TagsOnMap(opened->map, opened->setup);
    for (const Mesh& mesh : opened->meshes) tags.insert(mesh.tags.begin(), mesh.tags.end());
    NoteTags(tags, config, in_force);
  }
  opened->files = opened->map.sources;
  opened->files.emplace_back(internal::PathFromUtf8(path_));
  return opened;
}

}  // namespace tusk::tools
