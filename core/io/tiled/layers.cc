#include "core/io/tiled/layers.h"

#include <set>
#include <utility>

#include "core/geometry/vec.h"
#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/tiled/names.h"
#include "core/io/words.h"

namespace tusk::internal::io::tiled {
namespace {

class Chooser {
 public:
  explicit Chooser(const MapOptions& options) : options_(options) {}

  std::vector<Layer> Run(const Node& map) && {
    AddChildren(map, {});
    for (const auto* wanted : {&options_.layers, &options_.area_layers, &options_.skipped_layers}) {
      for (const std::string& name : *wanted) {
        if (matched_.contains(name)) continue;
        Refuse("", "no layer has the name or class " + Quoted(name) + "; there are " +
                       (names_.empty() ? "none" : Joined(names_)));
      }
    }
    return std::move(layers_);
  }

 private:
  void AddChildren(const Node& group, const Layer& outer) {
    if (group.Find("layers") != nullptr) {
      for (const Node* node : Items(group, "layers", "layer")) {
        Add(*node, Lowered(node->Text("type")), outer);
      }
    } else {
      for (const Node& node : group.children) Add(node, Lowered(node.key), outer);
    }
  }

  void Add(const Node& node, const std::string& kind, const Layer& outer) {
    const bool of_tiles = kind == "layer" || kind == "tilelayer";
    if (!of_tiles && kind != "objectgroup" && kind != "group") return;
    inherited_.AddLabels(LabelBytes(outer.traits.tags) + outer.name.size());
    Layer layer = outer;
    layer.node = &node;
    layer.name = node.Text("name");
    layer.of_tiles = of_tiles;
    names_.push_back(Quoted(layer.name));
    Within(layer.place(), [&] { Read(node, layer); });
    if (kind == "group") {
      AddChildren(node, layer);
    } else {
      layers_.push_back(std::move(layer));
    }
  }

  void Read(const Node& node, Layer& layer) {
    const std::string class_name = node.Text("class");
    const auto listed = [&](const std::vector<std::string>& names) {
      bool found = false;
      for (const std::string& name : names) {
        if (!SameWord(Trimmed(name), Trimmed(layer.name)) && !SameWord(name, class_name)) continue;
        matched_.insert(name);
        found = true;
      }
      return found;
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

    layer.offset = layer.offset +
                   Point{node.Number("offsetx").value_or(0), node.Number("offsety").value_or(0)};
    layer.skipped |= listed(options_.skipped_layers);
    layer.scrolls |=
        node.Number("parallaxx").value_or(1) != 1 || node.Number("parallaxy").value_or(1) != 1;
    layer.logic |= sounds(SoundsLikeLogic);
  }

  const MapOptions& options_;
  Quota inherited_;  // From groups.
  std::vector<Layer> layers_;
  std::vector<std::string> names_;
  std::set<std::string> matched_;
};

}  // namespace

std::string Layer::place() const { return "layer " + Quoted(name); }

std::vector<Layer> ChooseLayers(const Node& map, const MapOptions& options) {
  return Chooser(options).Run(map);
}

}  // namespace tusk::internal::io::tiled
