#include "core/smooth/relax.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/pacing.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {
namespace {

constexpr int kMaxRounds = 12;
constexpr double kSettled = 2e-4;  // A round that saves less than this share is the last.
constexpr std::size_t kMaxSkipped = 6;

class Relaxer {
 public:
  Relaxer(Pacer& pacer, const Stepper& stepper, StringPuller& puller, std::vector<Point>& walk)
      : pacer_(pacer),
        stepper_(stepper),
        puller_(puller),
        walk_(walk),
        offset_(EdgeOffset(stepper.collider.snapshot())) {}

  Task<bool> Settle() {
    double cost = stepper_.terrain.Cost(walk_);
    for (int round = 0; round < kMaxRounds; ++round) {
      co_await DropBends();
      BendAtEdges();
      co_await TightenStretches();
      co_await InChunks(pacer_, std::max<std::size_t>(walk_.size(), 2) - 2, 1,
                        [&](std::size_t i) { Slide(i + 1, cost * kSettled); });
      const double before = std::exchange(cost, stepper_.terrain.Cost(walk_));
      if (before - cost <= before * kSettled) break;
    }
    co_return true;
  }

  // The cheapest way through the bends in their order. Near ties go to the one with fewer.
  Task<bool> DropBends() {
    std::vector<double> costs(walk_.size(), 0);
    std::vector<std::size_t> before(walk_.size(), 0);
    for (std::size_t to = 1; to < walk_.size(); ++to) {
      if (pacer_.budget().OutOfTime()) co_await pacer_.Pause();
      before[to] = to - 1;
      costs[to] = costs[to - 1] + stepper_.terrain.Cost(walk_[to - 1], walk_[to]);
      for (std::size_t skipped = 1; skipped < to && skipped <= kMaxSkipped; ++skipped) {
        const std::size_t from = to - 1 - skipped;
        const double cost = costs[from] + stepper_.Cost(walk_[from], walk_[to]);
        if (cost <= costs[to] + 4 * offset_) {
          costs[to] = cost;
          before[to] = from;
        }
      }
    }
    std::vector<Point> kept{walk_.back()};
    for (std::size_t i = walk_.size() - 1; i > 0; i = before[i]) kept.push_back(walk_[before[i]]);
    walk_.assign(kept.rbegin(), kept.rend());
    co_return true;
  }

 private:
  // Puts a bend just on the cheaper side of each edge that the walk crosses.
  void BendAtEdges() {
    std::vector<Point> bent{walk_[0]};
    for (std::size_t i = 1; i < walk_.size(); ++i) {
      const Point from = walk_[i - 1];
      const Point along = Unit(walk_[i] - from);
      const std::span<const double> breaks = stepper_.terrain.Breaks(from, walk_[i]);
      for (const double distance : std::vector<double>(breaks.begin(), breaks.end())) {
        const Point before = from + along * (distance - offset_);
        const Point after = from + along * (distance + offset_);
        if (std::min(Distance(before, bent.back()), Distance(after, walk_[i])) < 8 * offset_)
          continue;
        const Terrain::Ground ground_before = stepper_.terrain.GroundAt(before);
        const Terrain::Ground ground_after = stepper_.terrain.GroundAt(after);
        if (ground_before.factor == ground_after.factor) continue;
        bent.push_back(ground_before.factor < ground_after.factor ? before : after);
      }
      bent.push_back(walk_[i]);
    }
    walk_ = std::move(bent);
  }

  // The direction of a priced edge that a bend lies on.
  std::optional<Point> EdgeAt(Point p) const {
    std::optional<Point> along;
    stepper_.collider.ForEachEdgeNear(p, p, 3 * offset_, [&](const Vertex& edge) {
      const Point away = p - NearestOnSegment(p, edge.at, edge.next());
      const double radius = edge.shape->radius();
      if (std::abs(Length(away) - radius) <= 3 * offset_ && stepper_.terrain.IsPriced(edge)) {
        along = radius > 0 ? Left(Unit(away)) : Unit(edge.next() - edge.at);
      }
    });
    return along;
  }

  Task<bool> TightenStretches() {
    std::vector<Point> tight{walk_[0]};
    std::size_t first = 0;
    for (std::size_t i = 1; i < walk_.size(); ++i) {
      if (i + 1 < walk_.size() && !EdgeAt(walk_[i])) continue;
      AppendTightened(std::span(walk_).subspan(first, i - first + 1), tight);
      first = i;
      if (pacer_.budget().OutOfTime()) co_await pacer_.Pause();
    }
    walk_ = std::move(tight);
    co_return true;
  }

  // The string knows nothing of areas, so where it cuts into a costly one the halves are tried.
  void AppendTightened(std::span<const Point> stretch, std::vector<Point>& out) {
    const std::size_t start = out.size() - 1;
    puller_.Tighten(stepper_.collider, stretch, out);
    if (stretch.size() <= 2 ||
        stepper_.terrain.Cost(std::span(out).subspan(start)) <= stepper_.terrain.Cost(stretch)) {
      return;
    }
    out.resize(start + 1);
    const std::size_t middle = stretch.size() / 2;
    AppendTightened(stretch.first(middle + 1), out);
    AppendTightened(stretch.subspan(middle), out);
  }

  // A bend on an edge moves along it. Any other tries its own two legs, which takes it up to
  // whatever area it is going round.
  void Slide(std::size_t i, double finest) {
    const std::optional<Point> edge = EdgeAt(walk_[i]);
    if (edge) {
      SlideAlong(i, *edge, finest);
    } else {
      SlideAlong(i, Unit(walk_[i + 1] - walk_[i]), 16 * finest);
      SlideAlong(i, Unit(walk_[i - 1] - walk_[i]), 16 * finest);
    }
  }

  void SlideAlong(std::size_t i, Point along, double finest) {
    const Point from = walk_[i - 1];
    const Point to = walk_[i + 1];
    double least = stepper_.terrain.Cost(from, walk_[i]) + stepper_.terrain.Cost(walk_[i], to);
    const auto try_move = [&](double distance) {
      const Point at = walk_[i] + along * distance;
      // A body that lies away from its position could take that out of the tree.
      if (!Contains(stepper_.collider.snapshot().root().quad.box(), at)) return false;
      if (!stepper_.IsClear(from, at) || !stepper_.IsClear(at, to)) return false;
      const double cost = stepper_.terrain.Cost(from, at) + stepper_.terrain.Cost(at, to);
      if (cost >= least - offset_) return false;
      least = cost;
      walk_[i] = at;
      return true;
    };
    double step = std::max(Distance(from, walk_[i]), Distance(walk_[i], to)) / 2;
    for (int tries = 0; tries < 24 && step > finest; ++tries) {
      if (!try_move(step) && !try_move(-step)) step /= 2;
    }
  }

  Pacer& pacer_;
  const Stepper& stepper_;
  StringPuller& puller_;
  std::vector<Point>& walk_;
  double offset_;
};

}  // namespace

Task<bool> Relax(Pacer& pacer, Stepper stepper, StringPuller& puller, Effort effort,
                 std::vector<Point>& walk) {
  Relaxer relaxer(pacer, stepper, puller, walk);
  if (effort == Effort::kFull) co_await relaxer.Settle();
  co_return co_await relaxer.DropBends();
}

}  // namespace tusk::internal
