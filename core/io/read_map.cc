// The functions of tusk/map.h.
#include <cstdint>
#include <map>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "core/base/utf8.h"
#include "core/io/maps/degrees.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/tree.h"
#include "core/io/text/words.h"
#include "tusk/map.h"
#include "tusk/text_file.h"

namespace tusk {
namespace internal::io {
namespace {

enum class Syntax : std::uint8_t { kWkt, kMovingAi, kJson, kXml };

// The content decides, since ".json" and ".map" say little. The extension only chooses which
// reader gets to explain a file that begins like none of them.
Syntax Recognise(std::string_view text, const std::filesystem::path& path) {
  const std::string start = Lowered(Trimmed(text).substr(0, 20));
  if (start.empty()) Refuse("the file is empty");
  if (start.starts_with('{')) return Syntax::kJson;
  if (start.starts_with('<')) return Syntax::kXml;
  for (const char* word : {"polygon", "multipolygon", "geometrycollection", "srid"}) {
    if (start.starts_with(word)) return Syntax::kWkt;
  }
  for (const char* word : {"type", "height", "width"}) {
    if (start.starts_with(word)) return Syntax::kMovingAi;
  }
  const std::string extension = Lowered(ToUtf8(path.extension()));
  if (extension == ".wkt") return Syntax::kWkt;
  if (extension == ".map") return Syntax::kMovingAi;
  if (extension == ".tmx") return Syntax::kXml;
  if (extension == ".tmj" || extension.ends_with("json")) return Syntax::kJson;
  Refuse(
      "not a map: expected WKT (.wkt), a Moving AI grid (.map), GeoJSON (.geojson) or a "
      "Tiled map (.tmx, .tmj)");
}

bool IsTiledJson(const Node& root) {
  return root.Find("tilewidth") != nullptr ||
         (root.Find("layers") != nullptr && root.Find("features") == nullptr);
}

Map ReadText(std::string_view text, const std::filesystem::path& path, const MapOptions& options) {
  const Syntax syntax = Recognise(text, path);
  Node root = syntax == Syntax::kXml ? ParseXml(text) : Node();
  std::optional<Map> map;
  if (syntax == Syntax::kJson) map = ReadGeoJson(text, options.coords, root, IsTiledJson);
  if (syntax == Syntax::kWkt) map = ReadWkt(text, options.coords);
  if (!map && options.coords == Coords::kDegrees) Refuse("only GeoJSON and WKT can be in degrees");
  if (syntax == Syntax::kMovingAi) map = ReadMovingAi(text);
  if (!map) return ReadTiled(root, path.parent_path(), options);
  if (!options.layers.empty() || !options.area_layers.empty() || !options.skipped_layers.empty() ||
      !options.solid_property.empty()) {
    Refuse("only a Tiled map has layers and tile properties to choose from");
  }
  return *std::move(map);
}

Result<Map> ReadDecoded(const Result<std::string>& text, const std::filesystem::path& path,
                        const MapOptions& options) {
  if (!text) return text.error();
  return ToResult(ToUtf8(path), [&] { return ReadText(*text, path, options); });
}

}  // namespace
}  // namespace internal::io

Result<Map> ReadMap(const std::filesystem::path& path, const MapOptions& options) {
  return internal::io::ReadDecoded(ReadTextFile(path), path, options);
}

Result<Map> ParseMap(std::string_view bytes, const std::filesystem::path& path,
                     const MapOptions& options) {
  return internal::io::ReadDecoded(DecodeText(std::string(bytes), internal::ToUtf8(path)), path,
                                   options);
}

Result<std::vector<MapFeature>> ParseFeature(std::string_view json,
                                             const std::optional<Projection>& projection) {
  return internal::io::ToResult("", [&] {
    std::vector<MapFeature> parts = internal::io::ReadGeoJsonFeature(internal::io::ParseJson(json));
    if (projection) internal::io::ProjectToMetres(parts, *projection);
    return parts;
  });
}

Result<MapWorld> BuildWorld(const Map& map) try {
  using internal::io::Quoted;
  Result<World> world = map.floor.empty() ? World::InBounds(map.bounds) : World::OnFloor(map.floor);
  if (!world) return world.error();
  MapWorld built{.world = std::move(*world)};
  for (const MapFeature& part : map.features) {
    Error why;
    const ObstacleId id = built.ids.emplace_back(built.world.Add(part.feature, &why));
    if (!id) {
      const std::string label =
          part.name.empty() ? "shape " + std::to_string(built.ids.size()) : Quoted(part.name);
      return Error{(part.id.empty() ? label : "id " + Quoted(part.id)) + ": " + why.message};
    }
    if (!part.id.empty()) built.by_id[part.id].push_back(id);
    if (!part.name.empty()) built.by_name[part.name].push_back(id);
  }
  std::map<std::string, int> repeats;
  for (const MapLayer& layer : map.layers) {
    Result<PlacedGrid> placed = PlacedGrid::Place(built.world, layer.grid);
    if (!placed) return Error{"layer " + Quoted(layer.name) + ": " + placed.error().message};
    std::string name = layer.name;
    while (built.layers.contains(name))
      name = layer.name + " " + std::to_string(++repeats[layer.name] + 1);
    built.layers.emplace(std::move(name), std::move(*placed));
  }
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
