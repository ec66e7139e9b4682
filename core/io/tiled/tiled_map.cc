#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "core/io/maps/features.h"
#include "core/io/maps/names.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/io/tiled/layers.h"
#include "core/io/tiled/model.h"
#include "core/io/tiled/rectangle_merger.h"
#include "core/io/tiled/tile_data.h"
#include "core/world/grid_features.h"

namespace tusk::internal::io {
namespace tiled {
namespace {

class MapReader {
 public:
  MapReader(const Node& root, const std::filesystem::path& folder, const MapOptions& options)
      : root_(root),
        folder_(folder),
        infinite_(root.Bool("infinite").value_or(false)),
        layout_(Layout::Read(root, "tilewidth", "tileheight")),
        fixed_(options.fixed_tiles || layout_.staggered()),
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
    map_.bounds = layout_.BoundsOf(extent);
    if (infinite_) {
      map_.bounds =
          Union(map_.bounds, Grown(ExtentOf(map_), std::max(layout_.cell.x, layout_.cell.y)));
      const Box box = layout_.BoundsOf(cells);
      for (const Layer& layer : layers_) {
        const Point by = layout_.to_map(layer.offset);
        if (layer.of_tiles && !layer.left_out())
          map_.bounds = Union(map_.bounds, {box.min + by, box.max + by});
      }
    } else if (layout_.staggered()) {  // Or else paths would slip round walls by its ragged edge.
      quota_.AddVertices(4 * static_cast<std::uint64_t>(extent.max.x + extent.max.y));
      map_.floor = {
          layout_.Outline(static_cast<int>(extent.max.x), static_cast<int>(extent.max.y))};
    }
    for (Feature& feature : merged_.features) map_.features.push_back({std::move(feature)});
    map_.sources = loader_.sources();
    WriteNotes();
    return std::move(map_);
  }

 private:
  double Side(std::string_view name, std::int64_t least) const {
    return static_cast<double>(root_.Whole(name, least, kMaxCells));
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
    const auto legend = [tilesets = tilesets_, traits = layer.traits, layout = layout_](
                            std::uint32_t gid) { return CellOf(gid, *tilesets, traits, layout); };
    Grid band{.cell_size = layout_.cell, .origin = layout_.to_map(layer.offset)};
    const auto place = [&](const std::function<void(Feature)>& take) {
      return layout_.staggered() ? layout_.PlaceCells(band, take) : ForEachFeature(band, take);
    };
    // A dry run counts what the layer will put into the world, and keeps none of it.
    band.legend = [&](std::uint32_t gid) {
      if (gid == 0) return Cell();
      quota_.AddLabels(LabelBytesOf(*LookUp(*tilesets_, gid).info, LabelBytes(layer.traits.tags)));
      Cell cell = legend(gid);
      tiles_block_ |= cell.fill == Cell::Fill::kObstacle || !cell.features.empty();
      return cell;
    };
    std::size_t used = 0;
    ForEachBand(*layer.node, infinite_, band, [&] {
      CheckLimit(decoded_ += band.values.size(), kMaxCells, "cells in chunks");
      used += place([&](const Feature& made) { quota_.Add(made); });
    });

    band.legend = legend;
    if (!fixed_) {
      map_.layers.push_back({layer.name, ReadGrid(*layer.node, band, cells)});
    } else if (used > 0) {
      ForEachBand(*layer.node, infinite_, band, [&] {
        RectangleMerger rows{&Point::y};
        place([&](Feature made) { rows.Add(std::move(made)); });
        for (Feature& feature : rows.features) merged_.Add(std::move(feature));
      });
    }
    return used == 0 ? "" : Counted(used, "tile");
  }

  // The whole layer, placed as `band` is.
  Grid ReadGrid(const Node& layer, Grid band, const Box& cells) const {
    Grid grid = band;
    grid.first_x = static_cast<int>(cells.min.x);
    grid.first_y = static_cast<int>(cells.min.y);
    grid.width = static_cast<int>(cells.max.x - cells.min.x);
    grid.height = static_cast<int>(cells.max.y - cells.min.y);
    grid.values.assign(static_cast<std::size_t>(grid.width) * grid.height, 0);
    ForEachBand(layer, infinite_, band, [&] {
      for (std::ptrdiff_t y = 0; y < band.height; ++y) {
        const std::ptrdiff_t row = band.first_y + y - grid.first_y;
        std::copy_n(band.values.begin() + y * band.width, band.width,
                    grid.values.begin() + row * grid.width + (band.first_x - grid.first_x));
      }
    });
    return grid;
  }

  std::string AddObjects(const Layer& layer) {
    const std::vector<const Node*> nodes = layer.node->Items("objects", "object");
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
    std::vector<Feature> features = FeaturesOfObject(object, layer, layout_, guessed, ignored_);
    for (Feature& feature : features) {
      quota_.Add(feature);
      map_.features.push_back({std::move(feature), object.id, object.name});
    }
    return !features.empty();
  }

  void WriteNotes() {
    if (!taken_.empty()) map_.notes.push_back("took " + Joined(taken_));
    if (!unused_.empty()) map_.notes.push_back("took nothing from " + Joined(unused_));
    ignored_.AppendTo(map_.notes);
    if (layout_.kind == Layout::kIsometric) {
      map_.notes.push_back("isometric: points are as Tiled gives them for objects, with cells of " +
                           std::to_string(static_cast<int>(layout_.cell.x)) + " along both axes");
    }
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
  Layout layout_;
  bool fixed_;
  Loader loader_;
  std::shared_ptr<const Tilesets> tilesets_;
  std::vector<Layer> layers_;

  Map map_{.y_down = true};
  bool tiles_block_ = false;
  bool guessing_ = false;
  std::size_t decoded_ = 0;
  Quota quota_;
  RectangleMerger merged_{&Point::x};  // The tiles, if they are fixed.
  PropertyNotes ignored_;
  std::vector<std::string> taken_;
  std::vector<std::string> unused_;
};

}  // namespace
}  // namespace tiled

Map ReadTiled(const Node& root, const std::filesystem::path& folder, const MapOptions& options) {
  if (const std::string kind = tiled::KindOf(root); !kind.empty() && !SameWord(kind, "map")) {
    Refuse("not a Tiled map: the file holds a " + Quoted(kind));
  }
  return tiled::MapReader(root, folder, options).Read();
}

}  // namespace tusk::internal::io
