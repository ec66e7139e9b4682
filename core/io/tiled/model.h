// Tiled's objects and tilesets, as far as they bear on shape. All lengths are pixels, y down.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/io/maps/quota.h"
#include "core/io/tiled/document.h"
#include "core/io/tiled/layers.h"
#include "core/io/tiled/layout.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

struct Tileset;
struct TileInfo;

// A global tile id, looked up.
struct TileRef {
  std::shared_ptr<const Tileset> tileset{};  // Never null.
  const TileInfo* info = nullptr;            // Never null. It lives as long as the tileset.
  bool flip_x = false;
  bool flip_y = false;
  bool swap_xy = false;   // Applied before the flips. In a hexagonal layer it turns by 60 degrees,
  bool turn_120 = false;  // and this by 120, after the flips.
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
  Point offset{};                 // Moves each image when it is drawn.
  std::optional<Point> anchor{};  // Where a tile object has its position, as a share of its size.
  bool fit_to_cell = false;       // Layers stretch images to the map's cells.
  bool keep_aspect = false;       // A stretched image keeps its proportions, centred.
  Layout grid{};                  // If it is isometric, so are the coordinates of collision shapes.
  TileInfo plain{};               // Stands for every tile that the file says nothing about.
  std::map<std::uint32_t, TileInfo> tiles{};
};

// By the global id of their first tile. There is always one at 0.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

TileRef LookUp(const Tilesets& tilesets, std::uint32_t gid);

// The top four bits of a global id are flags: three flips, and a turn that only hexagons use.
inline constexpr std::uint32_t kIdBits = 0x0FFFFFFF;

// The bytes of tags and names that one use of an object or tile copies, for a Quota. Each shape of
// a tile gets the tile's tags, and `outer` more bytes from its object and layer.
std::uint64_t LabelBytesOf(const Object& object);
std::uint64_t LabelBytesOf(const TileInfo& tile, std::uint64_t outer);

// "object 12", for messages.
std::string PlaceOfObject(const Node& node);

// Reads objects and tilesets, following their references to other files, each of which it reads
// once. `folder` is that of the file which holds the node.
class Loader {
 public:
  using Path = std::filesystem::path;

  explicit Loader(std::string_view solid_property) : solid_property_(solid_property) {}

  // Those that a map or template lists.
  Tilesets ReadTilesets(const Node& owner, const Path& folder);
  Object ReadObject(const Node& node, const Tilesets& tilesets, const Path& folder);
  // The files read so far.
  const std::vector<Path>& sources() const { return sources_; }

 private:
  template <class T, class Read>
  const T& Load(std::map<Path, T>& cache, const Path& folder, const std::string& source,
                const std::string& kind, const Read& read);
  std::shared_ptr<const Tileset> ReadTileset(const Node& node, const Path& folder);
  TileInfo ReadTile(const Node& node, Point size, const Path& folder);
  const Object& LoadTemplate(const std::string& source, const Path& folder);

  std::string solid_property_;
  std::map<Path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<Path, Object> templates_;
  std::vector<Path> sources_;
  std::vector<Path> open_;  // The files being read, outermost first.
  Quota copied_;            // From templates.
};

// The features of an object, placed where Tiled draws it. A plain shape whose traits say nothing is
// an obstacle only if `by_default`.
std::vector<Feature> FeaturesOfObject(const Object& object, const Layer& layer,
                                      const Layout& layout, bool by_default, PropertyNotes& notes);
// What a global tile id puts into a cell. It never throws, so it can be a Grid's legend.
Cell CellOf(std::uint32_t gid, const Tilesets& tilesets, const Traits& layer, const Layout& layout);

}  // namespace tusk::internal::io::tiled
