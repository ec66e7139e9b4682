#include "core/smooth/margin.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace tusk::internal {
namespace {

// As shares of the margin. Points are pushed past it, since the chords between them cut back in.
constexpr double kOvershoot = 1.06;
constexpr double kGive = 0.02;
constexpr int kDeepestSplit = 16;

// Pushes out each bend, and then each leg at the corner that comes nearest, quickhull fashion.
class Easer {
 public:
  // Unless `is_careful`, no change is swept or priced.
  Easer(const Stepper& stepper, double margin, bool is_careful)
      : stepper_(stepper),
        body_(stepper.collider.body()),
        margin_(margin),
        is_careful_(is_careful) {}

  // `from` is where the bend before has been pushed to.
  Point PushBend(Point from, std::span<const Point, 3> bends) const {
    const auto [before, bend, to] = std::tie(bends[0], bends[1], bends[2]);
    // The legs pass a corner nearer than the bend between them does.
    const double cosine =
        std::sqrt(std::max(0.75, (1 + Dot(Unit(bend - before), Unit(to - bend))) / 2));
    const double reach = body_.inner_radius() + margin_;
    return Pushed(from, bend, to, margin_ * (1 + kGive) + reach * (1 / cosine - 1));
  }

  void AppendLeg(Point p, Point q, std::vector<Point>& out) {
    corners_.clear();
    bool is_tight_at_p = false;
    bool is_tight_at_q = false;
    ForEachWallNear(p, q, 2 * margin_, [&](const Vertex& edge) {
      corners_.push_back({edge.at - body_.center(), edge.shape->radius()});
      is_tight_at_p = is_tight_at_p || IsTight(p, edge);
      is_tight_at_q = is_tight_at_q || IsTight(q, edge);
    });
    // From a place that is against a wall, the leg must get away from it soon.
    const Point ramp = Unit(q - p) * (2 * margin_);
    if (is_tight_at_p && Distance(p, q) > 4 * margin_) {
      if (const Point at = Pushed(p, p + ramp, q, margin_ * kOvershoot); at != p + ramp) {
        Split(p, at, corners_, 0, out);
        p = at;
      }
    }
    if (is_tight_at_q && Distance(p, q) > 4 * margin_) {
      const Point before = q + Unit(p - q) * (2 * margin_);
      if (const Point at = Pushed(p, before, q, margin_ * kOvershoot); at != before) {
        Split(p, at, corners_, 0, out);
        p = at;
      }
    }
    Split(p, q, corners_, 0, out);
  }

 private:
  struct Corner {
    Point at;  // Less the body's centre.
    double radius;
  };
  struct Room {
    double gap;  // Between the body and a wall.
    Point away;  // From that wall.
  };

  template <class Visit>
  void ForEachWallNear(Point p, Point q, double gap, const Visit& visit) const {
    Collider& collider = stepper_.collider;
    collider.ForEachEdgeNear(p + body_.center(), q + body_.center(), body_.outer_radius() + gap,
                             [&](const Vertex& edge) {
                               if (collider.IsSolid(edge)) visit(edge);
                             });
  }

  Room RoomOf(Point away, double radius) const {
    const double length = Length(away);
    const Point unit = length > 0 ? away * (1 / length) : Point{1, 0};
    return {length - radius - body_.HalfExtent(unit), unit};
  }
  Room RoomAt(Point p, const Vertex& edge) const {
    const Point center = p + body_.center();
    return RoomOf(center - NearestOnSegment(center, edge.at, edge.next()), edge.shape->radius());
  }
  bool IsTight(Point p, const Vertex& edge) const {
    const double reach = body_.outer_radius() + edge.shape->radius() + margin_;
    return Distance2ToSegment(p + body_.center(), edge.at, edge.next()) < Square(reach) &&
           RoomAt(p, edge).gap < margin_ * (1 - kGive);
  }

  // Moves `at` away from the nearest wall, until it has the gap or another wall is as near. In a
  // corner it then moves on between the two.
  Point Pushed(Point from, Point at, Point to, double gap) const {
    absl::InlinedVector<Room, 16> rooms;
    ForEachWallNear(at, at, 2 * gap,
                    [&](const Vertex& edge) { rooms.push_back(RoomAt(at, edge)); });
    Point push;
    Point away;
    for (int stage = 0; stage < 2 && !rooms.empty(); ++stage) {
      const auto gap_to = [&](const Room& room) { return room.gap + Dot(room.away, push); };
      const Room& nearest = *std::ranges::min_element(rooms, {}, gap_to);
      if (stage == 0) away = nearest.away;
      const double rate = Dot(away, nearest.away);
      if (gap_to(nearest) >= gap || rate < 0.3) break;
      double step = (gap - gap_to(nearest)) / rate;
      const Room* stop = nullptr;
      for (const Room& room : rooms) {
        const double closing = rate - Dot(away, room.away);
        if (closing <= kGive || gap_to(room) - gap_to(nearest) >= step * closing) continue;
        step = (gap_to(room) - gap_to(nearest)) / closing;
        stop = &room;
      }
      push = push + away * step;
      if (stop == nullptr) break;
      away = Unit(away + stop->away);
    }
    for (; Length(push) > margin_ * kGive; push = push * 0.5) {
      if (!is_careful_ || MayMove(from, at, at + push, to)) return at + push;
    }
    return at;
  }

