#include "tests/support/roadmap.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <set>
#include <utility>

#include "tests/support/plane.h"

namespace tusk::oracle {
namespace {

// A point is given a size, which shuts seams: less than tusk's resolution, or more than it.
constexpr double kInnerPoint = 1e-9;
constexpr double kOuterPoint = 2e-4;
constexpr double kRoundingError = 1e-11;

// A regular polygon inside or outside a circle, off by about 1% of `reach`. Where that would take
// too many sides, as it does for a point, it is off by a small share of the circle instead.
std::vector<Point> Rounding(double radius, double reach, Bound bound) {
  const double error = std::max(0.01 * reach, (reach < 0.05 ? 0.006 : 0.001) * radius);
  const int sides = 4 * static_cast<int>(1 + 0.56 * std::sqrt(radius / std::max(error, 1e-4)));
  const double stretch = bound == Bound::kOuter ? 1 / std::cos(std::numbers::pi / sides) : 1;
  std::vector<Point> polygon;
  // Turned by half a side, so that sides lie along the axes, as walls often do.
  for (int i = 0; i < sides; ++i)
    polygon.push_back(OnCircle({}, radius * stretch, (i + 0.5) / sides));
  return polygon;
}

// A shortest path that bends at a corner has both of the corner's sides on one hand.
bool IsTangent(Point from, const Barriers::Corner& corner) {
  const double previous = Turn(from, corner.at, corner.previous);
  const double next = Turn(from, corner.at, corner.next);
  return std::min(previous, next) > -kRoundingError || std::max(previous, next) < kRoundingError;
}

}  // namespace

Barriers::Barriers(const Solids& solids, const Body& body, Bound bound) : solids_(solids) {
  RoundedHull hull(body);
  const double reach = hull.Reach();
  const bool outer = bound == Bound::kOuter;
  const double scale = outer ? 1.02 : 0.99;
  middle_ = hull.Middle();
  for (Point& corner : hull.corners) corner = PartWay(middle_, corner, scale);
  const double radius = hull.radius * scale + (outer ? kOuterPoint : kInnerPoint);
  for (const Solids::Edge& edge : solids.edges()) {
    const double thickness = outer ? edge.radius : std::max(0.0, edge.radius - kOuterPoint);
    const std::vector<Point> grown = ConvexSum(ConvexSum(edge.ends, hull.Mirrored()),
                                               Rounding(radius + thickness, reach, bound));
    barriers_.push_back({grown, BoxRound(grown)});
  }
}

// Clips the segment to the inner side of each of the polygon's sides.
bool Barriers::Enters(Point from, Point to, const Barrier& barrier) {
  double enters = 0;
  double leaves = 1;
  Point previous = barrier.hull.back();
  for (const Point corner : barrier.hull) {
    const double slack = kRoundingError * Apart(previous, corner);
    const double start = Turn(previous, corner, from) - slack;
    const double end = Turn(previous, corner, to) - slack;
    if (start <= 0 && end <= 0) return false;
    if (start <= 0) enters = std::max(enters, start / (start - end));
    if (end <= 0) leaves = std::min(leaves, start / (start - end));
    previous = corner;
  }
  return enters < leaves;
}

bool Barriers::IsClear(Point from, Point to) const {
  const Box box = BoxRound(std::array{from, to});
  const Point along = Minus(to, from);
  const auto meets_line = [&](const Box& other) {
    const Point size = Minus(other.max, other.min);
    return std::abs(Turn(from, to, other.min) + Turn(from, to, other.max)) <=
           std::abs(along.x) * size.y + std::abs(along.y) * size.x;
  };
  const auto blocks = [&](const Barrier& barrier) {
    return BoxesMeet(box, barrier.box) && meets_line(barrier.box) && Enters(from, to, barrier);
  };
  if (blocks(barriers_[last_blocker_])) return false;
  const auto blocker = std::find_if(barriers_.begin(), barriers_.end(), blocks);
  if (blocker == barriers_.end()) return true;
  last_blocker_ = static_cast<std::size_t>(blocker - barriers_.begin());
  return false;
}

bool Barriers::IsFree(Point p) const {
  return IsClear(p, p) && !solids_.IsInside(Plus(p, middle_));
}

std::vector<Barriers::Corner> Barriers::Corners() const {
  std::vector<Corner> corners;
  std::set<std::pair<double, double>> seen;
  for (const auto& [hull, box] : barriers_) {
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const Corner corner{hull[i], hull[(i + 1) % hull.size()], hull[(i + 2) % hull.size()]};
      if (seen.emplace(corner.at.x, corner.at.y).second && IsFree(corner.at))
        corners.push_back(corner);
    }
  }
  return corners;
}

