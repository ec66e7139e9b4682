// Outlines with far more vertices than a body can feel.
#pragma once

#include <vector>

#include "core/collision/collider.h"

namespace tusk::internal {

// A corner of a simpler outline that, grown by `extra`, encloses a run of very short edges. It is
// so close to them that no passage 2% wider than the body is lost.
struct CoarseCorner {
  const Vertex* vertex;
  Point previous;
  Point next;
  double extra;
};

struct Corners {
  std::vector<const Vertex*> plain;
  std::vector<CoarseCorner> coarse;
};

// Adds the corners that stand for a vertex. Once it has been called for every edge that touches
// `box`, they stand for all of those.
void AddCorners(Collider& collider, const Vertex& vertex, const Box& box, Corners& corners);

}  // namespace tusk::internal
