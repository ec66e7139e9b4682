// The places that a body can reach within a cost: an isochrone.
#pragma once

#include <vector>

#include "hierarchy/graph/graph_view.h"
#include "tusk/result.h"

namespace tusk::internal {

// Runs the corner search with no goal among the sites of the tiles in range, from the start and
// then from the far end of each link that can be paid for. A place is in the region if a clear step
// from one of those sites gets there within `limit`. See Service::RegionWithin for the rest. The
// view's graph must be the body's own.
Result<std::vector<std::vector<Point>>> FindRegion(GraphView& view, Point from, double limit,
                                                   double spacing);

}  // namespace tusk::internal
