// A flat map as the cells that Recast starts from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tusk/map.h"

namespace tusk::bench {

// A cell is open if it lies wholly on the floor and no obstacle enters it. Filling cells directly
// spares Recast the triangle rasterisation and ledge filters that a flat map does not need.
class Raster {
 public:
  Raster(const Map& map, double cell);

  bool IsOpen(int x, int y) const {
    return x >= 0 && y >= 0 && x < width_ && y < height_ && open_[Index(x, y)] != 0;
  }
  Point Corner(int x, int y) const { return {origin_.x + x * cell_, origin_.y + y * cell_}; }
  double cell() const { return cell_; }
  int width() const { return width_; }
  int height() const { return height_; }

 private:
  using Line = std::vector<Point>;

  std::size_t Index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }
  void Draw(const Shape& shape, bool open_inside);
  // These take lengths in cells.
  void Fill(std::span<const Line> rings, bool open);
  void BlockEdge(Point a, Point b);
  void BlockCapsule(Point a, Point b, double radius);
  void SetRun(int y, double first, double end, bool open);

  Point origin_;
  double cell_;
  int width_;
  int height_;
  std::vector<std::uint8_t> open_;
};

}  // namespace tusk::bench
