// Projects and levels of the LDtk editor. The levels are the floor, and IntGrid layers stand on it.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/cell_outlines.h"
#include "core/geometry/vec.h"
#include "core/io/maps/features.h"
#include "core/io/maps/names.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/world/grid_features.h"
#include "tusk/text_file.h"

namespace tusk::internal::io {
namespace {

using ValueNames = std::map<std::uint32_t, std::string>;

struct LdtkLevel {
  const Node* node;
  std::string world;
  Box box;
};

std::string NameOf(const Node& node) { return node.Text("identifier"); }

// All levels of all worlds, each where its world puts it.
std::vector<LdtkLevel> ListLevels(const Node& root) {
  std::vector<LdtkLevel> levels;
  std::vector<const Node*> worlds = root.Items("worlds");
  worlds.push_back(&root);
  for (const Node* world : worlds) {
    const std::string layout = Lowered(world->Text("worldLayout"));
    Point next;
    const bool is_level = world->Find("pxWid") != nullptr;  // A .ldtkl file, opened by itself.
    for (const Node* level : is_level ? std::vector{world} : world->Items("levels")) {
      Point at = level->Pair("worldX", "worldY");
      // Linear layouts save no positions. Their levels follow one another.
      if (layout.starts_with("linear") || (is_level && at == Point{-1, -1})) at = next;
      const Point size = Within("level " + Quoted(NameOf(*level)), [&] {
        return Point{1.0 * level->Whole("pxWid", 1, INT32_MAX),
                     1.0 * level->Whole("pxHei", 1, INT32_MAX)};
      });
      next = next + (layout == "linearvertical" ? Point{0, size.y} : Point{size.x, 0});
      levels.push_back({level, NameOf(*world).substr(0, 256), {at, at + size}});
    }
  }
  if (levels.empty()) Refuse("the project has no levels");
  return levels;
}

// Worlds and depths lie on top of one another, so the default is the first world at depth 0.
void ChooseLevels(std::vector<LdtkLevel>& levels, const std::vector<std::string>& wanted,
                  Map& map) {
  std::vector<std::string> names;
  for (const LdtkLevel& level : levels)
    names.insert(names.end(), {NameOf(*level.node), level.world});
  CheckNames(wanted, names, "no level or world is called ");
  const std::size_t all = levels.size();
  if (!wanted.empty()) {
    std::erase_if(levels, [&](const LdtkLevel& level) {
      return !IsListed(wanted, NameOf(*level.node)) && !IsListed(wanted, level.world);
    });
  }
  const auto depth = [](const LdtkLevel& level) {
    return level.node->Number("worldDepth").value_or(0);
  };
  const LdtkLevel first =
      *std::ranges::min_element(levels, {}, [&](auto& level) { return std::abs(depth(level)); });
  std::erase_if(levels, [&](const LdtkLevel& level) {
    return (level.world != first.world || depth(level) != depth(first)) &&
           !IsListed(wanted, NameOf(*level.node));
  });
  CheckLimit(levels.size(), 2048, "levels");
  map.notes.push_back(levels.size() == all
                          ? "the floor is " + Counted(all, "level")
                          : "the floor is " + std::to_string(levels.size()) + " of " +
                                Counted(all, "level") +
                                ", since worlds and depths overlap; choose with --level");
}

class LdtkReader {
 public:
  LdtkReader(const Node& root, const MapOptions& options)
      : options_(options), solid_values_(SplitWords(options.solid_property)) {
    const Node* defs = root.Find("defs");
    for (const Node* layer : defs == nullptr ? std::vector<const Node*>() : defs->Items("layers")) {
      ValueNames names;
      for (const Node* value : layer->Items("intGridValues")) {
        // Before 0.8, values were numbered by their place in the list.
        names.emplace(value->Whole("value", 0, INT32_MAX, std::ssize(names) + 1), NameOf(*value));
      }
      value_names_[NameOf(*layer)] = std::make_shared<ValueNames>(std::move(names));
    }
  }

  void AddLevel(const Node& level, Point corner, Map& map) {
    for (const Node* node : level.Items("layerInstances")) {
      const std::string name = node->Text("__identifier");
      const bool is_grid = SameWord(node->Text("__type"), "IntGrid");
      (is_grid ? grid_names_ : unused_).insert(name);
      if (!is_grid || IsListed(options_.skipped_layers, name)) continue;
      quota_.AddLabels(NameOf(level).size() + name.size());
      Grid grid = Within("layer " + Quoted(name), [&] { return ReadGrid(*node, corner); });
      map.layers.push_back({NameOf(level) + "/" + name, std::move(grid)});
      kinds_.push_back(name);
    }
  }

