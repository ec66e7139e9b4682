// Reads a map, builds its world, and routes across it.
#include <algorithm>
#include <string>
#include <utility>

#include "core/geometry/feature_points.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/map.h"

namespace tusk::fuzz {
namespace {

// A few bytes can claim millions of cells. That is within the limits, and only slow.
bool IsLarge(const Map& map) {
  std::size_t cells = 0;
  for (const MapLayer& layer : map.layers) cells += layer.grid.values.size();
  std::size_t corners = 0;
  for (const MapFeature& part : map.features)
    internal::ForEachPoint(part.feature, [&](Point) { ++corners; });
  for (const Polygon& polygon : map.floor) corners += polygon.outline.size() + polygon.holes.size();
  for (const MapFloor& part : map.floor_layers)
    internal::ForEachPoint(part.layer.floor, [&](Point) { ++corners; });
  return cells + corners > 4096;
}

void RouteAcross(World world) {
  const Service service(std::move(world), BriefConfig());
  const auto [min, max] = service.bounds();
  const Point tenth{(max.x - min.x) / 10, (max.y - min.y) / 10};
  const PathRequest request{
      .from = {min.x + tenth.x, min.y + tenth.y},
      .to = {max.x - tenth.x, max.y - tenth.y},
      .body = Disc{tenth.x / 8},
      .profiles = {"dry"},
      .snap = tenth.x,
      .walker = {.height = std::max(tenth.x, tenth.y), .step = std::max(tenth.x, tenth.y) / 4}};
  Result<BodyView> view = service.ViewFor(request.body, request.profiles, request.walker);
  CheckPath(service.FindNow(request), view);
}

void TryMap(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options) {
  const Result<Map> map = ParseMap(bytes, path, options);
  if (!map) return Expect(map.error().message.starts_with(path.string()), "errors name the file");
  if (IsLarge(*map)) return;
  Result<MapWorld> built = BuildWorld(*map);
  if (!built) return Expect(!built.error().message.empty(), "a refusal has a reason");
  Expect(built->ids.size() == map->features.size(), "each feature has an id");
  for (auto& [name, layer] : built->layers) layer.Set(built->world, 1, 1, layer.Get(0, 0) + 1);
  RouteAcross(std::move(built->world));
}

// The input's length chooses the options, so that a seed is a plain map.
MapOptions WithCoords(std::string_view input) {
  return {.coords = input.size() % 8 == 7 ? Coords::kDegrees : Coords::kAuto};
}

// The fuzzer is to read no files but its own.
bool LeavesItsFolder(std::string_view input) {
  for (std::size_t i = 1; i + 1 < input.size(); ++i) {
    const bool opens = input[i - 1] == '"' || input[i - 1] == '\'';
    if (opens && (input[i] == '/' || input[i] == '\\') && input[i + 1] != '>') return true;
  }
  return input.find("..") != std::string_view::npos;
}

// Writes the files that follow the map, and returns the path that the map would have beside them.
std::filesystem::path WriteNamedFiles(std::string_view input, const char* name) {
  std::vector<std::string_view> files = Split(input, '\f');
  files.resize(4);
  std::filesystem::path path;
  for (std::size_t i = 1; i < files.size(); ++i)
    path = WriteScratchFile(std::to_string(i), files[i]);
  return path.replace_filename(name);
}

}  // namespace

void Floors(std::string_view input) { TryMap(input, "floor.wkt", WithCoords(input)); }

void GeoJson(std::string_view input) {
  if (input.find("source") != std::string_view::npos) return;  // Tiled's, and it names files.
  MapOptions options = WithCoords(input);
  if (input.size() % 8 == 6) options.where = {"name", "role=area"};
  TryMap(input, "map.geojson", options);
  const Result<std::vector<MapFeature>> parts = ParseFeature(input, Projection{{10, 50}});
  Expect(parts ? !parts->empty() : !parts.error().message.empty(), "a feature has parts");
  const Result<std::vector<MapFloor>> layers = ParseLayer(input);
  Expect(layers || !layers.error().message.empty(), "a refusal has a reason");
}

void Tiled(std::string_view input) {
  if (LeavesItsFolder(input)) return;
  MapOptions options;
  if (input.size() % 8 == 6) options = {.layers = {"Walls"}, .solid_property = "kind=rock"};
  if (input.size() % 8 == 7) options = {.area_layers = {"Walls"}, .skipped_layers = {"Things"}};
  options.fixed_tiles = input.size() % 2 == 1;
  TryMap(input.substr(0, input.find('\f')), WriteNamedFiles(input, "map.tmx"), options);
}

void Ldtk(std::string_view input) {
  if (LeavesItsFolder(input)) return;
  MapOptions options;
  if (input.size() % 8 == 6) options = {.solid_property = "2", .levels = {"Cellar"}};
  if (input.size() % 8 == 7) options = {.area_layers = {"Walls"}};
  TryMap(input.substr(0, input.find('\f')), WriteNamedFiles(input, "map.ldtk"), options);
}

void Masks(std::string_view input) {
  if (input.starts_with('P') || input.starts_with('\x89')) TryMap(input, "mask.png", {});
}

void Ros(std::string_view input) {
  const std::string_view yaml = input.substr(0, input.find('\f'));
  if (yaml.find_first_of("/\\") != std::string_view::npos) return;  // It might name another folder.
  const std::string_view picture = input.substr(std::min(yaml.size() + 1, input.size()));
  TryMap(yaml, WriteScratchFile("1", picture).replace_filename("map.yaml"), {});
}

}  // namespace tusk::fuzz
