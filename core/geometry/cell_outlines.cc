#include "core/geometry/cell_outlines.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace tusk::internal {
namespace {

// A walk keeps its cell on the right hand (y down): destination 0 goes along the cell's top towards
// +x, destination 1 down its right side, and so on.
class Tracer {
 public:
  Tracer(std::span<const std::uint8_t> filled, int width, int height)
      : stride_(width + 2),
        step_{1, stride_, -1, -stride_},
        cells_(static_cast<std::size_t>(stride_ * (height + 2))) {
    for (std::ptrdiff_t y = 0; y < height; ++y) {
      const auto row = filled.subspan(y * width, width);
      std::transform(row.begin(), row.end(), cells_.begin() + (y + 1) * stride_ + 1,
                     [](std::uint8_t cell) { return cell != 0 ? kFilled : 0; });
    }
  }

  std::vector<Polygon> Run() {
    std::vector<Polygon> polygons;
    for (std::ptrdiff_t cell = 0; cell < std::ssize(cells_); ++cell) {
      if (cells_[cell] == kFilled) polygons.push_back(TraceGroup(cell));
    }
    return polygons;
  }

 private:
  static constexpr std::uint8_t kFilled = 1;
  static constexpr std::uint8_t kGrouped = 2;
  static constexpr std::uint8_t kTopWalked = 4;

  // Every ring runs along the top of some cell, and the top of the first is on the outline.
  Polygon TraceGroup(std::ptrdiff_t first) {
    Polygon polygon{.outline = TraceRing(first)};
    cells_[first] |= kGrouped;
    open_.assign(1, first);
    while (!open_.empty()) {
      const std::ptrdiff_t cell = open_.back();
      open_.pop_back();
      if (cells_[cell - stride_] == 0 && (cells_[cell] & kTopWalked) == 0) {
        polygon.holes.push_back(TraceRing(cell));
      }
      for (const std::ptrdiff_t step : step_) {
        if ((cells_[cell + step] & (kFilled | kGrouped)) != kFilled) continue;
        cells_[cell + step] |= kGrouped;
        open_.push_back(cell + step);
      }
    }
    return polygon;
  }

  std::vector<Point> TraceRing(std::ptrdiff_t first) {
    std::vector<Point> ring;
    std::ptrdiff_t cell = first;
    int destination = 0;
    do {
      if (destination == 0) cells_[cell] |= kTopWalked;
      const int left = (destination + 3) % 4;
      const std::ptrdiff_t ahead = cell + step_[destination];
      if (cells_[ahead] == 0) {  // Tested first, so cells that share only a corner stay apart.
        ring.push_back(EndOfSide(cell, destination));
        destination = (destination + 1) % 4;
      } else if (cells_[ahead + step_[left]] != 0) {
        ring.push_back(EndOfSide(cell, destination));
        cell = ahead + step_[left];
        destination = left;
      } else {
        cell = ahead;
      }
    } while (cell != first || destination != 0);
    return ring;
  }

  Point EndOfSide(std::ptrdiff_t cell, int destination) const {
    const std::ptrdiff_t x = cell % stride_ - (destination < 2 ? 0 : 1);
    const std::ptrdiff_t y = cell / stride_ - (destination == 1 || destination == 2 ? 0 : 1);
    return {static_cast<double>(x), static_cast<double>(y)};
  }

  std::ptrdiff_t stride_;
  std::array<std::ptrdiff_t, 4> step_;
  std::vector<std::uint8_t> cells_;  // With an empty border.
  std::vector<std::ptrdiff_t> open_;
};

}  // namespace

std::vector<Polygon> TraceOutlines(std::span<const std::uint8_t> filled, int width, int height) {
  return Tracer(filled, width, height).Run();
}

}  // namespace tusk::internal
