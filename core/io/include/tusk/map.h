// Map files. Reading one gives plain data, which can be drawn, changed or built into a world.
// Link with tusk::io. Any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/geometry.h"
#include "tusk/grid.h"
#include "tusk/result.h"
#include "tusk/world.h"

namespace tusk {

// Between degrees (x is longitude, y latitude, on WGS 84) and metres east and north of `origin`.
// Lengths are true to 0.01% within 90 km of it.
struct Projection {
  Point origin{};

  Point ToMetres(Point degrees) const;
  Point ToDegrees(Point metres) const;
};

struct MapFeature {
  Feature feature{};
  // As the file gives them, or empty. The parts of one object in the file share them.
  std::string id{};
  std::string name{};
};

// A floor that the map declares, such as a bridge or an upstairs.
struct MapFloor {
  Layer layer{};
  std::string id{};
  std::string name{};
};

// A tile layer. Its values are Tiled's global tile ids, flip bits included, or LDtk's IntGrid
// values.
struct MapLayer {
  std::string name{};
  Grid grid{};
};

struct Map {
  Box bounds{};
  std::vector<Polygon> floor{};  // If empty, all of `bounds` is floor.
  std::vector<MapFeature> features{};
  std::vector<MapLayer> layers{};
  // Set if the file is in degrees. All that is here is then in metres.
  std::optional<Projection> projection{};
  bool y_down = false;                           // Which way up to draw it.
  std::vector<std::string> notes{};              // What was taken, guessed or left out, for people.
  std::vector<std::filesystem::path> sources{};  // The other files that were read for it.
  std::vector<MapFloor> floor_layers{};
  bool has_ground = true;  // If not, `floor_layers` are the only floors.
};

enum class Coords : std::uint8_t { kAuto, kPlanar, kDegrees };

struct MapOptions {
  // kAuto recognises GeoJSON in degrees, and takes all else as planar.
  Coords coords = Coords::kAuto;

  // For Tiled and LDtk. Layers and groups are given by name or class.
  std::vector<std::string> layers{};       // Solid. Default: "Collision", "Walls" and their like.
  std::vector<std::string> area_layers{};  // Walkable and tagged. Default: "Areas".
  std::vector<std::string> skipped_layers{};  // Nothing in these counts.
  // "name" or "name=value": makes a tile, object or layer solid. Default: "solid" and its like.
  // For LDtk, the names or numbers of the solid IntGrid values, with commas between them.
  std::string solid_property{};

  // GeoJSON: "key" or "key=value". If any are given, only features with one of them are taken.
  std::vector<std::string> where{};
  // LDtk: levels or worlds, by name. Default: the first world's levels at depth 0.
  std::vector<std::string> levels{};
  // Tiled: merges tiles into `features`, and leaves `layers` empty. No cell can be changed then,
  // but memory follows the merged shapes and not the number of cells.
  bool fixed_tiles = false;
};

// Reads WKT, a Moving AI grid, GeoJSON, Tiled, LDtk, a PNG or PGM mask or a ROS map, whichever the
// file holds.
Result<Map> ReadMap(const std::filesystem::path& path, const MapOptions& options = {});
// The same from memory. `path` is for messages, and to find the files that the map names.
Result<Map> ParseMap(std::string_view bytes, const std::filesystem::path& path,
                     const MapOptions& options = {});
// One GeoJSON feature, in several parts if its geometry has them. Given a projection, it is read
// as degrees.
Result<std::vector<MapFeature>> ParseFeature(std::string_view json,
                                             const std::optional<Projection>& projection = {});
// The same for one whose role is "layer", which ParseFeature refuses. Any other gives no parts.
Result<std::vector<MapFloor>> ParseLayer(std::string_view json,
                                         const std::optional<Projection>& projection = {});

// A map's world, and the handles by which a game changes it. They stay valid when the world is
// moved into a Service.
struct MapWorld {
  World world;
  std::vector<ObstacleId> ids{};  // One for each of Map::features.
  std::map<std::string, std::vector<ObstacleId>> by_id{};
  std::map<std::string, std::vector<ObstacleId>> by_name{};
  // By name. A name that is taken gets " 2", " 3" and so on.
  std::map<std::string, PlacedGrid> layers{};
  std::vector<ObstacleId> floor_layer_ids{};  // One for each of Map::floor_layers.
};

Result<MapWorld> BuildWorld(const Map& map);
// ReadMap, then BuildWorld, for a game that needs no notes or projection.
Result<MapWorld> LoadWorld(const std::filesystem::path& path, const MapOptions& options = {});

}  // namespace tusk
