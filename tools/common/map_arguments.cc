#include "tools/common/map_arguments.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/common/numbers.h"
#include "tools/common/tag_notes.h"

namespace tusk::tools {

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

Result<OpenedMap> MapArguments::Open(const Config& config, const std::vector<std::string>& profiles,
                                     bool keep_layers) const {
  MapOptions options = options_;
  options.fixed_tiles = !keep_layers;
  if (coords_ == "planar") {
    options.coords = Coords::kPlanar;
  } else if (coords_ == "degrees") {
    options.coords = Coords::kDegrees;
  } else if (coords_ != "auto") {
    return Error{"--coords needs auto, planar or degrees, not \"" + coords_ + '"'};
  }
  Result<Map> map = ReadMap(path_, options);
  if (!map) return map.error();
  for (const std::string& note : map->notes) Note("note: " + note);
  if (!profiles.empty() || !config.tags.restricted.empty())
    NoteTags(TagsOnMap(*map), config, profiles);
  Result<MapWorld> built = BuildWorld(*map);
  if (!built) return Error{path_ + ": " + built.error().message};
  std::vector<std::filesystem::path> files = map->sources;
  files.emplace_back(path_);
  return OpenedMap{std::move(*map), std::move(*built), std::move(files)};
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
