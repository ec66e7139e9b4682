// Tiled's objects and tilesets, as far as they bear on shape. All lengths are pixels, y down.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/io/tiled/document.h"
#include "tusk/geometry.h"

namespace tusk::internal::io::tiled {

struct Tileset;
struct TileInfo;

// A global tile id, looked up.
struct TileRef {
  std::shared_ptr<const Tileset> tileset{};  // Never null.
  const TileInfo* info = nullptr;            // Never null. It lives as long as the tileset.
  bool flip_x = false;
  bool flip_y = false;
  bool swap_xy = false;  // Applied before the flips.
};

enum class Outline : std::uint8_t { kRectangle, kEllipse, kCapsule, kPolygon, kPolyline, kNone };

// With its template applied.
struct Object {
  std::string id{};
  std::string name{};
  std::string class_name{};
  Traits traits{};
  Point at{};
  Point size{};
  double rotation = 0;  // Degrees clockwise, about `at`.
  Outline outline = Outline::kRectangle;
  std::vector<Point> points{};  // Relative to `at`.
  std::optional<TileRef> tile{};
};

struct TileInfo {
  Point size{};  // Of its image.
  std::string class_name{};
  Traits traits{};
  std::vector<Object> shapes{};  // From the collision editor, relative to the image's top left.
};

struct Tileset {
  Point offset{};            // Moves each image when it is drawn.
  Point anchor{0, 1};        // Where a tile object has its position, as a share of its size.
  bool fit_to_cell = false;  // Layers stretch images to the map's cells.
  bool keep_aspect = false;  // A stretched image keeps its proportions, centred.
  TileInfo plain{};          // Stands for every tile that the file says nothing about.
  std::map<std::uint32_t, TileInfo> tiles{};
};

// By the global id of their first tile. There is always one at 0.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

TileRef LookUp(const Tilesets& tilesets, std::uint32_t gid);

// What a Quota is to count for the labels that are copied when one is used. Each shape of a tile
// gets the tile's tags, and the `outer` bytes of those of its object and layer.
std::uint64_t LabelBytesOf(const Object& object);
std::uint64_t LabelBytesOf(const TileInfo& tile, std::uint64_t outer);

// The top four bits of a global id are flags. The fourth turns hexagons, and means nothing here.
inline constexpr std::uint32_t kIdBits = 0x0FFFFFFF;

}  // namespace tusk::internal::io::tiled
