#include "core/io/tiled/tiled_map.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "core/io/bad_input.h"
#include "core/io/extent.h"
#include "core/io/map_limits.h"
#include "core/io/tiled/cell_count.h"
#include "core/io/tiled/layers.h"
#include "core/io/tiled/loader.h"
#include "core/io/tiled/names.h"
#include "core/io/tiled/shapes.h"
#include "core/io/tiled/tile_data.h"
#include "core/io/words.h"

namespace tusk::internal::io::tiled {
namespace {

void CheckKind(const Node& root) {
  const std::string kind = root.key.empty() ? root.Text("type") : root.key;
  if (!kind.empty() && !SameWord(kind, "map")) {
    Refuse("", "not a Tiled map: the file holds a " + Quoted(kind));
  }
  const std::string orientation = root.Text("orientation");
  if (!orientation.empty() && !SameWord(orientation, "orthogonal")) {
    Refuse("", "the orientation " + Quoted(orientation) + " is not supported, only orthogonal");
  }
}

void Paste(const std::vector<std::uint32_t>& gids, const Chunk& chunk, Grid& grid) {
  for (std::ptrdiff_t y = 0; y < chunk.height && chunk.width > 0; ++y) {
    const std::ptrdiff_t row = chunk.y + y - grid.first_y;
    std::copy_n(gids.begin() + y * chunk.width, chunk.width,
                grid.values.begin() + row * grid.width + (chunk.x - grid.first_x));
  }
}

class MapReader {
 public:
  MapReader(const Node& root, const std::filesystem::path& folder, const MapOptions& options)
      : root_(root),
        folder_(folder),
        infinite_(root.Bool("infinite").value_or(false)),
        cell_size_{Side("tilewidth", 1), Side("tileheight", 1)},
        loader_(options.solid_property),
        tilesets_(std::make_shared<Tilesets>(loader_.ReadTilesets(root, folder))),
        layers_(ChooseLayers(root, options)) {}

  Map Read() && {
    const Box cells = CellsInUse();
    ReadLayers(true, [&](const Layer& layer) { return AddTiles(layer, cells); });
    // With no better clue, a map's plain shapes are most likely its obstacles.
    guessing_ =
        !tiles_block_ && std::none_of(layers_.begin(), layers_.end(), [](const Layer& layer) {
          return !layer.skipped && layer.traits.solid.value_or(false);
        });
    ReadLayers(false, [&](const Layer& layer) { return AddObjects(layer); });

    const Box extent = infinite_ ? cells : Box{{}, {Side("width", 1), Side("height", 1)}};
    map_.bounds = {{extent.min.x * cell_size_.x, extent.min.y * cell_size_.y},
                   {extent.max.x * cell_size_.x, extent.max.y * cell_size_.y}};
    if (infinite_) {
      map_.bounds = Union(map_.bounds, Grown(ExtentOf(map_), std::max(cell_size_.x, cell_size_.y)));
      for (const MapLayer& layer : map_.layers)
        map_.bounds = Union(map_.bounds, layer.grid.bounds());
    }
    WriteNotes();
    return std::move(map_);
  }

 private:
  double Side(std::string_view name, std::int64_t least) const {
    return static_cast<double>(Whole(root_, name, least, kMaxCells));
  }

  // Every layer gets a grid this large, so that a game can set any cell of any layer.
  Box CellsInUse() const {
    Box cells = kEmptyBox;
    double layers = 0;
    for (const Layer& layer : layers_) {
      if (!layer.of_tiles) continue;
      layers += layer.left_out() ? 0 : 1;
      for (const Chunk& chunk :
           Within(layer.place(), [&] { return ChunksOf(*layer.node, infinite_); })) {
        const Point corner{1.0 * chunk.x, 1.0 * chunk.y};
        cells = Union(cells, {corner, corner + Point{1.0 * chunk.width, 1.0 * chunk.height}});
      }
    }
    if (!infinite_ || cells == kEmptyBox) {
      cells = Union(cells, {{}, {Side("width", 0), Side("height", 0)}});
    }
    const Point size = cells.max - cells.min;
    if (layers * size.x * size.y > kMaxCells) {
      Refuse("", "the tile layers span more than the limit of " + Counted(kMaxCells, "cell"));
    }
    return cells;
  }

