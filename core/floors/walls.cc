#include "core/floors/walls.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace tusk::internal {
namespace {

// The corner that keeps a stretch from being one wall: the farthest into the floor, which is on the
// left, or else the farthest beyond the tolerance, or else one where it doubles back, as the wall
// between two flights of stairs does.
std::optional<std::size_t> WorstCorner(std::span<const Point> corners, std::size_t first,
                                       std::size_t last, double tolerance) {
  const Point along = corners[last] - corners[first];
  const double length2 = Length2(along);
  std::pair<double, double> worst{0, Square(tolerance) * length2};
  std::optional<std::size_t> index;
  std::optional<std::size_t> turnabout;
  std::size_t farthest = first;
  for (std::size_t i = first + 1; i < last; ++i) {
    const Point out = corners[i] - corners[first];
    const double gain = Dot(along, corners[i] - corners[farthest]);
    if (gain > 0) farthest = i;
    if (gain < 0 && 4 * Square(gain) > length2 && farthest > first && !turnabout)
      turnabout = farthest;
    const double aside = Cross(along, out);
    const bool is_beside = length2 > 0 && Dot(along, out) >= 0 && Dot(along, out) <= length2;
    const double inward =
        is_beside ? aside : Distance2ToSegment(corners[i], corners[first], corners[last]);
    const std::pair<double, double> fault{std::max(inward, 0.0), Square(aside)};
    if (fault > worst) {
      worst = fault;
      index = i;
    }
  }
  return index ? index : turnabout;
}

// Douglas and Peucker's method, kept to one side. Returns the corners that stay, with both ends.
std::vector<std::size_t> Straighten(std::span<const Point> corners, double tolerance) {
  std::vector<std::size_t> kept{0};
  for (std::vector<std::size_t> ends{corners.size() - 1}; !ends.empty();) {
    if (const auto worst = WorstCorner(corners, kept.back(), ends.back(), tolerance)) {
      ends.push_back(*worst);
      continue;
    }
    while (kept.size() > 1 && !WorstCorner(corners, kept[kept.size() - 2], ends.back(), tolerance))
      kept.pop_back();
    kept.push_back(ends.back());
    ends.pop_back();
  }
  return kept;
}

}  // namespace

WallTracer::WallTracer(const FloorWindow& window)
    : window_(window),
      tolerance_(window.girth().straightens_walls ? 1 : 0),
      slots_(new std::uint32_t[std::size_t{4} * window.size()]),
      places_(new std::uint32_t[std::size_t{4} * window.size()]) {
  for (const Chain& chain :
       Chains(window.rim(), [&](auto floor) { return window.IsNeeded(floor); })) {
    const std::vector<Point> corners = CornersOf(chain.sides);
    const std::vector<std::size_t> kept = Straighten(corners, tolerance_);
    for (std::size_t wall = 0; wall + 1 < kept.size(); ++wall) {
      const auto on_wall = [&](std::size_t i) {
        return NearestOnSegment(corners[i], corners[kept[wall]], corners[kept[wall + 1]]);
      };
      for (std::size_t i = kept[wall]; i < kept[wall + 1]; ++i) {
        slots_[chain.sides[i]] = static_cast<std::uint32_t>(straightened_.size());
        straightened_.push_back({on_wall(i), on_wall(i + 1), i == kept[wall]});
      }
    }
  }
}

