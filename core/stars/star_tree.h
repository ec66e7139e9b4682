// The stars' exact positions, sorted into an implicit k-d tree with a bounding box for each node.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/stars/bit_column.h"
#include "core/stars/space.h"

namespace tusk::internal {

// Leaf i holds 16 stars from 16i on. Node i of each level above holds nodes 4i to 4i + 3 of the
// level below. A view of a catalog's sections.
class StarTree {
 public:
  static constexpr std::size_t kLeafSize = 16;
  static constexpr std::size_t kFanOut = 4;

  // The boxes of four sibling nodes, by axis, relative to the tree's origin and rounded outwards.
  struct Boxes {
    std::array<std::array<float, kFanOut>, 3> low;
    std::array<std::array<float, kFanOut>, 3> high;
  };

  // Writes the frame, coordinates and boxes. Returns, for each star, its index in `positions`.
  static std::vector<std::uint32_t> Pack(std::span<const Position> positions,
                                         PerSection<Words>& sections);
  static std::optional<StarTree> Open(const PerSection<Bytes>& sections);

  std::size_t size() const { return axes_[0].size(); }
  Position At(StarNo star) const { return {Read(0, star), Read(1, star), Read(2, star)}; }
  Position FromOrigin(const Position& p) const {
    return {p.x - frame_.origin.x, p.y - frame_.origin.y, p.z - frame_.origin.z};
  }
  // Level 0 is the leaves. The top level has at most four nodes.
  std::size_t level_count() const { return levels_.size(); }
  std::size_t NodeCount(std::size_t level) const { return levels_[level].nodes; }
  // The boxes of the nodes at `level` that are children of `parent`.
  const Boxes& ChildBoxes(std::size_t level, std::size_t parent) const {
    return boxes_[levels_[level].first_boxes + parent];
  }

 private:
  struct Frame {
    Position origin;
    // A coordinate is its column's value over this power of ten; with 0, the bits of a double.
    std::array<double, 3> divisors{};
  };
  struct Level {
    std::size_t nodes = 0;
    std::size_t first_boxes = 0;
  };

  double Read(std::size_t axis, StarNo star) const {
    const std::uint64_t value = axes_[axis][star];
    const double divisor = frame_.divisors[axis];
    return divisor == 0 ? std::bit_cast<double>(value)
                        : static_cast<double>(static_cast<std::int64_t>(value)) / divisor;
  }

  Frame frame_;
  std::array<BitColumn, 3> axes_;
  std::span<const Boxes> boxes_;
  std::vector<Level> levels_;
};

}  // namespace tusk::internal
