// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <cstdint>
#include <vector>

#include "core/io/tree.h"

namespace tusk::internal::io::tiled {

// A rectangle of cells, and the node that holds them.
struct Chunk {
  const Node* node = nullptr;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// The chunks of an infinite map's layer, or the whole layer as one. Nothing is decoded yet.
std::vector<Chunk> ChunksOf(const Node& layer, bool infinite);

// Global tile ids, row by row. Decompresses no more than the chunk's size calls for.
std::vector<std::uint32_t> Decode(const Node& layer, const Chunk& chunk);

}  // namespace tusk::internal::io::tiled
