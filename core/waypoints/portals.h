// The places where a path may pass from one tile to the next.
#pragma once

#include <absl/container/inlined_vector.h>

#include <vector>

#include "core/collision/stepper.h"
#include "core/collision/tiling.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

// The tiles or cells that share a side with `node`, going down the tree until is_stop(neighbour).
template <class IsStop, class Visit>
void ForEachNeighbour(const Node& root, const Node& node, const IsStop& is_stop,
                      const Visit& visit) {
  // Well above rounding, and well below the smallest node.
  const Point center = root.quad.center;
  const double hair = 0x1p-38 * std::max({root.quad.half, std::abs(center.x), std::abs(center.y)});
  const Box in = Grown(node.quad.box(), -hair);
  const Box out = Grown(node.quad.box(), hair);
  for (const Box& side : {Box{{out.min.x, in.min.y}, {out.min.x, in.max.y}},
                          Box{{out.max.x, in.min.y}, {out.max.x, in.max.y}},
                          Box{{in.min.x, out.min.y}, {in.max.x, out.min.y}},
                          Box{{in.min.x, out.max.y}, {in.max.x, out.max.y}}}) {
    ForEachNodeIn(root, side, is_stop, visit);
  }
}

// The line that two neighbours share. Both get the same bits for it.
Segment SharedBorder(const Quad& a, const Quad& b);

// Places the portals of one border. Every stretch where the body fits gets one, so no passage is
// missed, and long ones get several.
class BorderPortals {
 public:
  BorderPortals(const Stepper& stepper, const Segment& border);

  // Must be given every solid edge within the body's reach of the border, and may be given others.
  void Block(const Vertex& edge) {
    if (EdgeTouches(edge, near_)) Exclude(stepper_.collider.body().Span(border_.a, along_, edge));
  }
  // Ends a stretch where this line crosses the border.
  void Cut(const Segment& line);
  // In order along the border.
  void AppendTo(std::vector<Point>& portals);

 private:
  void Exclude(const Interval& span);

  Stepper stepper_;
  Segment border_;
  Point along_;
  Box near_;
  absl::InlinedVector<Interval, 32> blocked_;
};

}  // namespace tusk::internal
