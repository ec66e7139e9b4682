#include "core/geometry/cell_outlines.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <set>
#include <utility>

#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"

namespace tusk::internal {
namespace {

// Contour tracing: walks round each group of cells with the group on its right hand (y down). Side
// 0 is a cell's top, walked towards +x; side 1 is its right, walked towards +y; and so on.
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

  // Flood-fills the group, whose first cell in row order has its top on the outer ring. Any other
  // exposed top that no ring has walked yet begins a hole.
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
    int side = 0;
    do {
      if (side == 0) cells_[cell] |= kTopWalked;
      const int left = (side + 3) % 4;
      const std::ptrdiff_t ahead = cell + step_[side];
      if (cells_[ahead] == 0) {  // Tested first, so cells that share only a corner stay apart.
        ring.push_back(EndOfSide(cell, side));
        side = (side + 1) % 4;
      } else if (cells_[ahead + step_[left]] != 0) {
        ring.push_back(EndOfSide(cell, side));
        cell = ahead + step_[left];
        side = left;
      } else {
        cell = ahead;
      }
    } while (cell != first || side != 0);
    return ring;
  }

  Point EndOfSide(std::ptrdiff_t cell, int side) const {
    const std::ptrdiff_t x = cell % stride_ - (side < 2 ? 0 : 1);
    const std::ptrdiff_t y = cell / stride_ - (side == 1 || side == 2 ? 0 : 1);
    return {static_cast<double>(x), static_cast<double>(y)};
  }

  std::ptrdiff_t stride_;
  std::array<std::ptrdiff_t, 4> step_;
  std::vector<std::uint8_t> cells_;  // With an empty border.
  std::vector<std::ptrdiff_t> open_;
};

// A one-sided Douglas-Peucker. `stairs` begins and ends with a corner that juts into the filled
// cells, and has a notch at each odd index. Appends the points to keep, all but the last.
void SimplifyStairs(std::span<const Point> stairs, std::vector<Point>& kept) {
  const Point chord = stairs.back() - stairs.front();
  const auto inward = [&](const Point& point) { return Cross(chord, point - stairs.front()); };
  const auto [deepest, highest] = std::ranges::minmax_element(stairs, {}, inward);
  const bool juts = inward(*highest) > 0;
  if (!juts && -inward(*deepest) < std::abs(chord.x) + std::abs(chord.y)) {
    kept.push_back(stairs.front());
  } else if (stairs.size() == 3) {
    kept.insert(kept.end(), {stairs[0], stairs[1]});
  } else {
    const std::size_t split =
        std::max<std::size_t>(2, ((juts ? highest : deepest) - stairs.begin()) / 2 * 2);
    SimplifyStairs(stairs.first(split + 1), kept);
    SimplifyStairs(stairs.subspan(split), kept);
  }
}

}  // namespace

std::vector<Polygon> TraceOutlines(std::span<const std::uint8_t> filled, int width, int height) {
  return Tracer(filled, width, height).Run();
}

std::uint64_t CountCorners(std::span<const std::uint8_t> filled, int width, int height) {
  const auto at = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
    return x >= 0 && y >= 0 && x < width && y < height && filled[y * width + x] != 0;
  };
  // Of the four cells round a grid point, one or three filled make a corner; two diagonal, two.
  std::uint64_t corners = 0;
  for (int y = 0; y <= height; ++y) {
    for (int x = 0; x <= width; ++x) {
      corners += std::abs((at(x, y) ? 1 : 0) + (at(x - 1, y - 1) ? 1 : 0) - (at(x - 1, y) ? 1 : 0) -
                          (at(x, y - 1) ? 1 : 0));
    }
  }
  return corners;
}

void StraightenSteps(std::vector<Point>& ring) {
  const std::size_t n = ring.size();
  const auto is_notch = [&](std::size_t i) {
    return Cross(ring[i] - ring[(i + n - 1) % n], ring[(i + 1) % n] - ring[i]) > 0;
  };
  // Start between two turns of the same kind, where no staircase can be cut in two.
  std::size_t start = 1;
  while (is_notch(start - 1) != is_notch(start % n)) ++start;
  std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(start), ring.end());
  std::vector<Point> kept;
  for (std::size_t first = 0, last = 0; first < n; first = ++last) {
    while (last + 2 < n && !is_notch(last) && is_notch(last + 1) && !is_notch(last + 2)) last += 2;
    if (last - first > 2) {  // A single step is more likely a detail than a slope.
      SimplifyStairs(std::span(ring).subspan(first, last - first + 1), kept);
      first = last;
    }
    while (first <= last) kept.push_back(ring[first++]);
  }
  ring = std::move(kept);
}

// Traces a grid whose lines are the sides of the boxes.
std::vector<Polygon> UnionOfBoxes(std::span<const Box> boxes) {
  const auto lines = [&](double Point::*axis) {
    std::set<double> sides;
    for (const Box& box : boxes) sides.insert({box.min.*axis, box.max.*axis});
    return std::vector(sides.begin(), sides.end());
  };
  const std::vector<double> xs = lines(&Point::x);
  const std::vector<double> ys = lines(&Point::y);
  const auto index = [](const auto& all, double at) {
    return std::ranges::lower_bound(all, at) - all.begin();
  };
  std::vector<std::uint8_t> filled(xs.size() * ys.size());
  for (const Box& box : boxes) {
    for (auto y = index(ys, box.min.y); ys[y] < box.max.y; ++y) {
      const auto row = filled.begin() + y * std::ssize(xs);
      std::fill(row + index(xs, box.min.x), row + index(xs, box.max.x), 1);
    }
  }
  std::vector<Polygon> polygons =
      TraceOutlines(filled, static_cast<int>(xs.size()), static_cast<int>(ys.size()));
  for (Polygon& polygon : polygons) {
    ForEachPoint(polygon, [&](Point& p) {
      p = {xs[static_cast<int>(p.x)], ys[static_cast<int>(p.y)]};
    });
  }
  return polygons;
}

}  // namespace tusk::internal
