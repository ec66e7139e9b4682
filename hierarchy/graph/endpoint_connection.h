// The costs between one end of a trip and the portals of its tile or cluster.
#pragma once

#include <algorithm>
#include <vector>

#include "core/astar/row_kernels.h"
#include "core/collision/fan_sweep.h"
#include "core/search/target.h"
#include "hierarchy/graph/tile_costs.h"

namespace tusk::internal {

class EndpointConnection {
 public:
  void Reset(const TileCosts& tile) {
    tile_ = &tile;
    costs_.assign((tile.portal_count() + kRowLanes - 1) / kRowLanes * kRowLanes, kNoWay);
    ways_.clear();
  }

  // Points it at equal tile costs, since its own may have been freed.
  void Rebind(const TileCosts& tile) { tile_ = &tile; }

  // Each lowers the costs to those of one more end, where they are less.
  void AddPoint(const Stepper& stepper, Point end);
  void AddTarget(const Stepper& stepper, const Target& target, const Target::Part& part);
  // For a cluster, whose costs come from a search of the level below.
  void Set(std::size_t portal, float cost) { costs_[portal] = cost; }

  const TileCosts& tile() const { return *tile_; }
  const float* costs() const { return costs_.data(); }
  bool Reaches(std::size_t portal) const { return costs_[portal] != kNoWay; }
  // For a point, all the portals that it reaches are in one region, which this one stands for.
  std::optional<std::size_t> FirstReached() const {
    for (std::size_t portal = 0; portal < costs_.size(); ++portal) {
      if (Reaches(portal)) return portal;
    }
    return std::nullopt;
  }
  bool empty() const { return !FirstReached(); }
  // Appends the end that is cheapest for a portal, the waypoints from there, and the portal.
  void AppendWay(std::size_t portal, std::vector<Point>& points) const;

 private:
  // A clear step between an end and a site.
  struct Way {
    Point end;
    std::size_t site;
    float cost;
  };

  bool MayLower(const Stepper& stepper, Point end, std::size_t site) const;
  void Add(Way way);

  const TileCosts* tile_ = nullptr;
  std::vector<float> costs_;  // Padded with kNoWay to whole blocks.
  std::vector<Way> ways_;
  std::vector<std::uint32_t> chosen_;
  FanSweep fan_;
};

}  // namespace tusk::internal
