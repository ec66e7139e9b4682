// The collision checker: how far a body keeps from a map's obstacles.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "tests/support/plane.h"
#include "tusk/map.h"

namespace tusk::oracle {

// The overlap that tusk promises never to exceed.
double AllowedOverlap(const Body& body);

// Every obstacle of a map whatever its tags, and all that is off its floor. For a request with
// profiles, see Terrain.
//
//   EXPECT_GE(Solids(map).Clearance(body, path.points, path.links), -AllowedOverlap(body));
class Solids {
 public:
  struct Edge {
    std::array<Point, 2> ends;
    double radius = 0;
    std::size_t owner = 0;  // The same for all edges of one obstacle; 0 for the floor's.
    bool encloses = false;  // Whether it belongs to a ring.
  };

  explicit Solids(const Map& map);

  // The least distance between the body and anything solid along a path of one point or more: zero
  // where they touch, negative where they overlap, and at most `enough`. `links` lists the segments
  // of which only the ends count. A plunge right into an obstacle is sampled, so it may be deeper.
  double Clearance(const Body& body, std::span<const Point> path,
                   std::span<const std::size_t> links = {}, double enough = 0) const;
  double Clearance(const Body& body, Point from, Point to, double enough = 0) const;
  // Whether `p` is off the floor or within the rings of an obstacle. Rounding is not counted.
  bool IsInside(Point p) const;

  const std::vector<Edge>& edges() const { return edges_; }

 private:
  using Visitor = std::function<void(const Edge&)>;

  void AddEdges(const Shape& shape, std::size_t owner);
  void ForEdgesNear(const Box& box, const Visitor& visit) const;
  // Minus the distance to the nearest edge.
  double DepthInside(Point p) const;

  std::vector<Edge> edges_;
  // So that real maps can be checked: boxes_[k][i] bounds the 2^k edges from i * 2^k on.
  std::vector<std::vector<Box>> boxes_;
};

}  // namespace tusk::oracle
