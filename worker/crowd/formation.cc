#include "worker/crowd/formation.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/geometry/vec.h"

namespace tusk::internal::crowd {
namespace {

constexpr double kSine60 = 0.8660254037844386;
constexpr std::array<Point, 6> kHexagon{
    {{1, 0}, {0.5, kSine60}, {-0.5, kSine60}, {-1, 0}, {-0.5, -kSine60}, {0.5, -kSine60}}};
// A wall may push spots this much nearer each other. It lets a row run along any corridor.
constexpr double kLeastSpacing = 0.84;

// Spreads from the goal like spilled water, so it never crosses a wall. Spots in sight of the goal
// come first, the nearest of them first.
class Spill {
 public:
  Spill(Point center, double spacing, std::span<BodyView* const> views)
      : center_(center), spacing_(spacing), views_(views) {
    front_.push({false, 0, center.x, center.y});
  }

  std::vector<Point> Take(std::size_t count) {
    std::vector<Point> spots;
    while (spots.size() < count && !front_.empty()) {
      const auto [hidden, walk, x, y] = front_.top();
      front_.pop();
      if (!HasRoom({x, y})) continue;
      spots.push_back({x, y});
      taken_[CellOf({x, y})].push_back({x, y});
      for (const Point way : kHexagon) Offer({x, y}, walk, way);
    }
    return spots;
  }

 private:
  using Cell = std::pair<std::int64_t, std::int64_t>;
  using Candidate = std::tuple<bool, double, double, double>;  // Hidden, walk, x, y.

  Cell CellOf(Point p) const {
    const Point cell = (p - center_) * (1 / spacing_);
    return {static_cast<std::int64_t>(std::floor(cell.x)),
            static_cast<std::int64_t>(std::floor(cell.y))};
  }

  bool HasRoom(Point p) const {
    const Cell middle = CellOf(p);
    for (int i = 0; i < 9; ++i) {
      const auto cell = taken_.find(Cell{middle.first + i % 3 - 1, middle.second + i / 3 - 1});
      if (cell == taken_.end()) continue;
      for (const Point other : cell->second) {
        if (Distance(p, other) < kLeastSpacing * spacing_) return false;
      }
    }
    return true;
  }

  bool IsClear(Point from, Point to) const {
    return std::all_of(views_.begin(), views_.end(),
                       [&](BodyView* view) { return view->IsClear(from, to); });
  }

  void Offer(Point from, double walk, Point way) {
    const std::optional<Point> spot = views_[0]->NearestFit(from + way * spacing_, 0.6 * spacing_);
    if (!spot || !HasRoom(*spot) || !IsClear(from, *spot)) return;
    const bool hidden = !IsClear(center_, *spot);
    front_.push({hidden, hidden ? walk + spacing_ : Distance(center_, *spot), spot->x, spot->y});
  }

  Point center_;
  double spacing_;
  std::span<BodyView* const> views_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> front_;
  absl::flat_hash_map<Cell, std::vector<Point>> taken_;  // Only ever looked up.
};

// Indices from front to back in ranks, and from side to side within each.
std::vector<std::size_t> InRanks(std::span<const Point> points, Point forward) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto sort_along = [&](std::span<std::size_t> part, Point way) {
    std::stable_sort(part.begin(), part.end(), [&](std::size_t a, std::size_t b) {
      return Dot(points[a], way) > Dot(points[b], way);
    });
  };
  sort_along(order, forward);
  const auto width = static_cast<std::size_t>(std::sqrt(static_cast<double>(order.size())));
  for (std::size_t first = 0; first < order.size(); first += width) {
    sort_along(std::span(order).subspan(first, std::min(width, order.size() - first)),
               Left(forward));
  }
  return order;
}

}  // namespace

std::vector<Point> SpotsAround(Point goal, std::span<const Point> members, double spacing,
                               std::span<BodyView* const> views) {
  const double extent = spacing * std::sqrt(static_cast<double>(members.size()));
  std::vector<Point> spots;
  if (const std::optional<Point> center = views[0]->NearestWayOut(goal, 4 * extent)) {
    spots = Spill(*center, spacing, views).Take(members.size());
  }
  spots.resize(members.size(), goal);

  // The leaders take the far spots, so that nobody has to push through those who have stopped.
  Point forward;
  for (const Point member : members) forward = forward + (goal - member);
  const std::vector<std::size_t> who = InRanks(members, Unit(forward));
  const std::vector<std::size_t> where = InRanks(spots, Unit(forward));
  std::vector<Point> assigned(members.size());
  for (std::size_t i = 0; i < who.size(); ++i) assigned[who[i]] = spots[where[i]];
  return assigned;
}

}  // namespace tusk::internal::crowd
