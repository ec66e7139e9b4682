#include <cstddef>
#include <map>
#include <new>
#include <string>
#include <utility>

#include "core/base/utf8.h"
#include "core/io/bad_input.h"
#include "tusk/map.h"

namespace tusk {
namespace {

std::string Describe(const MapFeature& part, std::size_t index) {
  if (!part.id.empty()) return "id " + internal::io::Quoted(part.id);
  if (!part.name.empty()) return internal::io::Quoted(part.name);
  return "shape " + std::to_string(index + 1);
}

Result<> AddFeatures(const Map& map, MapWorld& built) {
  built.ids.reserve(map.features.size());
  for (const MapFeature& part : map.features) {
    Error why;
    const ObstacleId id = built.world.Add(part.feature, &why);
    if (!id) return Error{Describe(part, built.ids.size()) + ": " + why.message};
    built.ids.push_back(id);
    if (!part.id.empty()) built.by_id[part.id].push_back(id);
    if (!part.name.empty()) built.by_name[part.name].push_back(id);
  }
  return {};
}

Result<> AddLayers(const Map& map, MapWorld& built) {
  std::map<std::string, int> uses;
  for (const MapLayer& layer : map.layers) {
    Result<PlacedGrid> placed = PlacedGrid::Place(built.world, layer.grid);
    if (!placed)
      return Error{"layer " + internal::io::Quoted(layer.name) + ": " + placed.error().message};
    std::string name = layer.name;
    while (built.layers.contains(name))
      name = layer.name + " " + std::to_string(++uses[layer.name] + 1);
    built.layers.emplace(std::move(name), std::move(*placed));
  }
  return {};
}

}  // namespace

Result<MapWorld> BuildWorld(const Map& map) try {
  Result<World> world = map.floor.empty() ? World::InBounds(map.bounds) : World::OnFloor(map.floor);
  if (!world) return world.error();
  MapWorld built{.world = std::move(*world)};
  if (const Result<> added = AddFeatures(map, built); !added) return added.error();
  if (const Result<> added = AddLayers(map, built); !added) return added.error();
  return built;
} catch (const std::bad_alloc&) {
  return Error{"there is not enough memory to build the world"};
}

Result<MapWorld> LoadWorld(const std::filesystem::path& path, const MapOptions& options) {
  const Result<Map> map = ReadMap(path, options);
  if (!map) return map.error();
  Result<MapWorld> built = BuildWorld(*map);
  if (!built) return Error{internal::ToUtf8(path) + ": " + built.error().message};
  return built;
}

}  // namespace tusk
