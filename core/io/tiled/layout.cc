#include "core/io/tiled/layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/feature_points.h"
#include "core/io/maps/features.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/world/grid_features.h"

namespace tusk::internal::io::tiled {
namespace {

// Staggered hexagons touch their neighbours as the bricks in a wall do, and a diamond is a hexagon
// with two sides of no length. So cells are merged on a square grid, as bricks two units wide and
// one high, and the outlines are then bent into shape. Here x is along a course of bricks.
struct Bricks {
  explicit Bricks(const Layout& of) : layout(of) {}

  Point Swap(Point p) const { return layout.by_columns ? Point{p.y, p.x} : p; }
  int Shift(double course) const {
    return (std::fmod(course, 2) == 0) == layout.shift_even ? 1 : 0;
  }
  Point Scale(Point p) const { return Swap({p.x * half_width, p.y * (slope + layout.side)}); }

  std::vector<Point> Bend(const std::vector<Point>& ring, Point origin) const {
    std::vector<Point> bent;
    const auto add = [&](Point at) {
      const bool apex = std::fmod(at.x - Shift(at.y), 2) != 0;  // Of the cell below.
      const Point point = Scale(at) + Swap({0, apex ? 0 : slope});
      const std::size_t n = bent.size();
      if (n > 1 && Cross(bent[n - 1] - bent[n - 2], point - bent[n - 1]) == 0) bent.pop_back();
      if (bent.empty() || bent.back() != point) bent.push_back(point);
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const double end = ring[(i + 1) % ring.size()].x;
      add(ring[i]);
      for (Point at = ring[i]; std::abs(end - at.x) > 1;)
        add(at = {at.x + (end > at.x ? 1 : -1), at.y});
    }
    for (Point& point : bent) point = point + origin;
    return bent;
  }

  const Layout& layout;
  double half_width = Swap(layout.tile).x / 2;
  double slope = (Swap(layout.tile).y - layout.side) / 2;  // The height of a slanted side.
};

}  // namespace

Layout Layout::Read(const Node& node, std::string_view width, std::string_view height) {
  constexpr std::array<std::string_view, 4> kNames = {"orthogonal", "isometric", "staggered",
                                                      "hexagonal"};
  const std::string name = Lowered(node.Text("orientation"));
  const std::size_t kind = name.empty() ? 0 : std::ranges::find(kNames, name) - kNames.begin();
  if (kind == kNames.size()) {
    Refuse("the orientation " + Quoted(name) + " is not supported, only " +
           Joined({kNames.begin(), kNames.end()}));
  }
  Layout layout{static_cast<Kind>(kind)};
  const int least = layout.staggered() ? 2 : 1;
  Point tile{1.0 * node.Whole(width, least, kMaxCells), 1.0 * node.Whole(height, least, kMaxCells)};
  if (layout.staggered()) {
    layout.by_columns = SameWord(node.Text("staggeraxis"), "x");
    layout.shift_even = SameWord(node.Text("staggerindex"), "even");
    const auto longest = static_cast<std::int64_t>(layout.by_columns ? tile.x : tile.y);
    if (kind == kHexagonal)
      layout.side = static_cast<double>(node.Whole("hexsidelength", 0, longest, 0));
    // Tiled rounds the corners of cells down to whole pixels.
    const Point slanted =
        tile - (layout.by_columns ? Point{layout.side, 0} : Point{0, layout.side});
    tile = tile - Point{std::fmod(slanted.x, 2), std::fmod(slanted.y, 2)};
  }
  layout.tile = layout.cell = tile;
  if (kind == kIsometric) {
    layout.cell.x = tile.y;
    layout.to_screen = {{tile.x / tile.y / 2, 0.5}, {-tile.x / tile.y / 2, 0.5}};
    layout.to_map = {{tile.y / tile.x, -tile.y / tile.x}, {1, 1}};
  }
  return layout;
}

Box Layout::BoundsOf(const Box& cells) const {
  if (!staggered()) {
    return {{cells.min.x * cell.x, cells.min.y * cell.y},
            {cells.max.x * cell.x, cells.max.y * cell.y}};
  }
  const Bricks bricks(*this);
  const Point min = bricks.Swap(cells.min);
  const Point max = bricks.Swap(cells.max);
  return {bricks.Scale({2 * min.x, min.y}),
          bricks.Scale({2 * max.x + 1, max.y}) + bricks.Swap({0, bricks.slope})};
}

std::size_t Layout::PlaceCells(const Grid& grid, const std::function<void(Feature)>& take) const {
  const Bricks bricks(*this);
  std::map<std::uint32_t, Cell> known;
  Grid wall{.width = 2 * (by_columns ? grid.height : grid.width) + 1,
            .height = by_columns ? grid.width : grid.height,
            .first_x = 2 * (by_columns ? grid.first_y : grid.first_x),
            .first_y = by_columns ? grid.first_x : grid.first_y,
            .legend = [&](std::uint32_t gid) {
              return gid == 0 ? Cell() : Cell{known[gid].fill, known[gid].tags};
            }};
  wall.values.resize(static_cast<std::size_t>(wall.width) * wall.height);
  std::size_t used = 0;
  for (int i = 0; i < std::ssize(grid.values); ++i) {
    const auto [entry, is_new] = known.try_emplace(grid.values[i]);
    if (is_new) entry->second = grid.legend(entry->first);
    const int row = i / grid.width;
    Point at = bricks.Swap({1.0 * grid.first_x + i % grid.width, 1.0 * grid.first_y + row});
    at.x = 2 * at.x + bricks.Shift(at.y);
    const auto index =
        static_cast<std::size_t>((at.y - wall.first_y) * wall.width + at.x - wall.first_x);
    if (entry->second.fill != Cell::Fill::kNone)
      wall.values[index] = wall.values[index + 1] = entry->first;
    if (wall.values[index] != 0 || !entry->second.features.empty()) ++used;
    for (Feature feature : entry->second.features) {
      ForEachPoint(feature, [&](Point& point) { point = grid.origin + bricks.Scale(at) + point; });
      take(std::move(feature));
    }
  }
  ForEachFeature(wall, [&](Feature feature) {
    auto& polygon = std::get<Polygon>(*ShapeOf(feature));
    polygon.outline = bricks.Bend(polygon.outline, grid.origin);
    for (std::vector<Point>& hole : polygon.holes) hole = bricks.Bend(hole, grid.origin);
    take(std::move(feature));
  });
  return used;
}

Polygon Layout::Outline(int width, int height) const {
  const Bricks bricks(*this);
  const Point size = bricks.Swap({1.0 * width, 1.0 * height});
  std::vector<Point> right;
  std::vector<Point> left;
  for (int course = 0; course < size.y; ++course) {
    for (const double y : {course, course + 1}) {
      left.push_back({1.0 * bricks.Shift(course), y});
      right.push_back({2 * size.x + bricks.Shift(course), y});
    }
  }
  right.insert(right.end(), left.rbegin(), left.rend());
  return {bricks.Bend(right, {})};
}

}  // namespace tusk::internal::io::tiled
