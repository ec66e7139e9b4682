// What it costs to walk, under one set of rules.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/collision/collider.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

// Searches count larger prices as these, so that a sum of costs fits in a float.
inline constexpr double kMostFactor = 1e15;
inline constexpr double kMostToll = 1e27;

// No ground costs less than `factor`, and none outside `box` costs less than its length.
struct CheapGround {
  static CheapGround Of(const Snapshot& snapshot, const Rules& rules);
  Box box = kEmptyBox;
  double factor = 1;

  // The least cost of going `distance`, if getting to the box and away again takes `outside`.
  double LeastCost(double distance, double outside) const {
    return std::min(distance, outside + factor * (distance - outside));
  }
};

// Costs follow the body's position. A step costs time only for the priced areas and cost grids that
// it comes near. It belongs to one thread, as its collider does.
class Terrain {
 public:
  // What holds at one point.
  struct Ground {
    double factor = 1;
    double toll = 0;  // Summed over the areas that hold the point.

    bool IsCheaperThan(const Ground& other) const {
      return toll != other.toll ? toll < other.toll : factor < other.factor;
    }
    friend bool operator==(const Ground&, const Ground&) = default;
  };
  // Where a step enters or leaves a priced area.
  struct Crossing {
    double at;  // The distance along the step.
    const Vertex* edge;
    bool enters;
    Ground price;   // Of that area alone.
    double factor;  // Of all areas, from here on.
  };

  explicit Terrain(Collider& collider);

  // Whether every step in the world costs just its length.
  bool is_plain() const { return is_plain_; }
  const CheapGround& cheap() const { return cheap_; }

  // False only if every step within the box costs just its length.
  bool IsPricedIn(const Box& box) const;
  // False only if no step within the box costs less than its length.
  bool IsCheapIn(const Box& box) const { return cheap_.factor < 1 && Overlap(cheap_.box, box); }
  // Visits, until that returns false, the corners that touch the box, of the areas that cost more
  // than bare ground and do not hold `outside`. It may also visit some others, and some twice.
  void ForEachCostlyCorner(const Box& box, Point outside,
                           const std::function<bool(const Vertex&)>& visit);
  // The side of the finest cell among the priced cost grids that touch the box; infinite if none.
  double CellSizeIn(const Box& box) const;
  // The nearest corner of a cell, among those grids.
  Point CellCornerNear(Point p) const;
  // What an area costs; bare ground if the shape is solid, or no area.
  Ground PriceOf(const CollisionShape& shape) const;
  bool IsPriced(const Vertex& edge) const { return PriceOf(*edge.shape) != Ground(); }

  Ground GroundAt(Point p);
  // The same without the cost grids, whose values must not decide where sites are.
  Ground AreasAt(Point p);

  // For searching: half of a toll is paid on entering and half on leaving. That is the same both
  // ways, and ranks the paths between two points as the true cost does.
  double Cost(Point p, Point q) { return is_plain_ ? Distance(p, q) : Walk(p, q, false); }
  double Cost(std::span<const Point> points);
  // The true cost, with tolls paid on entry and no cap on prices.
  double Charge(Point p, Point q) { return is_plain_ ? Distance(p, q) : Walk(p, q, true); }
  // The tolls of the areas that a link from p to q puts the body in.
  double TollsOnArrival(Point p, Point q);

  // In order from p. Valid, like start_factor(), until the next call that takes a point.
  std::span<const Crossing> Crossings(Point p, Point q);
  // That of the areas at the last step's start.
  double start_factor() const { return start_factor_; }

 private:
  struct Grid {
    const CostCells* cells;
    Box box;
    Point cells_per_unit;
    double weight;

    double FactorAt(int x, int y) const;
  };
  struct Area {
    const CollisionShape* shape;
    Ground price;
    bool is_ring;  // Otherwise the point is within the radius of one of its edges.
  };

  double Walk(Point p, Point q, bool charge);
  double OverGrids(Point p, Point q, double length) const;
  void FindAreas(Point p);
  void ListEdgeCrossings(const Leaf& leaf, Point p, Point q, double length);
  void KeepAreaCrossings();

  Collider& collider_;
  std::uint64_t mask_;  // Of the tags that are priced and in the world.
  bool is_plain_ = true;
  CheapGround cheap_;
  std::vector<Grid> grids_;
  std::vector<Area> areas_;  // At a step's start.
  std::vector<Crossing> crossings_;
  double start_factor_ = 1;
};

// Whether a straight step can be taken, and at what cost.
struct Stepper {
  Collider& collider;
  Terrain& terrain;
  // Lines that no step may cross: the bottlenecks too narrow for a body larger than the collider's.
  std::span<const Segment> shut{};

  bool IsShut(Point p, Point q) const {
    return std::any_of(shut.begin(), shut.end(),
                       [&](const Segment& line) { return Crosses(p, q, line.a, line.b); });
  }
  bool IsClear(Point p, Point q) const { return !IsShut(p, q) && collider.IsClear(p, q); }
  // Infinite if it is blocked.
  double Cost(Point p, Point q) const { return IsClear(p, q) ? terrain.Cost(p, q) : kInfinity; }
};

}  // namespace tusk::internal
