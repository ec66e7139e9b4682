// Makes a walk as short as it can be without changing sides on any obstacle.
#pragma once

#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/smooth/string_pulling.h"

namespace tusk::internal {

// Keeps its memory from path to path. Every segment that it gives out has been swept, or was given
// to it as clear.
class StringPuller {
 public:
  // Appends the tightened walk, without its first point. A stretch that fails is left as it was.
  // It goes round `areas` too, but that is not checked.
  void Tighten(Collider& collider, std::span<const Point> walk, std::vector<Point>& out,
               std::span<const Corner> areas = {});
  // The same in time slices, between which a caller may pause or give up. The walk must last until
  // Continue returns true, which is when it has appended.
  void Begin(Collider& collider, std::span<const Point> walk, std::span<const Corner> areas = {});
  bool Continue(std::vector<Point>& out);
  // As Tighten, for a walk that is clear only for a smaller disc. Appends nothing if that fails.
  bool Widen(Collider& smaller, Collider& collider, std::span<const Point> walk,
             std::vector<Point>& out);

 private:
  struct Fit {
    Collider& collider;
    double excess;    // The most that one chord may add to the length.
    bool sweep_arcs;  // Whether each chord is checked as it is made, and halved if it is blocked.
  };

  bool AppendSwept(Collider& collider, std::vector<Point>& out);
  static void AppendArc(const Fit& fit, const Pivot& pivot, Point in, Point to, bool over_half,
                        std::vector<Point>& out);

  Collider* collider_ = nullptr;
  std::span<const Point> walk_;
  std::span<const Corner> areas_;
  TautString string_;
};

}  // namespace tusk::internal
