#include "core/floors/props.h"

#include <algorithm>
#include <vector>

#include "core/geometry/body_shape.h"
#include "core/world/snapshot.h"

namespace tusk::internal {
namespace {

constexpr double kWidestProp = 4;  // In the walker's heights.

// Settles most floors without a flood.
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

bool IsUnderBackOfLid(const Sheets& sheets, const Footing& footing) {
  const double above = footing.floor->height + sheets.gait().height / 2;
  Heights nearest{kInfinity, kInfinity};  // Of those that face up, and those that face down.
  std::vector<TriangleMesh::Triangle> triangles;
  for (const Leaf::Piece& piece : LeafAt(sheets.world().root(), footing.at).tagged_pieces()) {
    if (piece.shape->role() != Role::kMesh) continue;
    const Elevation& elevation = *piece.shape->elevation();
    const Point at = footing.at - (piece.shape->vertices()[0].at - elevation.mesh->box().min);
    triangles.clear();
    elevation.mesh->List({at, at}, triangles);
    for (const TriangleMesh::Triangle& triangle : triangles) {
      const auto corner = [&](std::size_t i) { return elevation.mesh->vertices()[triangle[i % 3]]; };
      Interval weights;
      double area = 0;
      double height = 0;
      for (std::size_t i = 0; i < 3; ++i) {
        const double weight = Cross(PlanOf(corner(i + 1)) - at, PlanOf(corner(i + 2)) - at);
        weights.Include(weight);
        area += weight;
        height += weight * corner(i).z;
      }
      if (area == 0 || (weights.low < 0 && weights.high > 0)) continue;
      height = height / area + elevation.heights.min;
      double& least = area > 0 ? nearest.min : nearest.max;
      if (height > above) least = std::min(least, height);
    }
  }
  return nearest.min + sheets.gait().voxel() < nearest.max;
}

}  // namespace

bool IsSealed(const Sheets& sheets, const Footing& footing, absl::flat_hash_set<const Floor*>& cells) {
  if (footing.floor->ceiling == kInfinity || RunsOnStraight(sheets, footing)) return false;
  absl::flat_hash_set<const Floor*> seen{footing.floor};
  Box box{footing.at, footing.at};
  // Depth first, which soon gets far enough if there is a way out.
  for (std::vector<Footing> open{footing}; !open.empty();) {
    const Footing last = open.back();
    open.pop_back();
    box = Union(box, sheets.CenterOf(last.cell));
    if (last.floor->ceiling == kInfinity || LongerSide(box) > kWidestProp * sheets.gait().height) return false;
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

bool IsInProp(const Sheets& sheets, const Footing& footing) {
  absl::flat_hash_set<const Floor*> cells;
  return footing.floor->ceiling != kInfinity && !RunsOnStraight(sheets, footing) &&
         IsUnderBackOfLid(sheets, footing) && IsSealed(sheets, footing, cells);
}

}  // namespace tusk::internal
