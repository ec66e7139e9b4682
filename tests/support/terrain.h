// A map as a request with profiles meets it: what is solid, what a path costs, and the cheapest.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tests/support/solids.h"
#include "tools/scenes/outline.h"
#include "tusk/config.h"
#include "tusk/map.h"

namespace tusk::oracle {

class Terrain {
 public:
  // `profiles` are names in `config`.
  Terrain(const Map& map, const Config& config, const std::vector<std::string>& profiles);

  // Obstacles that are not allowed, and areas that are forbidden.
  const Solids& solids() const { return solids_; }

  // Whether every path costs just its length.
  bool IsPlain() const { return zones_.empty() && jumps_.empty(); }

  // Infinity if `links` marks a segment that is no link, or one that may not be taken that way.
  // Within `slack` of an area's edge a path counts as being on the cheaper side, or with a negative
  // slack on the dearer one.
  double CostOf(std::span<const Point> path, std::span<const std::size_t> links,
                double slack) const;

  // Dijkstra over every pair among the corners of a body 2% too large, the ends of links, and
  // points 0.7 apart on both sides of areas' edges. It is the cost of a real path, so never
  // under the cheapest, or else infinity.
  double CheapestCost(const Body& body, Point from, Point to) const;

 private:
  struct Zone {
    scenes::Outline outline;
    Box box;
    double factor;
    double toll;
  };
  struct Jump {
    Point from;
    Point to;
    double cost;
  };

  // Sorts the features, and returns the map of the solid ones.
  Map Classify(const Map& map, const Config& config, const std::vector<std::string>& profiles);
  // `inside` says which zones the walker is in, before and after.
  double Walk(Point from, Point to, double slack, std::vector<bool>& inside) const;
  double Leap(Point from, Point to, double slack, std::vector<bool>& inside) const;
  std::vector<bool> ZonesAt(Point p, double slack) const;
  double TollsFor(const std::vector<bool>& now, std::vector<bool>& inside) const;

  std::vector<Zone> zones_;
  std::vector<Jump> jumps_;
  Solids solids_;
};

}  // namespace tusk::oracle
