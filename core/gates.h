// The places where a path may pass from one tile to the next.
#pragma once

#include <span>
#include <vector>

#include "core/outline.h"
#include "core/stepper.h"
#include "core/tiling.h"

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

// Appends the gates of a border, in order along it. Every stretch where the body fits gets one, so
// no passage is missed, and long ones get several. Stretches also end at each of `cuts`.
void AddGates(const Stepper& stepper, const Segment& border, std::span<const Segment> cuts,
              std::vector<Point>& gates);

}  // namespace tusk::internal
