// Where the stars are: their exact positions, in an order that makes a tree with no pointers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/stars/column.h"
#include "core/stars/space.h"

namespace tusk::internal {

// Leaf i holds 16 stars from 16i on. Node i of each level above holds nodes 4i to 4i + 3 of the
// level below. A view of a catalog's sections.
class StarTree {
 public:
  static constexpr std::size_t kLeafSize = 16;
  static constexpr std::size_t kFanOut = 4;
  using Four = std::array<double, kFanOut>;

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

  // Walks the tree, the most promising node first. The visitor has:
  //   Four Bounds(const Boxes&): the least score that a star in each box could have;
  //   bool Wants(double bound, size_t level, size_t node): whether to look inside;
  //   void Visit(StarNo first, StarNo end): a leaf's stars.
  template <class Visitor>
  void Walk(Visitor& visitor) const {
    WalkSiblings(visitor, levels_.size() - 1, 0);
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

  static std::vector<Level> LevelsFor(std::size_t stars);

  double Read(std::size_t axis, StarNo star) const {
    const std::uint64_t value = axes_[axis][star];
    const double divisor = frame_.divisors[axis];
    return divisor == 0 ? std::bit_cast<double>(value)
                        : static_cast<double>(static_cast<std::int64_t>(value)) / divisor;
  }

  template <class Visitor>
  void WalkSiblings(Visitor& visitor, std::size_t level, std::size_t parent) const {
    const Four bounds = visitor.Bounds(boxes_[levels_[level].first_boxes + parent]);
    const std::size_t first = parent * kFanOut;
    std::array<std::size_t, kFanOut> wanted{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(kFanOut, levels_[level].nodes - first); ++i) {
      if (!visitor.Wants(bounds[i], level, first + i)) continue;
      std::size_t at = count++;
      for (; at > 0 && bounds[i] < bounds[wanted[at - 1]]; --at) wanted[at] = wanted[at - 1];
      wanted[at] = i;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t node = first + wanted[i];
      if (i > 0 && !visitor.Wants(bounds[wanted[i]], level, node)) break;
      if (level > 0) {
        WalkSiblings(visitor, level - 1, node);
      } else {
        visitor.Visit(static_cast<StarNo>(node * kLeafSize),
                      static_cast<StarNo>(std::min(size(), (node + 1) * kLeafSize)));
      }
    }
  }

  Frame frame_;
  std::array<BitColumn, 3> axes_;
  std::span<const Boxes> boxes_;
  std::vector<Level> levels_;
};

// From a point, given relative to the tree's origin, to each box.
inline StarTree::Four SquaredDistances(const StarTree::Boxes& boxes, const Position& p) {
  StarTree::Four sums{};
  const auto add = [&](std::size_t axis, double at) {
    for (std::size_t i = 0; i < StarTree::kFanOut; ++i) {
      // The same as clamping, with no branch to mispredict.
      const double below = boxes.low[axis][i] - at;
      const double above = at - boxes.high[axis][i];
      const double gap = 0.5 * ((below + std::abs(below)) + (above + std::abs(above)));
      sums[i] += gap * gap;
    }
  };
  add(0, p.x);
  add(1, p.y);
  add(2, p.z);
  return sums;
}

}  // namespace tusk::internal
