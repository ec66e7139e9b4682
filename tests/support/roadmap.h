// Shortest paths the textbook way: a full visibility graph among obstacles grown by the body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tests/support/solids.h"

namespace tusk::oracle {

// Round corners become polygons, so one graph cannot be exact. Two bracket the truth, and leave
// unjudged a passage that is within about 3% of the body's width.
enum class Bound : std::uint8_t {
  kInner,  // Obstacles a little too small: no path that tusk may give is shorter.
  kOuter,  // A body 2% too large: tusk must find whatever this can reach.
};

// Where a body's position may not be: one convex polygon for each edge of each obstacle.
class Barriers {
 public:
  struct Corner {
    Point previous;
    Point at;
    Point next;
  };

  Barriers(const Solids& solids, const Body& body, Bound bound);

  bool IsFree(Point p) const;
  // `from` must be free.
  bool IsClear(Point from, Point to) const;
  // Those that are free. Only these can bend a shortest path.
  std::vector<Corner> Corners() const;
  // Points of which one is the nearest to `goal` in any free region that does not hold it: the
  // nearest on each side of each polygon, and the crossings of sides. They need not be free.
  std::vector<Point> RimPointsFor(Point goal) const;

 private:
  struct Barrier {
    std::vector<Point> hull;
    Box box;
  };

  static bool Enters(Point from, Point to, const Barrier& barrier);

  const Solids& solids_;
  Point middle_;
  std::vector<Barrier> barriers_;
  mutable std::size_t last_blocker_ = 0;  // Tried first, since it often blocks the next too.
};

// The shortest length from one start to everywhere. `solids` must outlive it.
class Roadmap {
 public:
  Roadmap(const Solids& solids, const Body& body, Bound bound, Point start);

  // These give infinity where there is no way.
  double LengthTo(Point goal) const;
  double LengthToAny(std::span<const Point> goals) const;
  // How far from `goal` the nearest place is that can be reached.
  double GapTo(Point goal) const;

  const Barriers& barriers() const { return barriers_; }

 private:
  struct Reached {
    Point at;
    double length;
  };

  Barriers barriers_;
  std::vector<Reached> reached_;
};

}  // namespace tusk::oracle
