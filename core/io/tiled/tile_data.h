// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <cstddef>

#include "core/io/text/tree.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

// The cells that a layer has data for, or kEmptyBox. Decodes nothing.
Box CellsOf(const Node& layer, bool infinite);

// Writes the layer's global tile ids into `grid`, which must cover CellsOf. `decoded` counts the
// cells of all layers against the limit, since chunks may overlap.
void DecodeCells(const Node& layer, bool infinite, Grid& grid, std::size_t& decoded);

}  // namespace tusk::internal::io::tiled
