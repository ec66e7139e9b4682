// A map's layers, out of their groups, each with what it has been chosen to be.
#pragma once

#include <string>
#include <vector>

#include "core/io/tiled/document.h"
#include "core/io/tree.h"
#include "tusk/map.h"

namespace tusk::internal::io::tiled {

// Groups have handed down their offsets, traits and flags.
struct Layer {
  const Node* node = nullptr;
  std::string name{};
  bool of_tiles = false;  // Or else of objects.
  Point offset{};
  Traits traits{};
  bool skipped = false;  // By the options.
  bool scrolls = false;  // It has parallax, so it is scenery.
  bool logic = false;    // It sounds like triggers, spawn points and so on.

  bool chosen() const { return traits.solid.value_or(false) || traits.role.has_value(); }
  // Being hidden does not leave a layer out: collision layers often are.
  bool left_out() const { return skipped || (!chosen() && scrolls); }
  std::string place() const;
};

// Throws BadInput if the options name a layer that is not there.
std::vector<Layer> ChooseLayers(const Node& map, const MapOptions& options);

}  // namespace tusk::internal::io::tiled
