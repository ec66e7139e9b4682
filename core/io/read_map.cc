// The functions of tusk/map.h.
#include <algorithm>
#include <cstdint>
#include <map>
#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/read_bytes.h"
#include "core/base/utf8.h"
#include "core/io/maps/picture.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/tree.h"
#include "core/io/text/words.h"
#include "tusk/map.h"
#include "tusk/text_file.h"

namespace tusk {
namespace internal::io {
namespace {

enum class Format : std::uint8_t { kWkt, kMovingAi, kGeoJson, kTiled, kRos, kLdtk, kMask };

// The content decides, since ".json" and ".map" say little. The extension only chooses which
// reader gets to explain a file that begins like none of them. All JSON counts as GeoJSON
// until it is parsed.
Format Recognise(std::string_view text, const std::filesystem::path& path) {
  const std::string start = Lowered(Trimmed(text).substr(0, 20));
  if (start.empty()) Refuse("the file is empty");
  const std::string extension = Lowered(ToUtf8(path.extension()));
  const bool is_yaml = extension == ".yaml" || extension == ".yml";
  if (start.starts_with('{') && is_yaml) return Format::kRos;
  if (start.starts_with('{')) return Format::kGeoJson;
  if (start.starts_with('<')) return Format::kTiled;
  for (const char* word :
       {"polygon", "multi", "geometrycollection", "srid", "point", "linestring"}) {
    if (start.starts_with(word)) return Format::kWkt;
  }
  if (Lowered(text.substr(0, 4096)).find("resolution:") != std::string::npos) return Format::kRos;
  for (const char* word : {"type", "height", "width"}) {
    if (start.starts_with(word)) return Format::kMovingAi;
  }
  if (is_yaml) return Format::kRos;
  if (extension == ".wkt") return Format::kWkt;
  if (extension == ".map") return Format::kMovingAi;
  if (extension == ".tmx") return Format::kTiled;
  if (extension == ".tmj" || extension.starts_with(".ldtk") || extension.ends_with("json"))
    return Format::kGeoJson;
  if (extension == ".obj") Refuse(kLevelIsNoMap);
  Refuse(
      "not a map: expected WKT, a Moving AI grid, GeoJSON, Tiled, LDtk, a PNG or PGM mask, or a "
      "ROS map");
}

bool IsLdtk(const Node& root) {
  return root.Find("levels") != nullptr || root.Find("worlds") != nullptr ||
         root.Find("layerInstances") != nullptr;
}

bool IsFromEditor(const Node& root) {
  const bool is_geojson = root.Find("features") != nullptr || root.Find("geometry") != nullptr ||
                          root.Find("coordinates") != nullptr || root.Find("geometries") != nullptr;
  return !is_geojson &&
         (root.Find("tilewidth") != nullptr || root.Find("layers") != nullptr || IsLdtk(root));
}

// Refuses the options that a format has no use for, since the user expects them to do something.
void CheckOptions(const MapOptions& options, Format format) {
  if (options.coords == Coords::kDegrees && format != Format::kGeoJson && format != Format::kWkt) {
    Refuse("only GeoJSON and WKT can be in degrees");
  }
  if (format != Format::kTiled && format != Format::kLdtk &&
      (!options.layers.empty() || !options.area_layers.empty() || !options.skipped_layers.empty() ||
       !options.solid_property.empty())) {
    Refuse("only a Tiled map has layers and tile properties to choose from, or an LDtk project");
  }
  if (format != Format::kGeoJson && !options.where.empty())
    Refuse("only GeoJSON has features to choose with --where");
  if (format != Format::kLdtk && !options.levels.empty())
    Refuse("only an LDtk project has levels to choose from");
}

Map ReadText(const std::string& text, const std::filesystem::path& path,
             const MapOptions& options) {
  RefuseForeignBytes(text);
  Format format = Recognise(text, path);
  Node root;
  std::optional<Map> map;
  if (format == Format::kTiled) RefuseForeignTree(root = ParseXml(text));
  if (format == Format::kGeoJson) map = ReadGeoJson(text, options, root, IsFromEditor);
  if (format == Format::kGeoJson && !map) format = IsLdtk(root) ? Format::kLdtk : Format::kTiled;
  CheckOptions(options, format);
  if (format == Format::kTiled) return ReadTiled(root, path.parent_path(), options);
  if (format == Format::kLdtk) return ReadLdtk(root, path.parent_path(), options);
  if (format == Format::kRos) return ReadRosMap(text, path.parent_path());
  if (format == Format::kWkt) return ReadWkt(text, options.coords);
  return map ? *std::move(map) : ReadMovingAi(text);
}

Result<Map> ReadAny(std::string bytes, const std::filesystem::path& path,
                    const MapOptions& options) {
  const std::string name = ToUtf8(path);
  return ToResult("", [&] {
    Within(name, [&] {
      if (bytes.starts_with("glTF")) Refuse(kLevelIsNoMap);
      IsPicture(bytes) ? CheckOptions(options, Format::kMask) : RefuseForeignBytes(bytes);
    });
    if (IsPicture(bytes)) return Within(name, [&] { return ReadMask(bytes); });
    const std::string text = OrRefuse(DecodeText(std::move(bytes), name));
    return Within(name, [&] { return ReadText(text, path, options); });
  });
}

// The map's grids are moved into the world unless it is const.
template <class AnyMap>
Result<MapWorld> Build(AnyMap& map) try {
  Result<World> world = !map.has_ground     ? World::WithNoGround(map.bounds)
                        : map.floor.empty() ? World::InBounds(map.bounds)
                                            : World::OnFloor(map.floor);
  if (!world) return world.error();
  MapWorld built{.world = std::move(*world)};
  Error why;
  const auto keep = [&](ObstacleId id, const auto& part, std::vector<ObstacleId>& ids,
                        const char* kind) {
    ids.push_back(id);
    if (!id) {
      const std::string label =
          part.name.empty() ? kind + std::to_string(ids.size()) : Quoted(part.name);
      why.message = (part.id.empty() ? label : "id " + Quoted(part.id)) + ": " + why.message;
    }
    if (!part.id.empty()) built.by_id[part.id].push_back(id);
    if (!part.name.empty()) built.by_name[part.name].push_back(id);
    return static_cast<bool>(id);
  };
  for (const MapFeature& part : map.features) {
    if (!keep(built.world.Add(part.feature, &why), part, built.ids, "shape ")) return why;
  }
  for (const MapFloor& part : map.floor_layers) {
    if (!keep(built.world.AddLayer(part.layer, &why), part, built.floor_layer_ids, "layer "))
      return why;
  }
  std::map<std::string, int> repeats;
  for (auto& layer : map.layers) {
    Result<PlacedGrid> placed = PlacedGrid::Place(built.world, std::move(layer.grid));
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

}  // namespace

std::filesystem::path Resolve(const std::filesystem::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::filesystem::path path = folder / PathFromUtf8(name);
  if (std::error_code none; std::filesystem::is_other(path, none))
    Refuse(ToUtf8(path), "not a plain file");
  return path;
}

}  // namespace internal::io

Result<Map> ReadMap(const std::filesystem::path& path, const MapOptions& options) {
  Result<std::string> bytes = internal::ReadBytes(path, kMaxTextBytes, internal::io::IsPicture);
  return bytes ? internal::io::ReadAny(*std::move(bytes), path, options) : bytes.error();
}

Result<Map> ParseMap(std::string_view bytes, const std::filesystem::path& path,
                     const MapOptions& options) {
  return internal::io::ReadAny(std::string(bytes), path, options);
}

Result<std::vector<MapFeature>> ParseFeature(std::string_view json,
                                             const std::optional<Projection>& projection) {
  namespace io = internal::io;
  return io::ToResult("", [&] {
    Map parts = io::ReadGeoJsonFeature(io::ParseJson(json), projection);
    if (!parts.floor_layers.empty()) io::Refuse("this is a layer, not an obstacle, area or link");
    return std::move(parts.features);
  });
}

Result<std::vector<MapFloor>> ParseLayer(std::string_view json,
                                         const std::optional<Projection>& projection) {
  namespace io = internal::io;
  return io::ToResult(
      "", [&] { return io::ReadGeoJsonFeature(io::ParseJson(json), projection).floor_layers; });
}

Result<MapWorld> BuildWorld(const Map& map) { return internal::io::Build(map); }

Result<MapWorld> LoadWorld(const std::filesystem::path& path, const MapOptions& options) {
  Result<Map> map = ReadMap(path, options);
  if (!map) return map.error();
  Result<MapWorld> built = internal::io::Build(*map);
  if (!built) return Error{internal::ToUtf8(path) + ": " + built.error().message};
  return built;
}

}  // namespace tusk
