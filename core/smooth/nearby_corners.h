// The corners round one walk, for the many small questions that pulling it taut asks.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/collision/collider.h"

namespace tusk::internal {

struct Corner {
  Point at;
  double radius;
  bool is_area = false;  // Only the body's position need keep out of it.
};

// A line that corners must lie beyond.
struct Boundary {
  Point normal;
  Point through;
  double per_radius = 0;
  double least = 0;

  bool Holds(Point corner, double radius) const {
    return Dot(normal, corner - through) + per_radius * radius >= least;
  }
};

// Lists the leaves once, so that no question has to go down the tree. Keeps its memory from walk to
// walk.
class NearbyCorners {
 public:
  // For questions inside `region`. If that holds too many leaves, each question lists its own.
  void Gather(Collider& collider, const Strip& region);
  // For questions anywhere.
  void Release(Collider& collider) {
    collider_ = &collider;
    gathered_ = false;
  }

  // The solid corners that touch `strip` and that all three boundaries hold. There may also be some
  // others, and some twice. Valid until the next call.
  std::span<const Corner> In(const Strip& strip, const std::array<Boundary, 3>& boundaries);

 private:
  struct Source {
    const Leaf* leaf;
    std::size_t first;  // Of its corners.
  };

  bool List(const Strip& strip, std::size_t most_runs);
  void Add(const Leaf& leaf);
  std::span<const CornerHits> Filter(const Strip& strip, const std::array<Boundary, 3>& boundaries);

  Collider* collider_ = nullptr;
  bool gathered_ = false;
  Point origin_;
  std::size_t count_ = 0;  // Of runs. The lists only grow.
  std::vector<SquareBlock> squares_;
  std::vector<CornerRun> runs_;
  std::vector<Source> sources_;
  std::vector<CornerHits> hits_;
  std::vector<Corner> found_;
};

}  // namespace tusk::internal
