#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

using std::string_view_literals::operator""sv;

struct ForeignKind {
  std::string_view sign;
  std::string_view name;
  std::string_view advice;
  std::size_t offset = 0;  // Of the sign.
};

constexpr std::string_view kToPng = "save it as a PNG, with dark walls on a light floor";
constexpr std::string_view kToGeoJson = "convert it to GeoJSON, as with ogr2ogr";
constexpr std::string_view kFromOsm =
    "convert it to GeoJSON, as with osmium export, and choose the obstacles with --where building";
constexpr std::string_view kFromEngine =
    "export its collision shapes as GeoJSON or a PNG mask, or add them through the API";
constexpr std::string_view kToGltf = "export it as glTF or OBJ";
constexpr std::string_view kOpenMap = "open one of its maps instead";

constexpr std::array kByBytes = std::to_array<ForeignKind>({
    {"\xFF\xD8\xFF", "a JPEG picture", kToPng},
    {"GIF8", "a GIF picture", kToPng},
    {"BM", "a BMP picture", kToPng},
    {"WEBP", "a WebP picture", kToPng, 8},
    {"II*\0"sv, "a TIFF picture", kToPng},
    {"MM\0*"sv, "a TIFF picture", kToPng},
    {"8BPS", "a Photoshop picture", kToPng},
    {"P1", "a PBM picture", kToPng},
    {"P4", "a PBM picture", kToPng},
    {"%PDF", "a PDF document", kToPng},
    {"\0\0\x27\x0A"sv, "a shapefile", kToGeoJson},
    {"SQLite format", "a GeoPackage or other SQLite file", kToGeoJson},
    {"OSMHeader", "OpenStreetMap PBF", kFromOsm, 6},
    {"[gd_scene", "a Godot scene", kFromEngine},
    {"[gd_resource", "a Godot resource", kFromEngine},
    {"RSRC", "a Godot scene or resource", kFromEngine},
    {"%TAG !u!", "a Unity scene", kFromEngine, 10},
    {"Kaydara FBX", "an FBX scene", kToGltf},
    {"; FBX ", "an FBX scene", kToGltf},
    {"BLENDER", "a Blender file", kToGltf},
    {"PXR-USDC", "a USD scene", kToGltf},
    {"#usda", "a USD scene", kToGltf},
    {"ply\n", "a PLY mesh", kToGltf},
    {"solid ", "an STL mesh", kToGltf},
});

// By the root element of XML, or the "type" of JSON.
constexpr std::array kByRoot = std::to_array<ForeignKind>({
    {"svg", "an SVG drawing", kToPng},
    {"osm", "OpenStreetMap XML", kFromOsm},
    {"kml", "KML", kToGeoJson},
    {"gpx", "GPX", kToGeoJson},
    {"topology", "TopoJSON (its type is \"Topology\")", kToGeoJson},
    {"COLLADA", "a COLLADA scene", kToGltf},
    {"world", "a Tiled world", kOpenMap},
});

[[noreturn]] void RefuseKind(const ForeignKind& kind) {
  Refuse("this is " + std::string(kind.name) + ", which is not read; " + std::string(kind.advice));
}

}  // namespace

void RefuseForeignBytes(std::string_view bytes) {
  for (const ForeignKind& kind : kByBytes) {
    if (bytes.substr(std::min(kind.offset, bytes.size())).starts_with(kind.sign)) RefuseKind(kind);
  }
}

void RefuseForeignTree(const Node& root) {
  const Node* type = root.Find("type");
  std::string_view name = root.key;
  if (name.empty() && type != nullptr) name = type->text;
  name.remove_prefix(name.find(':') + 1);  // An XML namespace.
  for (const ForeignKind& kind : kByRoot) {
    if (SameWord(name, kind.sign)) RefuseKind(kind);
  }
  if (type != nullptr || !root.key.empty()) return;
  if (root.Find("elements") != nullptr) RefuseKind({"", "OpenStreetMap JSON", kFromOsm});
  if (root.Find("asset") != nullptr && root.Find("accessors") != nullptr) Refuse(kLevelIsNoMap);
  if (root.Find("ogmoVersion") != nullptr) RefuseKind({"", "an Ogmo level", "import it into LDtk"});
}

}  // namespace tusk::internal::io
