// Objects and tiles as features, placed where Tiled draws them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/io/tiled/model.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

// `layer` holds the traits that the object inherits. A plain shape about which no trait says
// anything counts only if `by_default`. Throws BadInput.
std::vector<Feature> FeaturesOfObject(const Object& object, const Traits& layer, Point offset,
                                      bool by_default);

// What a global tile id puts into a cell of `size`. It never throws: tiles make no links.
Cell CellOf(std::uint32_t gid, const Tilesets& tilesets, const Traits& layer, Point size);

}  // namespace tusk::internal::io::tiled
