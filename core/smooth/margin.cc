#include "core/smooth/margin.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/pacing.h"

namespace tusk::internal {
namespace {

constexpr int kRounds = 4;
constexpr std::size_t kPointsPerChunk = 8;
// About how many points a walk is cut into, at most.
constexpr double kMaxPoints = 4096;
constexpr double kMaxHastyPoints = 64;
// Points are pushed this much past the margin, since the chords between them cut back in.
constexpr double kOvershoot = 1.05;

class Easer {
 public:
  Easer(const Stepper& stepper, double margin, Effort effort, std::vector<Point>& walk)
      : stepper_(stepper), body_(stepper.collider.body()), margin_(margin), walk_(walk) {
    double length = 0;
    for (std::size_t i = 1; i < walk.size(); ++i) length += Distance(walk[i - 1], walk[i]);
    spacing_ = std::max(std::sqrt(0.4 * margin * (margin + body_.inner_radius())),
                        length / (effort == Effort::kFull ? kMaxPoints : kMaxHastyPoints));
  }

  Task<bool> Run(Pacer& pacer) {
    for (int round = 0; round < kRounds; ++round) {
      std::vector<Point> finer{walk_[0]};
      co_await InChunks(pacer, walk_.size() - 1, kPointsPerChunk,
                        [&](std::size_t i) { Halve(walk_[i], walk_[i + 1], finer); });
      walk_ = std::move(finer);
      co_await InChunks(pacer, walk_.size() - 2, kPointsPerChunk,
                        [this](std::size_t i) { Push(i + 1); });
    }
    co_return co_await Simplify(pacer);
  }

 private:
  struct Room {
    double gap;  // Between the body and the nearest wall, up to a little over the margin.
    Point away;  // From that wall.
  };

  Room RoomAlong(Point p, Point q) const {
    Room room{margin_ * kOvershoot, {}};
    const Point a = p + body_.center();
    const Point b = q + body_.center();
    stepper_.collider.ForEachEdgeNear(
        a, b, body_.outer_radius() + room.gap, [&](const Vertex& edge) {
          if (!stepper_.collider.IsSolid(edge)) return;
          for (const Point away : {a - NearestOnSegment(a, edge.at, edge.next()),
                                   b - NearestOnSegment(b, edge.at, edge.next()),
                                   NearestOnSegment(edge.at, a, b) - edge.at}) {
            const double gap = Length(away) - edge.shape->radius() - body_.HalfExtent(Unit(away));
            if (gap < room.gap) room = {gap, Unit(away)};
          }
        });
    return room;
  }

  void Halve(Point p, Point q, std::vector<Point>& out) const {
    if (Distance(p, q) > spacing_ && RoomAlong(p, q).gap < margin_) {
      Halve(p, Lerp(p, q, 0.5), out);
      Halve(Lerp(p, q, 0.5), q, out);
    } else {
      out.push_back(q);
    }
  }

  // Takes the longest step away from the nearest wall that gains as much room as it should, which
  // stops it in the middle of a passage.
  void Push(std::size_t i) {
    Room room = RoomAlong(walk_[i], walk_[i]);
    const Terrain::Ground ground = stepper_.terrain.GroundAt(walk_[i]);
    for (double step = margin_ * kOvershoot - room.gap; step > margin_ / 128; step /= 2) {
      const Point at = walk_[i] + room.away * step;
      const Room there = RoomAlong(at, at);
      if (there.gap > room.gap + step / 2 && !stepper_.collider.IsBuried(at) &&
          stepper_.IsClear(walk_[i - 1], at) && stepper_.IsClear(at, walk_[i + 1]) &&
          !ground.IsCheaperThan(stepper_.terrain.GroundAt(at))) {
        walk_[i] = at;
        room = there;
      }
    }
  }

  // Skips points for as long as the chord stays clear, keeps their room and costs no more.
  Task<bool> Simplify(Pacer& pacer) {
    std::vector<double> gaps;
    co_await InChunks(pacer, walk_.size(), kPointsPerChunk, [&](std::size_t i) {
      gaps.push_back(std::min(margin_, RoomAlong(walk_[i], walk_[i]).gap));
    });
    std::vector<Point> kept{walk_[0]};
    for (std::size_t from = 0; from + 1 < walk_.size();) {
      std::size_t to = from + 1;
      double cost = stepper_.terrain.Cost(walk_[from], walk_[to]);
      for (; to + 1 < walk_.size(); ++to) {
        if (pacer.budget().OutOfTime()) co_await pacer.Pause();
        cost += stepper_.terrain.Cost(walk_[to], walk_[to + 1]);
        if (stepper_.Cost(walk_[from], walk_[to + 1]) > cost * (1 + 1e-9) ||
            !KeepsRoom(from, to + 1, gaps))
          break;
      }
      kept.push_back(walk_[to]);
      from = to;
    }
    walk_ = std::move(kept);
    co_return true;
  }

  // Each stretch of the chord is held to the room that the walk had beside it.
  bool KeepsRoom(std::size_t from, std::size_t to, const std::vector<double>& gaps) const {
    const double give = margin_ / 50;
    if (RoomAlong(walk_[from], walk_[to]).gap >= margin_ - give) return true;
    Point last = walk_[from];
    for (std::size_t i = from + 1; i <= to; ++i) {
      const Point beside = NearestOnSegment(walk_[i], walk_[from], walk_[to]);
      if (RoomAlong(last, beside).gap < std::min(gaps[i - 1], gaps[i]) - give) return false;
      last = beside;
    }
    return true;
  }

  const Stepper& stepper_;
  const BodyShape& body_;
  double margin_;
  double spacing_ = 0;
  std::vector<Point>& walk_;
};

}  // namespace

Task<bool> KeepMargin(Pacer& pacer, Stepper stepper, double margin, Effort effort,
                      std::vector<Point>& walk) {
  // No room is wider than the world.
  margin = std::min(margin, LongerSide(stepper.collider.snapshot().bounds()));
  if (margin <= stepper.collider.body().slack() || walk.size() < 2) co_return true;
  Easer easer(stepper, margin, effort, walk);
  co_return co_await easer.Run(pacer);
}

}  // namespace tusk::internal
