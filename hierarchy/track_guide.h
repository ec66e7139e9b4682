// The heuristic that the tile graph gives to lattice steps.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "core/estimate.h"
#include "core/stepper.h"
#include "core/tiling.h"
#include "core/track.h"

namespace tusk::internal {

// The cost that remains along a track over the gates: from a point, straight to one of the track's
// points in the same tile, and on from there. Tiles off the track come last.
class TrackGuide {
 public:
  TrackGuide(const Tiling& tiling, const Stepper& stepper, const Track& track,
             const Estimate& estimate)
      : tiling_(tiling), estimate_(&estimate) {
    std::size_t links_left = track.links.size();
    for (std::size_t i = track.points.size(); i-- > 0;) {
      const Point at = track.points[i];
      if (links_left > 0 && track.links[links_left - 1] == i) {
        --links_left;
        total_ += CheapestLink(stepper.collider, at, track.points[i + 1]);
      } else if (i + 1 < track.points.size()) {
        total_ += stepper.terrain.Cost(at, track.points[i + 1]);
      }
      // A gate lies in both of its tiles.
      tiling.ForEachTileIn(Around(at, stepper.collider.hull().reach()), [&](const Node& tile) {
        marks_[&tile].push_back({at, total_});
      });
    }
  }

  double operator()(Point p) const {
    const auto found = marks_.find(&tiling_.TileAt(p));
    if (found == marks_.end()) return kStretch * total_ + (*estimate_)(p);
    double least = kInfinity;
    for (const Mark& mark : found->second)
      least = std::min(least, estimate_->Walk(p, mark.at) + mark.remaining);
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
  const Estimate* estimate_;
  double total_ = 0;
  absl::flat_hash_map<const Node*, std::vector<Mark>> marks_;
};

}  // namespace tusk::internal
