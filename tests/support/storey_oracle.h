// A slow, obvious model of a world with floors: every floor is sampled on a fine lattice.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tusk/path.h"

namespace tusk::oracle {

// A flat or sloping rectangle.
struct Slab {
  Box box;
  double height = 0;  // At `box.min`.
  Point slope{};

  double HeightAt(Point p) const {
    return height + slope.x * (p.x - box.min.x) + slope.y * (p.y - box.min.y);
  }
};

struct Pillar {
  Circle circle;
  Heights heights;
};

struct Storeys {
  Box bounds;
  bool has_ground = true;
  std::vector<Slab> slabs{};
  std::vector<Pillar> pillars{};
  std::vector<Link> links{};
};

class StoreyLattice {
 public:
  static constexpr double kSpacing = 0.125;

  // The walker's slope and cell are not used.
  StoreyLattice(Storeys storeys, const Walker& walker, double radius);

  // Whether the body fits at the lattice point nearest to a point of a floor.
  bool Fits(const Point3& at) const;
  // The cost from one point to each place where the body fits, by length in the plan.
  struct Reached {
    Point3 at;
    double cost;
  };
  std::vector<Reached> Flood(const Point3& from) const;
  // What is wrong with a path, or nothing. Its points may be `error` above or below the floor.
  std::string FaultOf(const PathUpdate& path, double error) const;

 private:
  struct Node {
    int x;
    int y;
    double height;
    double ceiling;
    std::array<int, 4> next;  // -1 where the floor ends.
  };

  Point PointOf(int x, int y) const;
  std::optional<int> NodeAt(const Point3& at, double error) const;
  std::optional<int> Walk(int node, int x, int y, bool must_fit) const;
  bool Fits(int node) const;

  Storeys storeys_;
  Walker walker_;
  double radius_;
  int width_;
  int height_;
  std::vector<Node> nodes_;
  std::vector<std::vector<int>> columns_;
  mutable std::vector<std::optional<bool>> fits_;
};

}  // namespace tusk::oracle
