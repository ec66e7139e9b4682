// What the readers of maps refuse to go beyond. docs/limits.md lists these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tusk/world.h"

namespace tusk::internal::io {

// In a Moving AI grid, or in all the tile layers of a map. It bounds decompression too.
inline constexpr std::size_t kMaxCells = std::size_t{1} << 26;
// Of brackets, elements and collections.
inline constexpr int kMaxNesting = 128;
// Of JSON or XML that are held at once, and of words in one string. Each takes far more memory
// than its text.
inline constexpr std::size_t kMaxValues = 4'000'000;

// Counts what one map holds, and throws BadInput past a limit. A small file can stand for a huge
// map, by compression or by repeating a tile, a template or a list of tags, so the readers count
// before they make.
class Quota {
 public:
  void AddShapes(std::uint64_t count);
  void AddVertices(std::uint64_t count);
  // Tags, ids and names, as often as they are copied.
  void AddLabels(std::uint64_t bytes, std::uint64_t times = 1);
  // Its shape, vertices and tags.
  void Add(const Feature& feature, std::uint64_t times = 1);

 private:
  std::uint64_t shapes_ = 0;
  std::uint64_t vertices_ = 0;
  std::uint64_t label_bytes_ = 0;
};

// What a list of tags counts as. An empty tag takes room too.
std::uint64_t LabelBytes(std::span<const std::string> tags);

struct OutlineCount {
  std::uint64_t vertices = 0;
  std::uint64_t most_shapes = 0;
};

// Measures the outlines round like cells without tracing them. 0 is an empty cell.
template <class Kind>
OutlineCount CountOutlines(const std::vector<Kind>& cells, int width, int height) {
  const auto at = [&](int x, int y) {
    return x < 0 || y < 0 || y == height ? Kind{} : cells[static_cast<std::size_t>(y) * width + x];
  };
  OutlineCount count;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Kind kind = at(x, y);
      if (kind == 0) continue;
      const bool leftmost = at(x - 1, y) != kind;
      if (leftmost && at(x, y - 1) != kind) ++count.most_shapes;
      // Each edge along a row has two corners, and is counted where it begins.
      for (const int next : {y - 1, y + 1}) {
        if (at(x, next) != kind && (leftmost || at(x - 1, next) == kind)) count.vertices += 2;
      }
    }
  }
  return count;
}

}  // namespace tusk::internal::io
