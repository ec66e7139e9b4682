// Where the cells of each orientation lie, and how the editor's screen relates to the map.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/geometry/vec.h"
#include "core/io/text/tree.h"
#include "tusk/grid.h"

namespace tusk::internal::io::tiled {

struct Affine {
  Point x{1, 0};  // Where the axes go.
  Point y{0, 1};
  Point shift{};

  Point operator()(Point p) const { return x * p.x + y * p.y + shift; }
  // `inner` first, then this.
  Affine operator*(const Affine& inner) const {
    return {x * inner.x.x + y * inner.x.y, x * inner.y.x + y * inner.y.y, (*this)(inner.shift)};
  }
  bool KeepsCircles() const {
    return std::abs(Length2(x) - Length2(y)) + std::abs(Dot(x, y)) <= 1e-9 * Length2(x);
  }
};

// Map coordinates are those in which Tiled saves and shows the positions of objects. They are
// screen pixels, except on an isometric map: that is seen from above, with square cells of the tile
// height.
struct Layout {
  enum Kind : std::uint8_t { kOrthogonal, kIsometric, kStaggered, kHexagonal };

  // `node` is a map, or the <grid> of a tileset, with its tile size under these names.
  static Layout Read(const Node& node, std::string_view width, std::string_view height);

  bool staggered() const { return kind >= kStaggered; }
  // The box round a range of cells.
  Box BoundsOf(const Box& cells) const;

  // These two are for staggered() layouts, whose cells a Grid cannot place. The first is as
  // ForEachFeature, and ignores the grid's cell size. The second outlines a map of this many cells.
  std::size_t PlaceCells(const Grid& grid, const std::function<void(Feature)>& take) const;
  Polygon Outline(int width, int height) const;

  Kind kind = kOrthogonal;
  Point tile{};        // The size of a cell on screen,
  Point cell{};        // and on the map.
  Affine to_screen{};  // Both without the shift of the origin.
  Affine to_map{};
  bool by_columns = false;  // Every other column is shifted, rather than every other row.
  bool shift_even = false;
  double side = 0;  // The length of a hexagon's sides that lie between the cells of such a row.
};

}  // namespace tusk::internal::io::tiled
