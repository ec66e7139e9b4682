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
  Point offset{};         // On screen.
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

}  // namespace tusk::internal::io::tiled
