// Flattens a map's groups into a list of layers, and decides what each layer is for.
#pragma once

#include <string>
#include <vector>

#include "core/io/text/bad_input.h"
#include "core/io/text/tree.h"
#include "core/io/tiled/document.h"
#include "tusk/map.h"

namespace tusk::internal::io::tiled {

// Its offset, traits and flags include those of the groups that hold it.
struct Layer {
  const Node* node = nullptr;
  std::string name{};
  bool of_tiles = false;  // Or else of objects.
  Point offset{};
  Traits traits{};
  bool skipped = false;  // By the options.
  bool scrolls = false;  // It has parallax, so it is scenery.
  bool logic = false;    // Its name suggests triggers, spawn points and so on.

  bool chosen() const { return traits.solid.value_or(false) || traits.role.has_value(); }
  // Being hidden does not leave a layer out: collision layers often are.
  bool left_out() const { return skipped || (!chosen() && scrolls); }
  std::string place() const { return "layer " + Quoted(name); }
};

// Refuses options that name a layer which is not there.
std::vector<Layer> ChooseLayers(const Node& map, const MapOptions& options);

// What the name of a layer or class suggests. Solid: "Collisions", "solid_tiles" and "Walls 2", but
// not "no collision" or "wall decor". Logic, which blocks nothing: "playerSpawn", "Triggers",
// "NPC".
bool SoundsSolid(std::string_view name);
bool SoundsLikeLogic(std::string_view name);

}  // namespace tusk::internal::io::tiled
