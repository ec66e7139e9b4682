// What it costs to walk, under one set of rules.
#pragma once

#include <span>
#include <vector>

#include "core/collision/collider.h"

namespace tusk::internal {

// Costs follow the body's position. It belongs to one thread, as its collider does.
class Terrain {
 public:
  // What holds at one point.
  struct Ground {
    double factor = 1;
    double toll = 0;  // Summed over the areas that hold the point.

    bool IsCheaperThan(const Ground& other) const {
      return toll != other.toll ? toll < other.toll : factor < other.factor;
    }
  };

  explicit Terrain(Collider& collider);

  // Nothing in the world has a cost or a toll under these rules, so cost is length.
  bool uniform() const { return uniform_; }
  // What no stretch of ground is cheaper than.
  double least_factor() const { return least_factor_; }
  // Whether an edge bounds walkable ground with a cost or a toll.
  bool IsPriced(const Vertex& edge) const;

  Ground GroundAt(Point p);
  // For searching: half of a toll is paid on entering and half on leaving. That is the same both
  // ways, and ranks the paths between two points as the true cost does.
  double Cost(Point p, Point q) { return uniform_ ? Distance(p, q) : Walk(p, q, 0.5); }
  double Cost(std::span<const Point> points);
  // The true cost, with tolls paid on entry.
  double Charge(Point p, Point q) { return uniform_ ? Distance(p, q) : Walk(p, q, 1); }
  // The tolls of the areas that a link from p to q puts the body in.
  double TollsOnArrival(Point p, Point q);
  // The distances from p, in order, at which the ground may change. Valid until the next call.
  std::span<const double> Breaks(Point p, Point q);

 private:
  double Walk(Point p, Point q, double toll_share_on_entry);
  void FindAreas(Point p, std::vector<const CollisionShape*>& areas);
  Ground GroundIn(std::span<const CollisionShape* const> areas) const;
  double TollsOnlyIn(std::span<const CollisionShape* const> areas,
                     std::span<const CollisionShape* const> others) const;

  Collider& collider_;
  bool uniform_ = true;
  double least_factor_ = 1;
  std::vector<double> breaks_;
  std::vector<const CollisionShape*> areas_;
  std::vector<const CollisionShape*> last_areas_;
};

}  // namespace tusk::internal
