#include "tools/common/map_arguments.h"

#include <cmath>
#include <utility>

#include "tools/common/numbers.h"

namespace tusk::tools {

void MapArguments::AddTo(Command& command) {
  command.Required("MAP", &path_, "A .wkt, .map, .geojson, .tmx or .tmj file");
  command.Option("--coords KIND", &coords_, "auto (the default), planar or degrees");
  command.Option("--layer NAME", &options_.layers,
                 "Tiled: a solid layer or group, by name or class; repeatable");
  command.Option("--area-layer NAME", &options_.area_layers, "Tiled: a layer of tagged areas");
  command.Option("--skip-layer NAME", &options_.skipped_layers, "Tiled: a layer to leave out");
  command.Option("--solid-property NAME", &options_.solid_property,
                 "Tiled: the property that makes a tile, object or layer solid");
}

Result<OpenedMap> MapArguments::Open() const {
  MapOptions options = options_;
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
  Result<MapWorld> built = BuildWorld(*map);
  if (!built) return Error{path_ + ": " + built.error().message};
  return OpenedMap{std::move(*map), std::move(*built)};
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

}  // namespace tusk::tools
