// What the readers refuse to go beyond. docs/formats.md lists these.
#pragma once

#include <cstddef>

namespace tusk::internal::io {

// In a Moving AI grid, or in all the tile layers of a map. It bounds decompression too.
inline constexpr std::size_t kMaxCells = std::size_t{1} << 26;
// Of brackets, elements and collections.
inline constexpr int kMaxNesting = 128;
// That tiles and templates, which repeat their shapes, may put into one map.
inline constexpr std::size_t kMaxPlacedVertices = std::size_t{1} << 25;

}  // namespace tusk::internal::io
