#include "tools/common/map_arguments.h"

#include <algorithm>
#include <cmath>
#include <utility>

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

}  // namespace

Result<OpenedMap> BuildSavedMap(SavedMap saved, Settings settings) {
  auto& [map, setup] = saved;
  if (const Result<> taken = TakeStoredConfig(setup, settings); !taken) return taken.error();
  if (const Result<> merged = scenes::MergeTilesIntoFeatures(map); !merged) return merged.error();
  const std::size_t count = map.features.size();
  map.features.insert(map.features.end(), setup.switched_off.begin(), setup.switched_off.end());
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  map.features.resize(count);
  for (std::size_t i = count; i < built->ids.size(); ++i) {
    built->world.SetEnabled(built->ids[i], false);
  }
  for (const auto& [id, grid] : setup.cost_grids) {
    Error why;
    built->by_id[id] = {built->world.AddCostGrid(grid, &why)};
    if (!built->by_id[id].front()) return Error{"the cost grid \"" + id + "\": " + why.message};
  }
  return OpenedMap{std::move(map), *std::move(built), std::move(settings), std::move(setup)};
}

void MapArguments::AddTo(Command& command) {
  command.Required(
      "MAP", &path_,
      "WKT, a Moving AI grid, GeoJSON, Tiled, LDtk, a PNG or PGM mask, or a ROS map's YAML");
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
}

Result<OpenedMap> MapArguments::Open(
    const Settings& settings, const std::optional<std::vector<std::string>>& profiles) const {
  MapOptions options = options_;
  options.fixed_tiles = true;
  if (coords_ == "planar") {
    options.coords = Coords::kPlanar;
  } else if (coords_ == "degrees") {
    options.coords = Coords::kDegrees;
  } else if (coords_ != "auto") {
    return Error{"--coords needs auto, planar or degrees, not \"" + coords_ + '"'};
  }
  Result<SavedMap> saved =
      path_.starts_with("crowd:") ? GroundOfScene(path_) : ReadSavedMap(path_, options);
  if (!saved) return saved.error();
  for (const std::string& note : saved->map.notes) Note("note: " + note);
  Result<OpenedMap> opened = BuildSavedMap(*std::move(saved), settings);
  if (!opened) return Error{path_ + ": " + opened.error().message};

  const Config& config = opened->settings.config;
  const std::vector<std::string> in_force = profiles.value_or(AllProfiles(config));
  if (!in_force.empty() || !config.tags.restricted.empty()) {
    NoteTags(TagsOnMap(opened->map, opened->setup), config, in_force);
  }
  opened->files = opened->map.sources;
  opened->files.emplace_back(path_);
  return opened;
}

Result<Point> ToWorld(Point typed, const std::optional<Projection>& projection) {
  if (!projection) return typed;
  if (typed.x < -180 || typed.x > 360 || std::abs(typed.y) > 90) {
    return Error{"the map is in degrees, and " + Exact(typed.x) + "," + Exact(typed.y) +
                 " is not a longitude and a latitude"};
  }
  return projection->ToMetres(typed);
}

Point FromWorld(Point point, const std::optional<Projection>& projection) {
  if (!projection) return point;
  // A tenth of a micrometre: coarse enough that a point comes back as it was typed.
  constexpr double kSteps = 1e12;
  const Point degrees = projection->ToDegrees(point);
  return {std::round(degrees.x * kSteps) / kSteps, std::round(degrees.y * kSteps) / kSteps};
}

PathUpdate FromWorld(PathUpdate path, const std::optional<Projection>& projection) {
  if (!projection) return path;
  // Drawn straight in degrees, pieces that span this many stay within a centimetre of the leg.
  constexpr double kLongestPiece = 0.006;
  const std::vector<Point> metres = std::exchange(path.points, {});
  const auto links = std::exchange(path.links, {});
  for (std::size_t i = 0; i < metres.size(); ++i) {
    const Point from = path.points.emplace_back(FromWorld(metres[i], projection));
    if (std::ranges::count(links, i) > 0) {
      path.links.push_back(path.points.size() - 1);
    } else if (i + 1 < metres.size()) {
      const Point to = FromWorld(metres[i + 1], projection);
      const double span = std::abs(std::remainder(to.x - from.x, 360)) + std::abs(to.y - from.y);
      const double pieces = std::ceil(span / kLongestPiece);
      for (int k = 1; k < pieces; ++k) {
        path.points.push_back(FromWorld(Point{std::lerp(metres[i].x, metres[i + 1].x, k / pieces),
                                              std::lerp(metres[i].y, metres[i + 1].y, k / pieces)},
                                        projection));
      }
    }
  }
  if (path.closest) path.closest = FromWorld(*path.closest, projection);
  return path;
}

}  // namespace tusk::tools
