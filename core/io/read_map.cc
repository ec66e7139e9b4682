#include <cstdint>
#include <string>
#include <utility>

#include "core/base/utf8.h"
#include "core/io/bad_input.h"
#include "core/io/degrees.h"
#include "core/io/extent.h"
#include "core/io/geojson.h"
#include "core/io/moving_ai.h"
#include "core/io/tiled/tiled_map.h"
#include "core/io/tree.h"
#include "core/io/wkt.h"
#include "core/io/words.h"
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
  if (start.empty()) Refuse("", "the file is empty");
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
  Refuse("",
         "not a map: expected WKT (.wkt), a Moving AI grid (.map), GeoJSON (.geojson) or a "
         "Tiled map (.tmx, .tmj)");
}

Map ReadFloor(std::string_view text, Coords coords) {
  Map map{.floor = ReadWkt(text)};
  map.bounds = coords == Coords::kDegrees ? ExtentInDegrees(map, {}) : ExtentOf(map);
  if (coords == Coords::kDegrees) ProjectToMetres(map);
  return map;
}

Map ReadText(std::string_view text, const std::filesystem::path& path, const MapOptions& options) {
  const Syntax syntax = Recognise(text, path);
  Node root;
  GeoFeatures features;
  const Stream stream{"features", [&](const Node& item) { ReadNextFeature(item, features); }};
  if (syntax == Syntax::kJson) root = ParseJson(text, stream);
  if (syntax == Syntax::kXml) root = ParseXml(text);
  const bool is_tiled = syntax == Syntax::kXml || root.Find("tilewidth") != nullptr ||
                        (root.Find("layers") != nullptr && root.Find("features") == nullptr);
  if (options.coords == Coords::kDegrees && (is_tiled || syntax == Syntax::kMovingAi)) {
    Refuse("", "only GeoJSON and WKT can be in degrees");
  }
  if (is_tiled) return tiled::ReadTiledMap(root, path.parent_path(), options);
  if (!options.layers.empty() || !options.area_layers.empty() || !options.skipped_layers.empty() ||
      !options.solid_property.empty()) {
    Refuse("", "only a Tiled map has layers and tile properties to choose from");
  }
  if (syntax == Syntax::kWkt) return ReadFloor(text, options.coords);
  if (syntax == Syntax::kMovingAi) return ReadMovingAi(text);
  return ReadGeoJson(root, std::move(features), options.coords);
}

Result<Map> ReadDecoded(const Result<std::string>& text, const std::filesystem::path& path,
                        const MapOptions& options) {
  if (!text) return text.error();
  return ToResult(
      [&] { return Within(ToUtf8(path), [&] { return ReadText(*text, path, options); }); });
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
  return internal::io::ToResult([&] {
    std::vector<MapFeature> parts = internal::io::ReadGeoJsonFeature(internal::io::ParseJson(json));
    if (projection) internal::io::ProjectToMetres(parts, *projection);
    return parts;
  });
}

}  // namespace tusk
