// The candidates for the closest point to a goal that cannot be reached.
#pragma once

#include <optional>

#include "hierarchy/search/reachability.h"

namespace tusk::internal {

// A BoundaryScan that passes over the regions that `reachability` has ruled out.
class ReachableBoundary {
 public:
  // `collider` is for the request's own body.
  ReachableBoundary(GraphView& view, const Reachability& reachability, Collider& collider,
                    const Focus& focus);

  bool done() { return scan_.done(); }
  void KeepTiesWith(Point place) { scan_.KeepTiesWith(place); }
  // The next nearest place, if there is one.
  Task<std::optional<Point>> Next(Pacer& pacer);
  // After more has been ruled out.
  void Reconsider() { scan_.Reconsider(); }

 private:
  std::uint64_t RegionsNotRuledOut(const Node& node);
  const TileEdges* EdgesOf(const Node& tile);

  GraphView& view_;
  const Reachability& reachability_;
  BoundaryScan scan_;
};

}  // namespace tusk::internal
