// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <cstdint>
#include <string>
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

// How all of a layer's chunks are written, in lower case.
struct Encoding {
  std::string name{};
  std::string compression{};
};
Encoding EncodingOf(const Node& layer);

// Global tile ids, row by row. Decompresses no more than the chunk's size calls for.
std::vector<std::uint32_t> Decode(const Chunk& chunk, const Encoding& encoding);

}  // namespace tusk::internal::io::tiled