std::vector<Point> Barriers::RimPointsFor(Point goal) const {
  std::vector<Point> points;
  for (const Barrier& barrier : barriers_) {
    Point a = barrier.hull.back();
    for (const Point b : barrier.hull) {
      points.push_back(PartWay(a, b, NearestShare(goal, a, b)));
      points.push_back(b);
      const Box box = BoxRound(std::array{a, b});
      for (const Barrier& other : std::span(barriers_.data(), &barrier)) {
        if (!BoxesMeet(box, other.box)) continue;
        Point c = other.hull.back();
        for (const Point d : other.hull) {
          const std::optional<double> share = MeetingShare(a, b, std::exchange(c, d), d);
          if (share) points.push_back(PartWay(a, b, *share));
        }
      }
      a = b;
    }
  }
  return points;
}

// Dijkstra's algorithm over all pairs, with no queue.
Roadmap::Roadmap(const Solids& solids, const Body& body, Bound bound, Point start)
    : barriers_(solids, body, bound) {
  if (!barriers_.IsFree(start)) return;
  std::vector<std::pair<Barriers::Corner, double>> open;
  for (const Barriers::Corner& corner : barriers_.Corners()) open.emplace_back(corner, kNoWay);
  open.emplace_back(Barriers::Corner{start, start, start}, 0);
  while (!open.empty()) {
    const auto nearest = std::min_element(
        open.begin(), open.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
    const auto [from, length] = *nearest;
    if (length == kNoWay) return;
    open.erase(nearest);
    reached_.push_back({from.at, length});
    for (auto& [to, best] : open) {
      if (!IsTangent(from.at, to) || !IsTangent(to.at, from)) continue;
      const double through = length + Apart(from.at, to.at);
      if (through < best && barriers_.IsClear(from.at, to.at)) best = through;
    }
  }
}

double Roadmap::LengthTo(Point goal) const { return LengthToAny({&goal, 1}); }

double Roadmap::LengthToAny(std::span<const Point> goals) const {
  double best = kNoWay;
  for (const Point goal : goals) {
    if (!barriers_.IsFree(goal)) continue;
    for (const auto& [at, length] : reached_) {
      const double through = length + Apart(at, goal);
      if (through < best && barriers_.IsClear(at, goal)) best = through;
    }
  }
  return best;
}

double Roadmap::GapTo(Point goal) const {
  if (reached_.empty()) return kNoWay;
  if (LengthTo(goal) < kNoWay) return 0;
  double gap = Apart(reached_.front().at, goal);
  for (const Reached& corner : reached_) gap = std::min(gap, Apart(corner.at, goal));
  std::vector<Point> rim = barriers_.RimPointsFor(goal);
  std::erase_if(rim, [&](Point p) { return Apart(p, goal) >= gap; });
  std::sort(rim.begin(), rim.end(),
            [&](Point a, Point b) { return Apart(a, goal) < Apart(b, goal); });
  const auto nearest =
      std::find_if(rim.begin(), rim.end(), [&](Point p) { return LengthTo(p) < kNoWay; });
  return nearest == rim.end() ? gap : Apart(*nearest, goal);
}

}  // namespace tusk::oracle
