#include "core/waypoints/coarse_outline.h"

#include <algorithm>

#include "core/geometry/outline.h"

namespace tusk::internal {
namespace {

// As shares of the body's inner radius.
constexpr double kShortEdge = 1.0 / 8;
constexpr double kLongestChord = 1;
constexpr double kMostDeviation = 1.0 / 200;
// A chord that stands for fewer edges saves nothing.
constexpr std::ptrdiff_t kLeastEdges = 4;
constexpr double kCosineOfSharpTurn = 0.99;

// Parts a run of edges into chords, by halving until each lies close to what it stands for.
class Run {
 public:
  Run(Collider& collider, Corners& corners)
      : collider_(collider), size_(collider.body().inner_radius()), corners_(corners) {}

  void Add(const Vertex* first, const Vertex* last) {
    before_ = {first, first, 0};
    unlisted_ = first;
    Part(first, last);
    Join({last, last, 0});
  }

 private:
  // With equal ends, it stands for the true edge beyond an end of the run.
  struct Chord {
    const Vertex* first;
    const Vertex* last;
    double deviation;

    bool is_true() const { return last - first <= 1; }
  };

  void Part(const Vertex* first, const Vertex* last) {
    if (last - first < kLeastEdges) {
      for (; first < last; ++first) Join({first, first + 1, 0});
      return;
    }
    const double most2 = Square(kMostDeviation * size_);
    double off2 = Distance(first->at, last->at) > kLongestChord * size_ ? kInfinity : 0;
    for (const Vertex* vertex = first + 1; vertex < last && off2 <= most2; ++vertex)
      off2 = std::max(off2, Distance2ToSegment(vertex->at, first->at, last->at));
    if (off2 <= most2) {
      Join({first, last, std::sqrt(off2)});
      return;
    }
    const Vertex* middle = first + (last - first) / 2;
    Part(first, middle);
    Part(middle, last);
  }

  void Join(const Chord& after) {
    const Chord before = std::exchange(before_, after);
    const Vertex* vertex = after.first;
    if (before.is_true() && after.is_true()) {
      List(vertex, vertex);
      return;
    }
    const CoarseCorner corner{vertex, before.is_true() ? vertex->previous() : before.first->at,
                              after.is_true() ? vertex->next() : after.last->at,
                              std::max(before.deviation, after.deviation)};
    if (IsTight(corner)) {
      List(before.first, after.last);
      return;
    }
    corners_.coarse.push_back(corner);
    if (Dot(Unit(vertex->at - corner.previous), Unit(corner.next - vertex->at)) <
        kCosineOfSharpTurn) {
      List(vertex, vertex);
    }
  }

  // Whether something faces the corner at about the body's width. It may be a corridor that fits
  // exactly, which only the true vertices lead into.
  bool IsTight(const CoarseCorner& corner) const {
    if (corner.extra <= collider_.body().slack() / 2) return false;
    const BodyShape& body = collider_.body();
    const Point at = corner.vertex->at;
    const double radius = corner.vertex->shape->radius();
    const Point normal = Left(Unit(corner.next - corner.previous));
    return std::ranges::any_of(std::array{normal, -normal}, [&](Point out) {
      const Point stand = at + body.Support(out) + out * (body.radius() + radius + corner.extra);
      const Vertex* blocker = collider_.Blocker(stand, stand);
      return blocker != nullptr && Distance2ToSegment(at, blocker->at, blocker->next()) >
                                       Square(size_ + radius + blocker->shape->radius());
    });
  }

  void List(const Vertex* first, const Vertex* last) {
    for (unlisted_ = std::max(unlisted_, first); unlisted_ <= last; ++unlisted_)
      corners_.plain.push_back(unlisted_);
  }

  Collider& collider_;
  double size_;
  Corners& corners_;
  Chord before_{};
  const Vertex* unlisted_ = nullptr;
};

}  // namespace

void AddCorners(Collider& collider, const Vertex& vertex, const Box& box, Corners& corners) {
  const double short2 = Square(kShortEdge * collider.body().inner_radius());
  const auto runs_on = [&](const Vertex* from) {
    return from->to_next == 1 && Distance2(from->at, from->next()) < short2 &&
           EdgeTouches(*from, box) && EdgeTouches(from[1], box);
  };
  // The first vertex of a run answers for all of it.
  if (vertex.to_previous == -1 && runs_on(&vertex - 1)) return;
  const Vertex* last = &vertex;
  while (runs_on(last)) ++last;
  if (last == &vertex) {
    corners.plain.push_back(last);
  } else {
    Run(collider, corners).Add(&vertex, last);
  }
}

}  // namespace tusk::internal
