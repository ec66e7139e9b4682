// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <functional>

#include "core/io/text/tree.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

// The cells that a layer has data for, or kEmptyBox. Decodes nothing.
Box CellsOf(const Node& layer, bool infinite);

// Decodes the layer's global tile ids a few rows at a time, since a small file can hold very many.
// Sets the size, first cell and values of `band` to each such piece, and calls `visit`.
void ForEachBand(const Node& layer, bool infinite, Grid& band, const std::function<void()>& visit);

}  // namespace tusk::internal::io::tiled