  // `add` returns what it took, in words, or nothing.
  template <class Add>
  void ReadLayers(bool of_tiles, const Add& add) {
    for (const Layer& layer : layers_) {
      if (layer.of_tiles != of_tiles) continue;
      const std::string took =
          layer.left_out() ? "" : Within(layer.place(), [&] { return add(layer); });
      if (took.empty()) {
        unused_.push_back(Quoted(layer.name));
      } else {
        taken_.push_back(Quoted(layer.name) + " (" + took + ")");
      }
    }
  }

  std::string AddTiles(const Layer& layer, const Box& cells) {
    Grid grid{.width = static_cast<int>(cells.max.x - cells.min.x),
              .height = static_cast<int>(cells.max.y - cells.min.y),
              .cell_size = cell_size_,
              .origin = layer.offset,
              .first_x = static_cast<int>(cells.min.x),
              .first_y = static_cast<int>(cells.min.y),
              .legend = [tilesets = tilesets_, traits = layer.traits, size = cell_size_](
                            std::uint32_t gid) { return CellOf(gid, *tilesets, traits, size); }};
    grid.values.resize(static_cast<std::size_t>(grid.width) * grid.height);
    const Encoding encoding = EncodingOf(*layer.node);
    for (const Chunk& chunk : ChunksOf(*layer.node, infinite_)) {
      decoded_ += static_cast<std::size_t>(chunk.width) * chunk.height;
      if (decoded_ > kMaxCells) Refuse("", "chunks hold more than " + Counted(kMaxCells, "cell"));
      Paste(Decode(chunk, encoding), chunk, grid);
    }
    const CellCount count = CountCells(grid, *tilesets_, layer.traits, quota_);
    tiles_block_ |= count.blocks;
    map_.layers.push_back({layer.name, std::move(grid)});
    return count.used == 0 ? "" : Counted(count.used, "tile");
  }

  std::string AddObjects(const Layer& layer) {
    const std::vector<const Node*> nodes = Items(*layer.node, "objects", "object");
    std::size_t count = 0;
    for (const Node* node : nodes) {
      count += Within(PlaceOfObject(*node), [&] { return AddObject(*node, layer); }) ? 1 : 0;
    }
    if (count == 0) return "";
    return (count < nodes.size() ? std::to_string(count) + " of " : "") +
           Counted(nodes.size(), "object");
  }

  bool AddObject(const Node& node, const Layer& layer) {
    const Object object = loader_.ReadObject(node, *tilesets_, folder_);
    const std::uint64_t labels = LabelBytesOf(object) + LabelBytes(layer.traits.tags);
    quota_.AddLabels(object.tile ? LabelBytesOf(*object.tile->info, labels) : labels);
    const bool guessed = guessing_ && !object.tile && !layer.logic &&
                         !SoundsLikeLogic(object.class_name) && !SoundsLikeLogic(object.name);
    std::vector<Feature> features = FeaturesOfObject(object, layer.traits, layer.offset,
                                                     guessed || SoundsSolid(object.class_name));
    for (Feature& feature : features) {
      quota_.Add(feature);
      map_.features.push_back({std::move(feature), object.id, object.name});
    }
    return !features.empty();
  }

  void WriteNotes() {
    if (!taken_.empty()) map_.notes.push_back("took " + Joined(taken_));
    if (!unused_.empty()) map_.notes.push_back("took nothing from " + Joined(unused_));
    if (guessing_) {
      map_.notes.push_back(
          std::string("no layer or tile is marked as solid") +
          (map_.features.empty() ? "" : ", so shapes that do not look like triggers were taken") +
          "; choose with --layer or --solid-property");
    }
  }

  const Node& root_;
  const std::filesystem::path& folder_;
  bool infinite_;
  Point cell_size_;
  Loader loader_;
  std::shared_ptr<const Tilesets> tilesets_;
  std::vector<Layer> layers_;

  Map map_{.y_down = true};
  bool tiles_block_ = false;
  bool guessing_ = false;
  std::size_t decoded_ = 0;
  Quota quota_;
  std::vector<std::string> taken_;
  std::vector<std::string> unused_;
};

}  // namespace

Map ReadTiledMap(const Node& root, const std::filesystem::path& folder, const MapOptions& options) {
  CheckKind(root);
  return MapReader(root, folder, options).Read();
}

}  // namespace tusk::internal::io::tiled
