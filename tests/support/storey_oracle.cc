#include "tests/support/storey_oracle.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "core/geometry/vec.h"

namespace tusk::oracle {

using internal::AtHeight;
using internal::kInfinity;

StoreyLattice::StoreyLattice(Storeys storeys, const Walker& walker, double radius)
    : storeys_(std::move(storeys)),
      walker_(walker),
      radius_(radius),
      width_(static_cast<int>((storeys_.bounds.max.x - storeys_.bounds.min.x) / kSpacing)),
      height_(static_cast<int>((storeys_.bounds.max.y - storeys_.bounds.min.y) / kSpacing)) {
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      std::vector<double> floors(storeys_.has_ground ? 1 : 0, 0.0);
      for (const Slab& slab : storeys_.slabs) {
        if (internal::Contains(slab.box, PointOf(x, y)))
          floors.push_back(slab.HeightAt(PointOf(x, y)));
      }
      floors.push_back(kInfinity);
      std::sort(floors.begin(), floors.end());
      std::vector<int>& column = columns_.emplace_back();
      for (std::size_t i = 0; i + 1 < floors.size(); ++i) {
        if (floors[i + 1] - floors[i] < walker.height) continue;
        column.push_back(static_cast<int>(nodes_.size()));
        nodes_.push_back({x, y, floors[i], floors[i + 1], {-1, -1, -1, -1}});
      }
    }
  }
  for (Node& node : nodes_) {
    for (int side = 0; side < 4; ++side) {
      const int x = node.x + std::array{1, 0, -1, 0}[side];
      const int y = node.y + std::array{0, 1, 0, -1}[side];
      if (x < 0 || y < 0 || x == width_ || y == height_) continue;
      for (const int index : columns_[y * width_ + x]) {
        const Node& other = nodes_[index];
        if (std::abs(other.height - node.height) <= walker.step &&
            std::min(other.ceiling, node.ceiling) - std::max(other.height, node.height) >=
                walker.height)
          node.next[side] = index;
      }
    }
  }
  fits_.resize(nodes_.size());
}

Point StoreyLattice::PointOf(int x, int y) const {
  return storeys_.bounds.min + Point{x + 0.5, y + 0.5} * kSpacing;
}

std::optional<int> StoreyLattice::NodeAt(const Point3& at, double error) const {
  const auto x = static_cast<int>(std::floor((at.x - storeys_.bounds.min.x) / kSpacing));
  const auto y = static_cast<int>(std::floor((at.y - storeys_.bounds.min.y) / kSpacing));
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return std::nullopt;
  for (const int node : columns_[y * width_ + x]) {
    if (std::abs(nodes_[node].height - at.z) <= error) return node;
  }
  return std::nullopt;
}

// Goes from point to point of the lattice, as near to a straight line as it can.
std::optional<int> StoreyLattice::Walk(int node, int x, int y, bool must_fit) const {
  for (int across = 0, up = 0; across < std::abs(x) || up < std::abs(y);) {
    const bool goes_across = (2 * across + 1) * std::abs(y) < (2 * up + 1) * std::abs(x);
    ++(goes_across ? across : up);
    node = nodes_[node].next[goes_across ? (x > 0 ? 0 : 2) : (y > 0 ? 1 : 3)];
    if (node < 0 || (must_fit && !Fits(node))) return std::nullopt;
  }
  return node;
}

