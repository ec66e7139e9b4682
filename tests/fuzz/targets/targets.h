// The fuzz targets. Each takes any bytes, and aborts if tusk breaks a promise. See docs/testing.md.
#pragma once

#include <array>
#include <string_view>

namespace tusk::fuzz {

// WKT and Moving AI grids.
void Floors(std::string_view input);
void GeoJson(std::string_view input);
// A map, then the files that it may name as "1", "2" and "3", with a form feed before each.
void Tiled(std::string_view input);
// A project, then its level files likewise.
void Ldtk(std::string_view input);
// A PNG or PGM.
void Masks(std::string_view input);
// The YAML of a ROS map, then a form feed and the picture that it may name as "1".
void Ros(std::string_view input);
void Obj(std::string_view input);
// glTF with its buffers inside, or GLB.
void Gltf(std::string_view input);
// A star file or, after a first byte of 1, changes to a packed catalog that keep its checksums.
void Stars(std::string_view input);
// Exits, then a form feed and rooms.
void Rooms(std::string_view input);
// Read as a config, as an option and as a query file.
void Settings(std::string_view input);
void Replay(std::string_view input);
void SavedGame(std::string_view input);
// The bytes choose calls and their arguments.
void ServiceCalls(std::string_view input);
void CCalls(std::string_view input);

struct Target {
  std::string_view name;  // Of its folder in seeds/, too.
  void (*run)(std::string_view input);
};

inline constexpr std::array<Target, 15> kTargets = {{
    {"floors", Floors},
    {"geojson", GeoJson},
    {"tiled", Tiled},
    {"ldtk", Ldtk},
    {"masks", Masks},
    {"ros", Ros},
    {"obj", Obj},
    {"gltf", Gltf},
    {"stars", Stars},
    {"rooms", Rooms},
    {"settings", Settings},
    {"replay", Replay},
    {"save", SavedGame},
    {"service", ServiceCalls},
    {"c_api", CCalls},
}};

}  // namespace tusk::fuzz
