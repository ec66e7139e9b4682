// The heuristic that the tile graph gives to lattice steps.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "core/collision/stepper.h"
#include "core/collision/tiling.h"
#include "core/search/heuristic.h"
#include "core/search/raw_path.h"

namespace tusk::internal {

// The cost that remains along a raw path over the portals: from a point, straight to one of the raw
// path's points in the same tile, and on from there. Tiles off the raw path come last.
class LatticeGuide {
 public:
  LatticeGuide(const Tiling& tiling, const Stepper& stepper, const RawPath& raw_path,
               const Heuristic& heuristic)
      : tiling_(tiling), heuristic_(&heuristic) {
    std::size_t links_left = raw_path.links.size();
    for (std::size_t i = raw_path.points.size(); i-- > 0;) {
      const Point at = raw_path.points[i];
      if (links_left > 0 && raw_path.links[links_left - 1] == i) {
        --links_left;
        total_ += CheapestLink(stepper.collider, at, raw_path.points[i + 1]);
      } else if (i + 1 < raw_path.points.size()) {
        total_ += stepper.terrain.Cost(at, raw_path.points[i + 1]);
      }
      // A portal lies in both of its tiles.
      tiling.ForEachTileIn(Around(at, stepper.collider.body().reach()), [&](const Node& tile) {
        marks_[&tile].push_back({at, total_});
      });
    }
  }

  double operator()(Point p) const {
    const auto found = marks_.find(&tiling_.TileAt(p));
    if (found == marks_.end()) return kStretch * total_ + (*heuristic_)(p);
    double least = kInfinity;
    for (const Mark& mark : found->second)
      least = std::min(least, heuristic_->Walk(p, mark.at) + mark.remaining);
    return kStretch * least;
  }

 private:
  // About what lattice steps add to a straight line, without which the search spreads widely.
  static constexpr double kStretch = 1.1;

  struct Mark {
    Point at;
    double remaining;
  };

  Tiling tiling_;
  const Heuristic* heuristic_;
  double total_ = 0;
  absl::flat_hash_map<const Node*, std::vector<Mark>> marks_;
};

}  // namespace tusk::internal
