// The edges of a tile's floors, as walls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/floors/floor_window.h"
#include "core/geometry/collision_shape.h"

namespace tusk::internal {

// Walls are straightened once, on the floors themselves, so every sheet has the same ones.
// Straightening only ever takes floor away, and at most a cell's width of it.
class WallTracer {
 public:
  // The window must outlive it.
  explicit WallTracer(const FloorWindow& window);

  // Appends the walls round the floors that one sheet shows, moved by `offset`. `shown` lists those
  // of the window, and `marks` holds `sheet` for just those. Where the floor goes on but the sheet
  // does not, the wall is marked as a seam's.
  void Trace(std::span<const FloorWindow::Index> shown, std::span<const SheetId> marks, SheetId sheet,
             Point offset, std::vector<ShapePtr>& walls);

 private:
  using Side = std::uint32_t;  // Four times a floor, plus one of its sides. The floor is on its left.

  struct Chain {
    std::vector<Side> sides;
    bool is_loop;
  };
  // What becomes of a side's first corner and its last. Points are in cells from the tile's first.
  struct Straightened {
    Point from;
    Point to;
    bool bends = false;  // At `from`.
  };

  template <class IsIn>
  std::vector<Chain> Chains(std::span<const FloorWindow::Index> floors, const IsIn& is_in);
  Point CornerOf(Side side, std::uint32_t ahead) const;
  std::vector<Point> CornersOf(std::span<const Side> sides) const;
  bool IsWall(Side side) const { return slots_[side] != 0; }
  const Straightened& WallAt(Side side) const { return straightened_[slots_[side]]; }
  std::vector<Point> RunOfWall(std::span<const Side> sides) const;

  const FloorWindow& window_;
  double tolerance_;
  std::vector<std::uint32_t> slots_;  // By side: its place in `straightened_`, or 0.
  std::vector<Straightened> straightened_{1};
  std::vector<std::uint32_t> places_;  // By side, for Chains.
};

}  // namespace tusk::internal
