#include "core/io/tiled/layers.h"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "core/geometry/vec.h"
#include "core/io/maps/quota.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/io/tiled/layers.h"

namespace tusk::internal::io::tiled {
namespace {

using Words = std::vector<std::string>;

// The words of a name, in the singular: "PlayerSpawns_2" gives player and spawn. Drops "layer" and
// its like.
Words StemsOf(std::string_view name) {
  std::string spaced;
  char last = ' ';
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && last >= 'a' && last <= 'z') spaced += ' ';
    spaced += absl::ascii_isalpha(c) ? c : ' ';
    last = c;
  }
  Words stems = SplitWords(Lowered(spaced));
  for (std::string& stem : stems) {
    if (stem.ends_with('s')) stem.pop_back();
  }
  std::erase_if(stems, [](const std::string& stem) {
    return stem == "layer" || stem == "tile" || stem == "object" || stem == "group";
  });
  return stems;
}

bool AnyOf(const Words& stems, std::initializer_list<std::string_view> words) {
  return std::find_first_of(stems.begin(), stems.end(), words.begin(), words.end()) != stems.end();
}

bool SoundsLikeAreas(std::string_view name) { return StemsOf(name) == Words{"area"}; }

class Chooser {
 public:
  explicit Chooser(const MapOptions& options) : options_(options) {}

  std::vector<Layer> Run(const Node& map) && {
    AddChildren(map, {});
    for (const auto* wanted : {&options_.layers, &options_.area_layers, &options_.skipped_layers}) {
      for (const std::string& name : *wanted) {
        if (matched_.contains(name)) continue;
        Refuse("no layer has the name or class " + Quoted(name) + "; there are " +
               (names_.empty() ? "none" : Joined(names_)));
      }
    }
    return std::move(layers_);
  }

 private:
  void AddChildren(const Node& group, const Layer& outer) {
    if (group.Find("layers") != nullptr) {
      for (const Node* node : Items(group, "layers", "layer")) Add(*node, outer);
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

    layer.offset = layer.offset + Pair(node, "offsetx", "offsety");
    layer.skipped |= listed(options_.skipped_layers);
    layer.scrolls |= Pair(node, "parallaxx", "parallaxy", {1, 1}) != Point{1, 1};
    layer.logic |= sounds(SoundsLikeLogic);
  }

  const MapOptions& options_;
  Quota inherited_;  // From groups.
  std::vector<Layer> layers_;
  std::vector<std::string> names_;
  std::set<std::string> matched_;
};

}  // namespace

bool SoundsSolid(std::string_view name) {
  const Words stems = StemsOf(name);
  if (AnyOf(stems, {"no", "non", "not", "without"})) {
    return AnyOf(stems, {"walk", "walkable", "passable"});
  }
  const bool collides = std::any_of(stems.begin(), stems.end(), [](const std::string& stem) {
    return stem.starts_with("collis") || stem.starts_with("collid") || stem.starts_with("colis");
  });
  return collides ||
         AnyOf(stems, {"obstacle", "solid", "blocked", "blocker", "blocking", "impassable",
                       "unwalkable"}) ||
         (stems.size() == 1 && AnyOf(stems, {"wall", "barrier"}));
}

bool SoundsLikeLogic(std::string_view name) {
  return AnyOf(
      StemsOf(name),
      {"spawn",    "spawner",   "spawnpoint", "start",  "player",     "hero",     "trigger",
       "event",    "sensor",    "script",     "portal", "warp",       "teleport", "exit",
       "entrance", "goal",      "checkpoint", "item",   "pickup",     "coin",     "npc",
       "enemy",    "enemie",    "monster",    "entity", "entitie",    "location", "zone",
       "region",   "room",      "camera",     "light",  "sound",      "music",    "path",
       "patrol",   "waypoint",  "marker",     "note",   "decoration", "decor",    "navmesh",
       "walkable", "transition"});
}

std::vector<Layer> ChooseLayers(const Node& map, const MapOptions& options) {
  return Chooser(options).Run(map);
}

}  // namespace tusk::internal::io::tiled
