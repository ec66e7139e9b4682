// The limits on what one map may hold. docs/limits.md lists them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tusk/world.h"

namespace tusk::internal::io {

// Running totals, which refuse the map once one passes its limit. A small file can stand for a huge
// map, by compression or by repeating a tile, a template or a list of tags, so readers count as
// they go.
class Quota {
 public:
  void AddShapes(std::uint64_t count);
  void AddVertices(std::uint64_t count);
  // Tags, ids and names, each time that they are copied.
  void AddLabels(std::uint64_t bytes);
  // One shape, with its vertices and tags.
  void Add(const Feature& feature);

 private:
  std::uint64_t shapes_ = 0;
  std::uint64_t vertices_ = 0;
  std::uint64_t label_bytes_ = 0;
};

// The bytes to count for a list of tags. An empty tag takes room too.
std::uint64_t LabelBytes(std::span<const std::string> tags);

}  // namespace tusk::internal::io
