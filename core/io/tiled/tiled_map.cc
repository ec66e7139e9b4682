#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "core/io/maps/features.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/io/tiled/layers.h"
#include "core/io/tiled/model.h"
#include "core/io/tiled/tile_data.h"
#include "core/world/grid_features.h"

namespace tusk::internal::io {
namespace tiled {
namespace {

void CheckKind(const Node& root) {
  const std::string kind = KindOf(root);
  if (!kind.empty() && !SameWord(kind, "map")) {
    Refuse("not a Tiled map: the file holds a " + Quoted(kind));
  }
  const std::string orientation = root.Text("orientation");
  if (!orientation.empty() && !SameWord(orientation, "orthogonal")) {
    Refuse("the orientation " + Quoted(orientation) + " is not supported, only orthogonal");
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
      cells = Union(cells, Within(layer.place(), [&] { return CellsOf(*layer.node, infinite_); }));
    }
    if (!infinite_ || cells == kEmptyBox) {
      cells = Union(cells, {{}, {Side("width", 0), Side("height", 0)}});
    }
    const Point size = cells.max - cells.min;
    if (layers * size.x * size.y > kMaxCells) {
      Refuse("the tile layers span more than the limit of " + Counted(kMaxCells, "cell"));
    }
    return cells;
  }

  // `add` returns what it took for the notes, such as "3 tiles", or "" for nothing.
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
              .first_y = static_cast<int>(cells.min.y)};
    grid.values.resize(static_cast<std::size_t>(grid.width) * grid.height);
    DecodeCells(*layer.node, infinite_, grid, decoded_);
    const auto legend = [tilesets = tilesets_, traits = layer.traits, size = cell_size_](
                            std::uint32_t gid) { return CellOf(gid, *tilesets, traits, size); };
    // A dry run counts what the layer will put into the world, and keeps none of it.
    grid.legend = [&](std::uint32_t gid) {
      if (gid == 0) return Cell();
      quota_.AddLabels(LabelBytesOf(*LookUp(*tilesets_, gid).info, LabelBytes(layer.traits.tags)));
      Cell cell = legend(gid);
      tiles_block_ |= cell.fill == Cell::Fill::kObstacle || !cell.features.empty();
      return cell;
    };
    const std::size_t used = ForEachFeature(grid, [&](const Feature& made) { quota_.Add(made); });
    grid.legend = legend;
    map_.layers.push_back({layer.name, std::move(grid)});
    return used == 0 ? "" : Counted(used, "tile");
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
}  // namespace tiled

Map ReadTiled(const Node& root, const std::filesystem::path& folder, const MapOptions& options) {
  tiled::CheckKind(root);
  return tiled::MapReader(root, folder, options).Read();
}

}  // namespace tusk::internal::io