  // Gives the layers their legends, which depend on whether anything in the project sounds solid.
  void Finish(Map& map) {
    std::vector<std::string> values;
    bool guessing = options_.layers.empty() && solid_values_.empty();
    for (const std::string& layer : grid_names_) {
      if (value_names_[layer] == nullptr) value_names_[layer] = std::make_shared<ValueNames>();
      bool solid = SoundsSolid(layer);
      for (const auto& [number, name] : *value_names_[layer]) {
        values.insert(values.end(), {name, std::to_string(number)});
        solid |= SoundsSolid(name);
      }
      guessing &= !solid || IsListed(options_.skipped_layers, layer);
    }
    for (const auto* wanted : {&options_.layers, &options_.area_layers, &options_.skipped_layers}) {
      CheckNames(*wanted, {grid_names_.begin(), grid_names_.end()}, "no IntGrid layer is called ");
    }
    if (!values.empty()) CheckNames(solid_values_, values, "no IntGrid value is called ");

    std::map<Cell::Fill, std::set<std::string>> taken;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      Grid& grid = map.layers[i].grid;
      const auto legend = LegendOf(kinds_[i], guessing);
      grid.legend = [&](std::uint32_t value) {  // For a dry run, which counts and lists.
        Cell cell = legend(value);
        quota_.AddLabels(LabelBytes(cell.tags));
        if (value != 0 && taken[cell.fill].size() < 40) {
          taken[cell.fill].insert(Quoted(
              cell.tags[0] + ": " + (cell.tags.size() > 1 ? cell.tags[1] : std::to_string(value))));
        }
        return cell;
      };
      ForEachFeature(grid, [&](const Feature& feature) { quota_.Add(feature); });
      grid.legend = legend;
    }
    for (const auto& [fill, names] : taken) {
      map.notes.push_back(
          (fill == Cell::Fill::kArea ? "took as walkable areas " : "took as obstacles ") +
          Joined({names.begin(), names.end()}));
    }
    if (!unused_.empty())
      map.notes.push_back("took nothing from " + Listed({unused_.begin(), unused_.end()}) +
                          ": only IntGrid layers are read");
    if (guessing)
      map.notes.emplace_back(
          "no layer or value sounds solid; choose with --layer or --solid-property");
  }

 private:
  Grid ReadGrid(const Node& layer, Point corner) {
    const auto side = static_cast<double>(layer.Whole("__gridSize", 1, INT32_MAX));
    Grid grid{.width = static_cast<int>(layer.Whole("__cWid", 0, kMaxCells)),
              .height = static_cast<int>(layer.Whole("__cHei", 0, kMaxCells)),
              .cell_size = {side, side},
              .origin = corner + layer.Pair("__pxTotalOffsetX", "__pxTotalOffsetY")};
    const std::int64_t count = std::int64_t{grid.width} * grid.height;
    CheckLimit(cells_ += count, kMaxCells, "cells");
    // Version 0.8 has both lists, and its first builds numbered the new one differently.
    const std::vector<const Node*> old_cells = layer.Items("intGrid");
    if (const Node* csv = layer.Find("intGridCsv"); csv != nullptr && old_cells.empty()) {
      for (const double value : csv->numbers) {
        if (value < 0 || value > INT32_MAX || value != std::floor(value)) break;
        grid.values.push_back(static_cast<std::uint32_t>(value));
      }
      if (std::ssize(grid.values) == count) return grid;
      Refuse("\"intGridCsv\" must be " + std::to_string(count) + " whole numbers, none negative");
    }
    grid.values.resize(count);
    for (const Node* cell : old_cells) {
      grid.values[cell->Whole("coordId", 0, count - 1)] = cell->Whole("v", -1, INT32_MAX - 1) + 1;
    }
    return grid;
  }

  // A cell's tags are the names of its layer and its value.
  std::function<Cell(std::uint32_t)> LegendOf(const std::string& layer, bool guessing) const {
    const bool chosen = IsListed(options_.layers, layer);
    const bool areas = options_.area_layers.empty() ? !chosen && SoundsLikeAreas(layer)
                                                    : IsListed(options_.area_layers, layer);
    const bool guess = options_.layers.empty() && solid_values_.empty();
    const bool solid = SoundsSolid(layer) || (guessing && !SoundsWalkable(layer));
    return [=, names = value_names_.at(layer), listed = solid_values_](std::uint32_t value) {
      if (value == 0) return Cell();
      const std::string name = names->contains(value) ? names->at(value) : "";
      const bool blocks = chosen || IsListed(listed, name) ||
                          IsListed(listed, std::to_string(value)) ||
                          (guess && (SoundsSolid(name) || (solid && !SoundsWalkable(name))));
      Cell cell{blocks && !areas ? Cell::Fill::kObstacle : Cell::Fill::kArea, {layer}};
      if (!name.empty()) cell.tags.push_back(name);
      return cell;
    };
  }

  const MapOptions& options_;
  std::vector<std::string> solid_values_;
  std::map<std::string, std::shared_ptr<const ValueNames>> value_names_;  // By layer.
  std::set<std::string> grid_names_;
  std::set<std::string> unused_;
  std::vector<std::string> kinds_;  // For each of Map::layers, its name without the level's.
  std::uint64_t cells_ = 0;
  Quota quota_;
};

}  // namespace

Map ReadLdtk(const Node& root, const std::filesystem::path& folder, const MapOptions& options) {
  Map map{.y_down = true};
  std::vector<LdtkLevel> levels = ListLevels(root);
  ChooseLevels(levels, options.levels, map);
  LdtkReader reader(root, options);
  std::vector<Box> boxes;
  for (const LdtkLevel& level : levels) {
    boxes.push_back(level.box);
    Within("level " + Quoted(NameOf(*level.node)), [&] {
      const std::string file = level.node->Text("externalRelPath");
      if (file.empty() || level.node->Find("layerInstances") != nullptr) {
        return reader.AddLevel(*level.node, level.box.min, map);
      }
      const std::string text =
          OrRefuse(ReadTextFile(map.sources.emplace_back(Resolve(folder, file))));
      Within(Quoted(file), [&] { reader.AddLevel(ParseJson(text), level.box.min, map); });
    });
  }
  reader.Finish(map);
  map.floor = UnionOfBoxes(boxes);
  map.bounds = ExtentOf(map);
  return map;
}

}  // namespace tusk::internal::io
