// String pulling: shortens a clear path until corners hold every bend.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/smooth/nearby_corners.h"

namespace tusk::internal {

// A circle that the string wraps, or a free point on it.
struct Pivot {
  Point center;
  double radius = 0;
  double side = 0;  // 1 if it is left of the string, -1 if right, 0 for a free point.
  Point out;        // The direction in which the string leaves it,
  double span = 0;  // and how far that runs straight.
  // How far the string turns toward `side`: 1 for a right angle, 2 for a half turn, negative once
  // the pivot no longer holds it.
  double turn = 0;
  std::int32_t previous = -1;
  std::int32_t next = -1;

  // Where a string that runs along `direction` touches it.
  Point Touch(Point direction) const { return center - Left(direction) * (side * radius); }
};

// Takes out one bend at a time. Whatever lies in the triangle that the string then sweeps is
// wrapped, quickhull fashion, so the string stays on the same side of every obstacle:
//
//         bend                   x
//        /  x  \      ->       /    \     .
//      a ------ c            a        c
//
// Nothing here is trusted: the caller sweeps the result. Keeps its memory from path to path.
class TautString {
 public:
  enum class State : std::uint8_t { kSlack, kTaut, kStuck };

  // It also wraps `areas`, which must last until it is taut. Any of those that is a wall's corner
  // after all has been grown by the body's radius.
  void Lay(Collider& collider, std::span<const Point> points, std::span<const Corner> areas = {});
  // Does a bounded amount of work, which is all of it unless the outlines are very fine.
  State PullOn();
  // Both, to the end. Returns false if it does not settle.
  bool Pull(Collider& collider, std::span<const Point> points);
  // After Pull with a smaller disc: pushes the string out to clear this one.
  bool Widen(Collider& collider, double smaller_radius);

  // From the start, along `next`. Some entries are no longer on the string.
  std::span<const Pivot> pivots() const { return pivots_; }

 private:
  Pivot& At(std::int32_t index) { return pivots_[static_cast<std::size_t>(index)]; }
  void Connect(std::int32_t from, std::int32_t to);
  std::int32_t Insert(std::int32_t from, const Pivot& pivot);
  void Remove(std::int32_t bend);
  void FindCorners(const Pivot& from, Point first_out, const Pivot& bend, const Pivot& to,
                   double side);
  bool RunsOverAnEnd(std::int32_t from, Point place);
  void Wrap(std::int32_t from, std::size_t first_corner, double side, int depth);
  void Turned(std::int32_t index, double toward);
  void RemoveNextLoose();
  bool PushOut(std::int32_t from);

  Collider* collider_ = nullptr;
  double tolerance_ = 0;
  std::size_t work_left_ = 0;
  std::size_t effort_ = 0;  // Since PullOn was called, in corners.
  // Every other bend goes first, then every other of the rest: that keeps the triangles short.
  std::int32_t stride_ = 0;
  std::int32_t next_bend_ = 0;
  std::int32_t end_ = 0;
  NearbyCorners nearby_;
  std::span<const Corner> areas_;
  std::vector<Pivot> pivots_;
  std::vector<Corner> corners_;      // Grown by the body.
  std::vector<std::int32_t> loose_;  // Pivots that may have stopped holding the string.
};

}  // namespace tusk::internal