bool StoreyLattice::Fits(int node) const {
  if (fits_[node]) return *fits_[node];
  const auto reach = static_cast<int>(radius_ / kSpacing);
  const auto is_free = [&](int x, int y) {
    const std::optional<int> touched = Walk(node, x, y, false);
    return touched && std::ranges::none_of(storeys_.pillars, [&](const Pillar& pillar) {
             const Node& there = nodes_[*touched];
             return internal::Distance2(PointOf(there.x, there.y), pillar.circle.center) <
                        internal::Square(pillar.circle.radius) &&
                    pillar.heights.min < there.height + walker_.height &&
                    pillar.heights.max > there.height + walker_.step - 0.5;
           });
  };
  bool fits = true;
  for (int y = -reach; y <= reach && fits; ++y) {
    const auto x = static_cast<int>(std::sqrt(internal::Square(radius_ / kSpacing) - y * y));
    fits = is_free(x, y) && is_free(-x, y) && is_free(y, x) && is_free(y, -x) &&
           is_free(x / 2, y / 2) && is_free(-x / 2, y / 2);
  }
  // A thin pillar may stand between those two rings.
  for (const Pillar& pillar : storeys_.pillars) {
    const Point out =
        (pillar.circle.center - PointOf(nodes_[node].x, nodes_[node].y)) * (1 / kSpacing);
    if (internal::Length(out) < reach)
      fits = fits && is_free(static_cast<int>(out.x), static_cast<int>(out.y));
  }
  fits_[node] = fits;
  return fits;
}

bool StoreyLattice::Fits(const Point3& at) const {
  const std::optional<int> node = NodeAt(at, 0.2);
  return node && Fits(*node);
}

std::vector<StoreyLattice::Reached> StoreyLattice::Flood(const Point3& from) const {
  std::vector<Reached> reached;
  std::vector<bool> closed(nodes_.size());
  std::vector<double> costs(nodes_.size(), kInfinity);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>>
      open;
  const auto offer = [&](std::optional<int> node, double cost) {
    if (node && cost < costs[*node] && Fits(*node)) open.emplace(costs[*node] = cost, *node);
  };
  for (offer(NodeAt(from, 0.2), 0); !open.empty();) {
    const auto [cost, node] = open.top();
    open.pop();
    if (closed[node]) continue;
    closed[node] = true;
    reached.push_back(
        {AtHeight(PointOf(nodes_[node].x, nodes_[node].y), nodes_[node].height), cost});
    for (int y = -2; y <= 2; ++y) {
      for (int x = -2; x <= 2; ++x) {
        if (std::gcd(x, y) == 1)
          offer(Walk(node, x, y, true), cost + std::sqrt(x * x + y * y) * kSpacing);
      }
    }
    for (const Link& link : storeys_.links) {
      if (NodeAt(AtHeight(link.from, link.from_height), 0.2) == node)
        offer(NodeAt(AtHeight(link.to, link.to_height), 0.2), cost + link.cost.value_or(0));
    }
  }
  return reached;
}

std::string StoreyLattice::FaultOf(const PathUpdate& path, double error) const {
  if (path.heights.size() != path.points.size()) return "it lacks heights";
  const auto point = [&path](std::size_t i) { return AtHeight(path.points[i], path.heights[i]); };
  std::optional<int> node = NodeAt(point(0), error);
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const std::string where = " on the way to point " + std::to_string(i);
    if (!node) return "it is on no floor" + where;
    if (std::ranges::count(path.links, i - 1) > 0) {
      const auto is_taken = [&](const Link& link) {
        return internal::Distance(path.points[i - 1], link.from) < kSpacing &&
               path.heights[i - 1] < link.from_height + error &&
               internal::Distance(path.points[i], link.to) < kSpacing &&
               path.heights[i] < link.to_height + error;
      };
      if (std::ranges::none_of(storeys_.links, is_taken)) return "there is no link" + where;
      node = NodeAt(point(i), error);
      continue;
    }
    const auto samples =
        static_cast<int>(internal::Distance(path.points[i - 1], path.points[i]) / kSpacing) + 1;
    for (int k = 1; k <= samples; ++k) {
      const double share = static_cast<double>(k) / samples;
      const Point at =
          (internal::Lerp(path.points[i - 1], path.points[i], share) - storeys_.bounds.min) *
          (1 / kSpacing);
      node = Walk(*node, static_cast<int>(at.x) - nodes_[*node].x,
                  static_cast<int>(at.y) - nodes_[*node].y, true);
      if (!node) return "the body does not fit " + std::to_string(share) + " of the way" + where;
      if (std::abs(nodes_[*node].height - std::lerp(path.heights[i - 1], path.heights[i], share)) >
          error)
        return "it leaves the floor" + where;
    }
  }
  return node ? "" : "it ends on no floor";
}

}  // namespace tusk::oracle
