// Lines of sight in 3D.
#include <algorithm>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/floors/floor_probe.h"

namespace tusk::internal {
namespace {

constexpr double kEyeHeight = 0.9;  // Of the walker's.

}  // namespace

bool FloorProbe::Sees(const Point3& from, const Point3& to, const CollisionShape* target) {
  const Gait& gait = sheets_.gait();
  const Point a = PlanOf(from);
  const Point b = PlanOf(to);
  const auto heights_between = [&](double first, double last) {
    const auto at = [&](double share) {
      return from.z + (to.z - from.z) * share + kEyeHeight * gait.height;
    };
    return Heights{std::min(at(first), at(last)), std::max(at(first), at(last))};
  };
  CellIndex cell = sheets_.CellAt(a);
  double entered = 0;
  const auto is_open = [&](double left) {
    const Heights ray = heights_between(std::exchange(entered, left), left);
    const SolidTile& tile = *sheets_.TileOf(cell)->solids[cell.Above(kSolidTileBits).Within(1)];
    return std::ranges::none_of(tile[cell.Within(kSolidTileBits)], [&](const Solid& solid) {
      return solid.low <= ray.max && ray.min <= solid.high &&
             (target == nullptr || solid.source != static_cast<std::uint32_t>(target->hash()));
    });
  };
  const auto passes = [&](std::size_t side, double share) {
    const bool was_open = is_open(share);
    cell = cell + kAcrossSide[side];
    return was_open;
  };
  if (!sheets_.IsBare(BoxOf(a, b)) && !(sheets_.ForEachSideCrossed(a, b, passes) && is_open(1)))
    return false;

  // Obstacles are read from the world itself, which has their heights. What merely touches the far
  // end does not hide it.
  const Snapshot& world = sheets_.world();
  const BodyShape ray(Disc{}, world.epsilon());
  const double length = Distance(a, b) - TouchingReach(world);
  if (length <= 0) return true;
  Collider eyes(world, ray, collider().rules(), collider().vector_sweeps());
  bool sees = true;
  eyes.ForEachEdgeNear(a, b, ray.reach(), [&](const Vertex& edge) {
    const CollisionShape& shape = *edge.shape;
    if (!sees || &shape == target || shape.role() != Role::kObstacle || !eyes.IsSolid(edge)) return;
    const Interval span = ray.Span(a, Unit(b - a), edge);
    if (span.empty() || span.high < 0 || span.low > length) return;
    const Heights line =
        heights_between(std::max(span.low, 0.0) / length, std::min(span.high / length, 1.0));
    const Heights own = shape.elevation() != nullptr ? shape.elevation()->heights : Heights();
    sees = line.max < own.min || own.max < line.min;
  });
  return sees;
}

}  // namespace tusk::internal
