#include "core/floors/props.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/geometry/body_shape.h"
#include "core/world/snapshot.h"

namespace tusk::internal {
namespace {

constexpr double kWidestProp = 4;  // In the walker's heights.

// The share of the way at which a line first meets the front of a triangle, and the back of one.
struct FacesMet {
  double front = kInfinity;
  double back = kInfinity;

  bool shows_back() const { return back + 1e-6 < front; }
};

// Six times the signed volume of the tetrahedron with the origin.
double Volume(const Point3& a, const Point3& b, const Point3& c) {
  return a.z * Cross(PlanOf(b), PlanOf(c)) + b.z * Cross(PlanOf(c), PlanOf(a)) +
         c.z * Cross(PlanOf(a), PlanOf(b));
}

FacesMet CastRay(const Sheets& sheets, const Point3& from, const Point3& way) {
  FacesMet met;
  std::vector<TriangleMesh::Triangle> triangles;
  const Box box = BoxOf(PlanOf(from), PlanOf(from) + PlanOf(way));
  const auto cast_at = [&](const CollisionShape& shape) {
    const TriangleMesh& mesh = *shape.elevation()->mesh;
    const Point moved = shape.vertices()[0].at - mesh.box().min;
    triangles.clear();
    mesh.List({box.min - moved, box.max - moved}, triangles);
    for (const TriangleMesh::Triangle& triangle : triangles) {
      const auto corner = [&](std::size_t i) {
        const Point3& at = mesh.vertices()[triangle[i % 3]];
        return AtHeight(PlanOf(at) + moved - PlanOf(from),
                        at.z + shape.elevation()->heights.min - from.z);
      };
      Interval sides;
      double facing = 0;
      for (std::size_t i = 0; i < 3; ++i) {
        sides.Include(Volume(way, corner(i), corner(i + 1)));
        facing += Volume(way, corner(i), corner(i + 1));
      }
      if (facing == 0 || (sides.low < 0 && sides.high > 0)) continue;
      const double share = Volume(corner(0), corner(1), corner(2)) / facing;
      double& first = facing > 0 ? met.back : met.front;
      if (share > 1e-9 && share <= 1) first = std::min(first, share);
    }
  };
  ForEachLeafIn(sheets.world().root(), box, [&](const Leaf& leaf) {
    for (const Leaf::Piece& piece : leaf.tagged_pieces()) {
      if (piece.shape->role() == Role::kMesh && Overlap(piece.shape->box(), box))
        cast_at(*piece.shape);
    }
  });
  return met;
}

bool IsBetweenBacks(const Sheets& sheets, const Point3& at, Point axis) {
  const Point way = axis * (kWidestProp * sheets.gait().height);
  return CastRay(sheets, at, AtHeight(way, 0)).shows_back() &&
         CastRay(sheets, at, AtHeight(-way, 0)).shows_back();
}

// Settles most floors at little cost.
bool RunsOnStraight(const Sheets& sheets, const Footing& footing) {
  const auto most = static_cast<int>(kWidestProp * sheets.gait().height / sheets.gait().cell);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    int cells = 0;
    for (const std::size_t side : {axis, axis + 2}) {
      for (Footing at = footing; sheets.Cross(at, side);) {
        if (++cells > most || at.floor->ceiling == kInfinity) return true;
      }
    }
  }
  return false;
}

}  // namespace

bool IsWalledOff(const Sheets& sheets, Point from, const Footing& to) {
  const Point3 waist =
      AtHeight(from, to.floor->height + (sheets.gait().step + sheets.gait().height) / 2);
  const FacesMet met = CastRay(sheets, waist, AtHeight(to.at - from, 0));
  return met.front <= 1 || (met.back <= 1 && !IsBetweenBacks(sheets, waist, Unit(to.at - from)));
}

bool IsCutOff(const Sheets& sheets, const Footing& footing, double widest, FloorSet& cells) {
  FloorSet seen{footing.floor};
  Box box{footing.at, footing.at};
  // Depth first, which soon gets far enough if there is a way out.
  for (std::vector<Footing> open{footing}; !open.empty();) {
    const Footing last = open.back();
    open.pop_back();
    box = Union(box, sheets.CenterOf(last.cell));
    if (LongerSide(box) > widest) return false;
    for (std::size_t side = 0; side < 4; ++side) {
      Footing next = last;
      if (!sheets.Cross(next, side)) {
        if (last.floor->next[side] != Floor::kNone) return false;  // That tile is not sliced yet.
      } else if (seen.insert(next.floor).second) {
        open.push_back(next);
      }
    }
  }
  cells.insert(seen.begin(), seen.end());
  return true;
}

bool IsInProp(const Sheets& sheets, const Footing& footing, FloorSet& cells) {
  if (footing.floor->ceiling == kInfinity || RunsOnStraight(sheets, footing)) return false;
  const double height = sheets.gait().height;
  const Point3 waist = AtHeight(footing.at, footing.floor->height + height / 2);
  return cells.contains(footing.floor) ||
         (CastRay(sheets, waist, {0, 0, footing.floor->ceiling - waist.z + kWidestProp * height})
              .shows_back() &&
          IsBetweenBacks(sheets, waist, {1, 0}) && IsBetweenBacks(sheets, waist, {0, 1}) &&
          IsCutOff(sheets, footing, kWidestProp * height, cells));
}

}  // namespace tusk::internal
