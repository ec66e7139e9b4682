#include "tests/support/solids.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>
#include <variant>

#include "tools/scenes/outline.h"

namespace tusk::oracle {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

}  // namespace

double AllowedOverlap(const Body& body) { return 1e-3 * RoundedHull(body).Reach() + 1e-4; }

Solids::Solids(const Map& map) {
  if (map.floor.empty()) AddEdges(map.bounds, 0);
  for (const Polygon& polygon : map.floor) AddEdges(polygon, 0);
  for (std::size_t i = 0; i < map.features.size(); ++i) {
    if (const auto* obstacle = std::get_if<Obstacle>(&map.features[i].feature)) {
      AddEdges(obstacle->shape, i + 1);
    }
  }
  boxes_.emplace_back();
  for (const Edge& edge : edges_) boxes_[0].push_back(BoxRound(edge.ends, edge.radius));
  while (boxes_.back().size() > 1) {
    const std::vector<Box>& below = boxes_.back();
    std::vector<Box> pairs;
    for (std::size_t i = 0; i < below.size(); i += 2) {
      const Box& next = below[std::min(i + 1, below.size() - 1)];
      pairs.push_back(BoxRound(std::array{below[i].min, below[i].max, next.min, next.max}));
    }
    boxes_.push_back(std::move(pairs));
  }
}

void Solids::AddEdges(const Shape& shape, std::size_t owner) {
  const scenes::Outline outline = scenes::OutlineOf(shape);
  for (const std::vector<Point>& line : outline.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      edges_.push_back({{line[i - 1], line[i]}, outline.radius, owner, outline.filled});
    }
  }
}

void Solids::ForEdgesNear(const Box& box, const Visitor& visit) const {
  std::vector<std::pair<std::size_t, std::size_t>> pending{{boxes_.size() - 1, 0}};
  while (!pending.empty()) {
    const auto [level, i] = pending.back();
    pending.pop_back();
    if (i >= boxes_[level].size() || !BoxesMeet(boxes_[level][i], box)) continue;
    if (level == 0) {
      visit(edges_[i]);
    } else {
      pending.insert(pending.end(), {{level - 1, 2 * i}, {level - 1, 2 * i + 1}});
    }
  }
}

// A ray from `p` that crosses an owner's rings an odd number of times began inside it. The floor
// counts the other way round.
bool Solids::IsInside(Point p) const {
  std::set<std::size_t> odd{0};
  ForEdgesNear({p, {kFar, p.y}}, [&](const Edge& edge) {
    const auto [a, b] = edge.ends;
    const bool crosses = (a.y > p.y) != (b.y > p.y) && (Turn(a, b, p) > 0) == (b.y > a.y);
    if (edge.encloses && crosses && odd.erase(edge.owner) == 0) odd.insert(edge.owner);
  });
  return !odd.empty();
}

double Solids::DepthInside(Point p) const {
  double nearest = kFar;
  for (double reach = 1e-3; nearest > reach / 4 && reach < kFar; reach *= 4) {
    ForEdgesNear(BoxRound({&p, 1}, reach), [&](const Edge& edge) {
      nearest = std::min(nearest, ApartFromSegment(p, edge.ends[0], edge.ends[1]));
    });
  }
  return -nearest;
}

double Solids::Clearance(const Body& body, Point from, Point to, double enough) const {
  const RoundedHull hull(body);
  // The body meets an edge just where its position is in the edge plus the mirrored body. With
  // the move mirrored too, that is one point against one convex shape.
  const std::vector<Point> swept = ConvexSum(hull.Mirrored(), std::array{Point{}, Minus(from, to)});
  const Point first = Plus(from, hull.Middle());
  const Point last = Plus(to, hull.Middle());
  // The middle of the body can pass into or out of an obstacle only at these shares of the move.
  std::vector<double> shares{0, 1};
  double least = enough;
  ForEdgesNear(BoxRound(std::array{from, to}, hull.Reach() + enough), [&](const Edge& edge) {
    const auto [a, b] = edge.ends;
    const std::vector<Point> meeting = ConvexSum(swept, std::array{Minus(a, from), Minus(b, from)});
    const double gap = SignedDistance({}, meeting);
    least = std::min(least, gap - edge.radius - hull.radius);
    if (gap > 1e-9) return;
    shares.insert(shares.end(), {NearestShare(a, first, last), NearestShare(b, first, last),
                                 MeetingShare(first, last, a, b).value_or(0)});
  });
  std::sort(shares.begin(), shares.end());
  shares.erase(std::unique(shares.begin(), shares.end()), shares.end());
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const Point p = PartWay(first, last, (shares[i - 1] + shares[i]) / 2);
    if (!IsInside(p)) continue;
    least =
        std::min(least, DepthInside(p) - hull.radius +
                            SignedDistance(hull.Middle(), ConvexSum(hull.corners, {{Point{}}})));
  }
  return least;
}

double Solids::Clearance(const Body& body, std::span<const Point> path,
                         std::span<const std::size_t> links, double enough) const {
  double least = Clearance(body, path.front(), path.front(), enough);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const bool jumps = std::find(links.begin(), links.end(), i - 1) != links.end();
    least = std::min(least, Clearance(body, path[jumps ? i : i - 1], path[i], enough));
  }
  return least;
}

}  // namespace tusk::oracle
