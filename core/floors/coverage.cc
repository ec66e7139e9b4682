#include "core/floors/coverage.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {

std::vector<std::uint8_t> CellsCovered(const CollisionShape& shape, Point corner, double cell,
                                       int side, double margin) {
  const auto count = static_cast<std::size_t>(side);
  std::vector<std::uint8_t> covered(count * count);
  const auto in_cells = [&](Point p) { return (p - corner) * (1 / cell) - Point{0.5, 0.5}; };
  const auto first_from = [side](double value) {
    return static_cast<std::size_t>(std::clamp(std::ceil(value), 0.0, static_cast<double>(side)));
  };
  // Each edge flips the cells from where it crosses a row to the row's end.
  for (const Vertex& edge : shape.filled() ? shape.vertices() : std::span<const Vertex>()) {
    Point a = in_cells(edge.at);
    Point b = in_cells(edge.next());
    if (a.y > b.y) std::swap(a, b);
    for (std::size_t y = first_from(a.y), end = first_from(b.y); y < end; ++y) {
      const std::size_t x =
          first_from(a.x + (b.x - a.x) * ((static_cast<double>(y) - a.y) / (b.y - a.y)));
      if (x < count) covered[y * count + x] ^= 1U;
    }
  }
  for (std::size_t y = 0; y < count; ++y) {
    for (std::size_t x = 1; x < count; ++x) covered[y * count + x] ^= covered[y * count + x - 1];
  }
  const double reach = (shape.radius() + margin) / cell;
  for (const Vertex& edge : reach > 0 ? shape.vertices() : std::span<const Vertex>()) {
    const Point a = in_cells(edge.at);
    const Point b = in_cells(edge.next());
    const Box box = Grown(BoxOf(a, b), reach);
    for (std::size_t y = first_from(box.min.y), top = first_from(box.max.y); y < top; ++y) {
      for (std::size_t x = first_from(box.min.x), end = first_from(box.max.x); x < end; ++x) {
        if (Distance2ToSegment({static_cast<double>(x), static_cast<double>(y)}, a, b) <
            Square(reach))
          covered[y * count + x] = 1;
      }
    }
  }
  return covered;
}

}  // namespace tusk::internal
