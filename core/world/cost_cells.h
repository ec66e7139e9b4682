// The multipliers of one cost grid, in one version of the world.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/geometry/collision_shape.h"

namespace tusk::internal {

// They are kept out of the world's tree, so that rewriting them leaves all that is known about
// walls as it is. Immutable: a write copies the blocks that it changes, and shares the rest.
class CostCells {
 public:
  using Ptr = std::shared_ptr<const CostCells>;

  static constexpr int kBlockSide = 16;
  static constexpr std::int64_t kMostCells = std::int64_t{1} << 24U;

  // All 1.
  CostCells(int width, int height);

  // With a rectangle of cells replaced, as World::SetCosts describes. Null if that changes nothing.
  Result<Ptr> Written(int x, int y, int width, std::span<const float> values,
                      std::uint64_t version) const;

  int width() const { return width_; }
  int height() const { return height_; }
  float least() const { return least_; }
  // The last version of the world that changed any cell.
  std::uint64_t version() const { return version_; }
  std::size_t bytes() const { return blocks_.size() * (sizeof(Block) + sizeof(blocks_[0])); }

  float At(int x, int y) const { return blocks_[BlockIndex(x, y)]->values[IndexInBlock(x, y)]; }

  // Calls visit(box) for the changed cells of each block that touches `within` and has changed
  // since `version`, until a call returns true. `area` is where the grid lies.
  template <class Visit>
  bool FindChange(std::uint64_t version, const Box& area, const Box& within,
                  const Visit& visit) const {
    if (version_ <= version || !Overlap(area, within)) return false;
    const Point size{(area.max.x - area.min.x) / width_, (area.max.y - area.min.y) / height_};
    const Box near = Intersection(area, within);
    const auto first = [](double cell) { return static_cast<int>(cell) / kBlockSide * kBlockSide; };
    for (int y = first((near.min.y - area.min.y) / size.y);
         y < height_ && area.min.y + y * size.y <= near.max.y; y += kBlockSide) {
      for (int x = first((near.min.x - area.min.x) / size.x);
           x < width_ && area.min.x + x * size.x <= near.max.x; x += kBlockSide) {
        const Block& block = *blocks_[BlockIndex(x, y)];
        if (block.version <= version) continue;
        const Box cells =
            block.previous <= version ? block.changed : Box{{}, {kBlockSide, kBlockSide}};
        const auto place = [&](Point p) {
          return area.min + Point{(x + p.x) * size.x, (y + p.y) * size.y};
        };
        const Box box = Intersection({place(cells.min), place(cells.max)}, area);
        if (Overlap(box, within) && visit(box)) return true;
      }
    }
    return false;
  }

 private:
  struct Block {
    std::array<float, std::size_t{kBlockSide} * kBlockSide> values;
    float least = 1;
    std::uint64_t version = 0;
    std::uint64_t previous = 0;  // The version before that which changed it.
    Box changed = kEmptyBox;     // By `version`, in cells.
  };

  std::size_t BlockIndex(int x, int y) const {
    return static_cast<unsigned>(y) / kBlockSide * columns_ + static_cast<unsigned>(x) / kBlockSide;
  }
  static std::size_t IndexInBlock(int x, int y) {
    return static_cast<unsigned>(y) % kBlockSide * kBlockSide +
           static_cast<unsigned>(x) % kBlockSide;
  }

  int width_;
  int height_;
  std::size_t columns_;  // Of blocks.
  float least_ = 1;
  std::uint64_t version_ = 0;
  std::vector<std::shared_ptr<const Block>> blocks_;
};

// A cost grid as a snapshot holds it.
struct PlacedCells {
  ShapePtr shape;
  CostCells::Ptr cells;
};

}  // namespace tusk::internal
