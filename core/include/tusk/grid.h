// The cells of a tile game as obstacles, which can change while the game runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tusk/geometry.h"
#include "tusk/result.h"
#include "tusk/world.h"

namespace tusk {

namespace internal {
struct GridBlocks;
}

// What stands in a cell.
struct Cell {
  enum class Fill : std::uint8_t { kNone, kObstacle, kArea };

  Fill fill = Fill::kNone;          // What covers the whole cell. Like neighbours merge.
  std::vector<std::string> tags{};  // Of the fill.
  std::vector<Feature> features{};  // Other shapes, relative to the cell's least corner.
};

// Cell (x, y) has its least corner at origin + (x * cell_size.x, y * cell_size.y).
struct Grid {
  int width = 0;  // In cells.
  int height = 0;
  std::vector<std::uint32_t> values{};  // Row by row, width * height of them.
  Point cell_size{1, 1};                // In the map's units.
  Point origin{};
  int first_x = 0;  // The cell that values[0] stands for.
  int first_y = 0;
  // What a value means; it must always mean the same. Default: 0 is empty, all else an obstacle.
  std::function<Cell(std::uint32_t value)> legend{};

  Box bounds() const;
};

// A grid that stands in a world. It belongs to the thread that edits that world:
//
//   paths.Edit([&](World& world) { walls.Set(world, x, y, 0); });
class PlacedGrid {
 public:
  // Adds the grid's cells to the world. A refusal changes nothing.
  static Result<PlacedGrid> Place(World& world, Grid grid);

  PlacedGrid(PlacedGrid&&) = default;
  PlacedGrid& operator=(PlacedGrid&&) = default;

  // Changes one cell, in the world that the grid was placed in. A refusal changes nothing.
  Result<> Set(World& world, int x, int y, std::uint32_t value);
  // 0 outside the grid.
  std::uint32_t Get(int x, int y) const;

  const Grid& grid() const { return grid_; }

 private:
  friend struct internal::GridBlocks;
  explicit PlacedGrid(Grid grid);

  Result<> Rebuild(World& world, std::size_t block);

  Grid grid_;
  std::vector<std::vector<ObstacleId>> blocks_;  // What each square of cells put into the world.
};

}  // namespace tusk
