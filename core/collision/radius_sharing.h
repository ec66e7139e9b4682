// All that lets one tile graph serve discs of several radii.
//
// The graph is built for the smallest disc of a class. A larger disc can get wherever that one can
// without crossing a bottleneck that is too narrow for it, so shutting those keeps reachability
// exact. Its path is then pushed out to its own radius (StringPuller::Widen) and swept.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

// The radii from one of 1, 1.25 and 1.5 times a power of two up to the next.
struct RadiusClass {
  // Nothing for a body that cannot share a graph.
  static std::optional<RadiusClass> Of(const BodyShape& body, double epsilon);

  double least = 0;
  double widest = 0;
};

// How one search uses a graph. The default is a graph of the body's own.
struct SharedRadius {
  double widest = 0;  // Of the graph's class.
  double own = 0;     // Of the disc, at its swept size. With zero, no bottleneck is shut.

  bool is_shared() const { return widest > 0; }
  friend bool operator==(const SharedRadius&, const SharedRadius&) = default;
};

// The bottlenecks of one tile: lines between two obstacles, such that the disc with that line as
// its diameter is empty.
class Bottlenecks {
 public:
  // Adds those from `vertex` that touch `tile`, admit the collider's disc and stop the widest.
  void AddFrom(Collider& collider, const Vertex& vertex, const Box& tile, SharedRadius radius);

  // Fences in the end of a link, for the discs that do not fit there.
  void AddRound(Collider& collider, Point end, SharedRadius radius);

  // Those that stop the disc that they were found for. No step may cross one.
  std::span<const Segment> shut() const { return shut_; }
  // The others, which stop some wider disc.
  std::span<const Segment> open() const { return open_; }
  // Whether exactly the same ones stop this disc.
  bool Serve(SharedRadius radius) const {
    return (radius.own > widest_shut_ || shut_.empty()) && radius.own <= narrowest_open_;
  }

 private:
  void Add(const Segment& line, double half_width, SharedRadius radius);

  double widest_shut_ = 0;  // These are half widths.
  double narrowest_open_ = kInfinity;
  std::vector<Segment> shut_;
  std::vector<Segment> open_;
};

}  // namespace tusk::internal
