// The edges of a tile's floors, as walls.
#pragma once

#include <cstdint>
#include <memory>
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

  // Appends the walls round the floors that one sheet shows, moved by `offset`. It shows those that
  // it owns, and those for which `marks` holds it; `shown` lists the ones on the window's rim or in
  // an apron. Where the floor goes on but the sheet does not, the wall is marked as a seam's.
  void Trace(std::span<const FloorWindow::Index> shown, std::span<const SheetId> marks,
             SheetId sheet, Point offset, std::vector<ShapePtr>& walls);

 private:
  using Side =
      std::uint32_t;  // Four times a floor, plus one of its sides. The floor is on its left.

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
  bool IsWall(Side side) const {
    const FloorWindow::Index next = window_.Next(side / 4, side % 4);
    return next == side / 4 || !window_.IsNeeded(next);
  }
  const Straightened& WallAt(Side side) const { return straightened_[slots_[side]]; }
  std::vector<Point> RunOfWall(std::span<const Side> sides) const;

  const FloorWindow& window_;
  double tolerance_;
  std::vector<Straightened> straightened_;
  // These two are by side, and are set only for those that are edges.
  std::unique_ptr<std::uint32_t[]>
      slots_;  // NOLINT(*-avoid-c-arrays): its place in `straightened_`.
  std::unique_ptr<std::uint32_t[]> places_;  // NOLINT(*-avoid-c-arrays): for Chains.
};

}  // namespace tusk::internal