  // It may cost only as much more as it is longer.
  bool MayMove(Point from, Point at, Point moved, Point to) const {
    Terrain& terrain = stepper_.terrain;
    if (!Contains(stepper_.collider.snapshot().root().quad.box(), moved) ||
        !stepper_.IsClear(from, moved) || !stepper_.IsClear(moved, to))
      return false;
    const std::array before{from, at, to};
    const std::array after{from, moved, to};
    const Terrain::Ground ground = terrain.AreasAt(at);
    if (ground.IsCheaperThan(terrain.AreasAt(moved))) return false;
    // The cells of a cost grid differ a little wherever it goes.
    const double leeway = terrain.CellSizeIn(BoxOf(after)) < kInfinity ? 0.01 : 1e-9;
    return terrain.Cost(after) <=
           terrain.Cost(before) * (1 + leeway) +
               terrain.GroundAt(at).factor * (LengthOf(after) - LengthOf(before));
  }

  void Split(Point p, Point q, std::span<Corner> corners, int depth, std::vector<Point>& out) {
    const Point along = Unit(q - p);
    const double length = Distance(p, q);
    const auto ahead = [&](const Corner& corner) { return Dot(along, corner.at - p); };
    const double half_width = body_.HalfExtent(Left(along));
    const auto gap = [&](const Corner& corner) {
      const double at = ahead(corner);
      if (at < margin_ / 8 || at > length - margin_ / 8) return kInfinity;
      return std::abs(Cross(along, corner.at - p)) - corner.radius - half_width;
    };
    const auto beyond = std::partition(corners.begin(), corners.end(), [&](const Corner& corner) {
      return gap(corner) < 2 * margin_;
    });
    corners = {corners.begin(), beyond};
    while (!corners.empty() && depth < kDeepestSplit) {
      // The place breaks ties, since the order of the corners depends on that of edits.
      const auto nearest = std::ranges::min_element(corners, {}, [&](const Corner& corner) {
        return std::tuple(gap(corner), corner.at.x, corner.at.y);
      });
      if (gap(*nearest) >= margin_ * (1 - kGive)) break;
      const double at = ahead(*nearest);
      const Point foot = p + along * at;
      const Point pushed = Pushed(p, foot, q, margin_ * kOvershoot);
      if (pushed != foot) {
        Split(p, pushed, corners, depth + 1, out);
        Split(pushed, q, corners, depth + 1, out);
        return;
      }
      const auto rest = std::partition(corners.begin(), corners.end(), [&](const Corner& corner) {
        return std::abs(ahead(corner) - at) > margin_ / 8;
      });
      corners = {corners.begin(), rest};
    }
    out.push_back(q);
  }

  const Stepper& stepper_;
  const BodyShape& body_;
  double margin_;
  bool is_careful_;
  std::vector<Corner> corners_;
};

Task<std::vector<Point>> Eased(Pacer& pacer, Easer easer, std::span<const Point> walk) {
  std::vector<Point> bends(walk.begin(), walk.end());
  constexpr std::size_t kBendsPerChunk = 32;
  co_await InChunks(pacer, bends.size() - 2, kBendsPerChunk, [&](std::size_t i) {
    bends[i + 1] = easer.PushBend(bends[i], walk.subspan(i).first<3>());
  });
  std::vector<Point> eased{bends[0]};
  eased.reserve(2 * bends.size());
  co_await InChunks(pacer, bends.size() - 1, kBendsPerChunk,
                    [&](std::size_t i) { easer.AppendLeg(bends[i], bends[i + 1], eased); });
  co_return eased;
}

}  // namespace

Task<bool> KeepMargin(Pacer& pacer, Stepper stepper, double margin, std::vector<Point>& walk) {
  // No room is wider than the world.
  margin = std::min(margin, LongerSide(stepper.collider.snapshot().bounds()));
  if (margin <= stepper.collider.body().slack() || walk.size() < 2) co_return true;
  // Few pushes are ever blocked, so they are swept one by one only on a second try.
  const Box near = Grown(BoxOf(walk), 8 * margin);
  if (!stepper.terrain.IsPricedIn(near)) {
    std::vector<Point> eased = co_await Eased(pacer, {stepper, margin, false}, walk);
    const Box box = BoxOf(eased);
    if (Contains(near, box) && Contains(stepper.collider.snapshot().root().quad.box(), box) &&
        stepper.collider.IsClear(eased[0], std::span(eased).subspan(1))) {
      walk = std::move(eased);
      co_return true;
    }
  }
  walk = co_await Eased(pacer, {stepper, margin, true}, walk);
  co_return true;
}

}  // namespace tusk::internal
