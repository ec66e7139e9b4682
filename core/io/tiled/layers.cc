#include "core/io/tiled/layers.h"

#include <utility>

#include "core/geometry/vec.h"
#include "core/io/maps/names.h"
#include "core/io/maps/quota.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io::tiled {
namespace {

class Chooser {
 public:
  explicit Chooser(const MapOptions& options) : options_(options) {}

  std::vector<Layer> Run(const Node& map) && {
    AddChildren(map, {});
    for (const auto* wanted : {&options_.layers, &options_.area_layers, &options_.skipped_layers}) {
      CheckNames(*wanted, names_, "no layer has the name or class ");
    }
    return std::move(layers_);
  }

 private:
  void AddChildren(const Node& group, const Layer& outer) {
    if (group.Find("layers") != nullptr) {
      for (const Node* node : group.Items("layers", "layer")) Add(*node, outer);
    } else {
      for (const Node& node : group.children) Add(node, outer);
    }
  }

  void Add(const Node& node, const Layer& outer) {
    const std::string kind = Lowered(KindOf(node));
    const bool of_tiles = kind == "layer" || kind == "tilelayer";
    if (!of_tiles && kind != "objectgroup" && kind != "group") return;
    inherited_.AddLabels(LabelBytes(outer.traits.tags) + outer.name.size());
    Layer layer = outer;
    layer.node = &node;
    layer.name = node.Text("name");
    layer.of_tiles = of_tiles;
    Within(layer.place(), [&] { Read(node, layer); });
    if (kind == "group") {
      AddChildren(node, layer);
    } else {
      layers_.push_back(std::move(layer));
    }
  }

  void Read(const Node& node, Layer& layer) {
    const std::string class_name = node.Text("class");
    names_.insert(names_.end(), {layer.name, class_name});
    const auto listed = [&](const std::vector<std::string>& names) {
      return IsListed(names, layer.name) || IsListed(names, class_name);
    };
    const auto sounds = [&](auto like) { return like(layer.name) || like(class_name); };

    Traits own = ReadTraits(node, options_.solid_property).WithTag(class_name);
    if (!own.solid && options_.layers.empty() && sounds(SoundsSolid)) own.solid = true;
    if (!own.role && options_.area_layers.empty() && sounds(SoundsLikeAreas))
      own.role = Role::kArea;
    if (listed(options_.layers)) {
      own.solid = true;
      own.role = Role::kObstacle;
    }
    if (listed(options_.area_layers))
      own = Traits{.role = Role::kArea}.WithTag(layer.name).Over(own);
    layer.traits = own.Over(layer.traits);

    layer.offset = layer.offset + node.Pair("offsetx", "offsety");
    layer.skipped |= listed(options_.skipped_layers);
    layer.scrolls |= node.Pair("parallaxx", "parallaxy", {1, 1}) != Point{1, 1};
    layer.logic |= sounds(SoundsLikeLogic);
  }

  const MapOptions& options_;
  Quota inherited_;  // From groups.
  std::vector<Layer> layers_;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<Layer> ChooseLayers(const Node& map, const MapOptions& options) {
  return Chooser(options).Run(map);
}

}  // namespace tusk::internal::io::tiled