// The outlines of some floors, as far as they lie in the tile.
template <class IsIn>
std::vector<WallTracer::Chain> WallTracer::Chains(std::span<const FloorWindow::Index> floors,
                                                  const IsIn& is_in) {
  const auto is_edge = [&](FloorWindow::Index floor, std::uint32_t side) {
    return window_.Next(floor, side) == floor || !is_in(window_.Next(floor, side));
  };
  std::vector<Side> sides;
  for (const FloorWindow::Index floor : floors) {
    for (std::uint32_t side = 0; side < 4 && window_.IsInTile(floor); ++side) {
      if (!is_edge(floor, side)) continue;
      places_[4 * floor + side] = static_cast<std::uint32_t>(sides.size());
      sides.push_back(4 * floor + side);
    }
  }
  // The next side is found by turning about the corner that this one ends at.
  constexpr std::uint32_t kLeavesTile = ~0U;
  std::vector<std::uint32_t> next(sides.size(), kLeavesTile);
  std::vector<bool> follows(sides.size());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    FloorWindow::Index floor = sides[i] / 4;
    std::uint32_t side = (sides[i] + 1) % 4;
    for (; window_.IsInTile(floor) && !is_edge(floor, side); side = (side + 3) % 4)
      floor = window_.Next(floor, side);
    if (window_.IsInTile(floor)) follows[next[i] = places_[4 * floor + side]] = true;
  }
  std::vector<Chain> chains;
  std::vector<bool> taken(sides.size());
  for (const bool is_loop : {false, true}) {
    for (std::uint32_t first = 0; first < sides.size(); ++first) {
      if (taken[first] || follows[first] != is_loop) continue;
      Chain& chain = chains.emplace_back(Chain{{}, is_loop});
      for (std::uint32_t i = first; i != kLeavesTile && !taken[i]; i = next[i]) {
        taken[i] = true;
        chain.sides.push_back(sides[i]);
      }
      // A loop begins at a corner that would stay anyway.
      const auto order = [this](Side side) {
        return std::pair(CornerOf(side, 0).y, CornerOf(side, 0).x);
      };
      if (is_loop)
        std::rotate(chain.sides.begin(), std::ranges::min_element(chain.sides, {}, order),
                    chain.sides.end());
    }
  }
  return chains;
}

// The side's first corner or, one ahead, its last.
Point WallTracer::CornerOf(Side side, std::uint32_t ahead) const {
  static constexpr std::array<Point, 4> kCorners{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  const FloorWindow::Item& floor = window_[side / 4];
  return Point{static_cast<double>(floor.x), static_cast<double>(floor.y)} +
         kCorners[(side + ahead) % 4];
}

std::vector<Point> WallTracer::CornersOf(std::span<const Side> sides) const {
  std::vector<Point> corners;
  corners.reserve(sides.size() + 1);
  for (const Side side : sides) corners.push_back(CornerOf(side, 0));
  corners.push_back(CornerOf(sides.back(), 1));
  return corners;
}

std::vector<Point> WallTracer::RunOfWall(std::span<const Side> sides) const {
  std::vector<Point> points;
  for (const Side side : sides) {
    if (points.empty() || WallAt(side).bends) points.push_back(WallAt(side).from);
  }
  points.push_back(WallAt(sides.back()).to);
  return points;
}

void WallTracer::Trace(std::span<const FloorWindow::Index> shown, std::span<const SheetId> marks,
                       SheetId sheet, Point offset, std::vector<ShapePtr>& walls) {
  const Point corner{static_cast<double>(window_.first_cell().x),
                     static_cast<double>(window_.first_cell().y)};
  for (Chain& chain : Chains(shown, [&](auto floor) {
         return marks[floor] == sheet || window_.OwnerOf(floor) == sheet;
       })) {
    std::vector<Side>& sides = chain.sides;
    const auto differ = [this](Side a, Side b) { return IsWall(a) != IsWall(b); };
    const auto change = std::ranges::adjacent_find(sides, differ);
    const bool wraps = chain.is_loop && change != sides.end();
    if (wraps) std::rotate(sides.begin(), change + 1, sides.end());
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
      while (end < sides.size() && !differ(sides[first], sides[end])) ++end;
      const std::span<const Side> run = std::span(sides).subspan(first, end - first);
      const bool is_wall = IsWall(run[0]);
      std::vector<Point> points = is_wall ? RunOfWall(run) : std::vector<Point>();
      if (!is_wall) {
        // Its ends reach across to the straightened walls, so that no gap is left.
        if (first > 0 || wraps)
          points.push_back(WallAt(first > 0 ? sides[first - 1] : sides.back()).to);
        const std::vector<Point> corners = CornersOf(run);
        for (const std::size_t i : Straighten(corners, tolerance_)) points.push_back(corners[i]);
        if (end < sides.size() || wraps) points.push_back(WallAt(sides[end % sides.size()]).from);
      }
      for (Point& point : points) point = (corner + point) * window_.gait().cell + offset;
      walls.push_back(CollisionShape::OfAtlasWall(points, !is_wall));
    }
  }
}

}  // namespace tusk::internal
