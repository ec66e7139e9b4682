#include "core/floors/solids.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/floors/coverage.h"

namespace tusk::internal {
namespace {

constexpr int kSolidSide = 1 << kSolidTileBits;
constexpr std::size_t kSolidColumns = std::size_t{kSolidSide} * kSolidSide;

double HeightOfLayer(const CollisionShape& layer, Point at) {
  return layer.elevation()->heights.min +
         Dot(layer.elevation()->slope, at - layer.vertices()[0].at);
}

// For a triangle with this normal, of any length and either sense.
Surface SurfaceOf(const Point3& normal, const Gait& gait) {
  const double length2 = Length2(PlanOf(normal)) + Square(normal.z);
  if (length2 == 0 || Square(normal.z) < Square(gait.least_normal) * length2 * (1 - 1e-9))
    return Surface::kTooSteep;
  return gait.cell * std::max(std::abs(normal.x), std::abs(normal.y)) >
                 gait.step * std::abs(normal.z)
             ? Surface::kSlope
             : Surface::kFloor;
}

Point3 NormalOf(const Point3& a, const Point3& b, const Point3& c) {
  const Point3 u{b.x - a.x, b.y - a.y, b.z - a.z};
  const Point3 v{c.x - a.x, c.y - a.y, c.z - a.z};
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

}  // namespace

Heights HeightsOfFloors(const CollisionShape& source) {
  const Elevation& elevation = *source.elevation();
  if (elevation.mesh) {
    return {elevation.mesh->heights().min + elevation.heights.min,
            elevation.mesh->heights().max + elevation.heights.min};
  }
  Heights heights = elevation.heights;
  for (const Vertex& corner : source.vertices()) {
    const double height = HeightOfLayer(source, corner.at);
    heights = {std::min(heights.min, height), std::max(heights.max, height)};
  }
  return heights;
}

std::size_t SolidStore::Entry::bytes() const {
  std::size_t sum = merged ? merged->bytes() : 0;
  for (const Part& part : parts) sum += part.spans.capacity() * sizeof(Span);
  return sum;
}

std::shared_ptr<const SolidTile> SolidStore::Tile(CellIndex index,
                                                  std::span<const ShapePtr> sources) {
  const double side = kSolidSide * gait_.cell;
  const Box box = Around(Point{index.x + 0.5, index.y + 0.5} * side, side / 2);
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[index];
  std::vector<const CollisionShape*> touching;
  for (const ShapePtr& source : sources) {
    if (Overlap(source->box(), box) &&
        (touching.empty() || touching.back()->hash() != source->hash()))
      touching.push_back(source.get());
  }
  if (entry.merged &&
      std::ranges::equal(touching, entry.parts, {}, &CollisionShape::hash, &Part::source))
    return entry.merged;
  bytes_ -= entry.bytes();
  // The entry stays empty if memory runs out.
  std::vector<Part> former = std::exchange(entry, {}).parts;
  std::vector<Part> parts;
  for (const CollisionShape* source : touching) {
    const auto known = std::ranges::lower_bound(former, source->hash(), {}, &Part::source);
    if (known != former.end() && known->source == source->hash()) {
      parts.push_back(std::move(*known));
      continue;
    }
    ++rasterised_;
    parts.push_back({source->hash(), source->role() == Role::kMesh
                                         ? RasteriseMesh(*source, box)
                                         : RasteriseLayer(*source, box.min)});
  }
  entry.merged = std::make_shared<const SolidTile>(Merge(parts));
  entry.parts = std::move(parts);
  bytes_ += entry.bytes();
  return entry.merged;
}

// It takes each cell whose centre or any corner it holds, but none that it only borders.
std::vector<SolidStore::Span> SolidStore::RasteriseLayer(const CollisionShape& layer,
                                                         Point corner) const {
  std::vector<std::uint8_t> covered = CellsCovered(layer, corner, gait_.cell, kSolidSide, 0);
  for (const Point aside : {Point{-1, -1}, Point{1, -1}, Point{1, 1}, Point{-1, 1}}) {
    std::ranges::transform(
        covered,
        CellsCovered(layer, corner + aside * (0.499 * gait_.cell), gait_.cell, kSolidSide, 0),
        covered.begin(), std::bit_or<>());
  }
  const Heights range = HeightsOfFloors(layer);
  const Point slope = layer.elevation()->slope;
  const Surface surface = SurfaceOf(AtHeight(slope, 1), gait_);
  const double half_rise =
      surface != Surface::kTooSteep ? 0 : (std::abs(slope.x) + std::abs(slope.y)) * gait_.cell / 2;
  std::vector<Span> spans;
  for (std::uint16_t column = 0; column < kSolidColumns; ++column) {
    if (covered[column] == 0) continue;
    const int row = column / kSolidSide;
    const Point center = corner + Point{column % kSolidSide + 0.5, row + 0.5} * gait_.cell;
    const double height = std::clamp(HeightOfLayer(layer, center), range.min, range.max);
    spans.push_back({column, surface, static_cast<float>(height - half_rise),
                     static_cast<float>(height + half_rise)});
  }
  return spans;
}

std::vector<SolidStore::Span> SolidStore::RasteriseMesh(const CollisionShape& shape,
                                                        const Box& box) const {
  const TriangleMesh& mesh = *shape.elevation()->mesh;
  const double raised = shape.elevation()->heights.min;
  const Point moved = shape.vertices()[0].at - mesh.box().min;
  const Box own{box.min - moved, box.max - moved};
  std::vector<TriangleMesh::Triangle> triangles;
  mesh.List(own, triangles);
  if (triangles.empty()) return {};
  Heights range{kInfinity, -kInfinity};
  for (const TriangleMesh::Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      const double height = mesh.vertices()[corner].z + raised;
      range = {std::min(range.min, height), std::max(range.max, height)};
    }
  }
  double voxel = gait_.voxel();
  while (range.max - range.min > (Voxel::kHighest - 4) * voxel) voxel *= 2;
  // Round heights lie in the middle of a voxel, and so come out as they went in.
  const double base = (std::floor(range.min / voxel) - 0.5) * voxel;
  std::vector<Facet> facets;
  facets.reserve(triangles.size());
  for (const TriangleMesh::Triangle& triangle : triangles) {
    const auto corner = [&](std::size_t i) -> const Point3& {
      return mesh.vertices()[triangle[i]];
    };
    Facet& facet = facets.emplace_back();
    facet.surface = SurfaceOf(NormalOf(corner(0), corner(1), corner(2)), gait_);
    for (std::size_t i = 0; i < 3; ++i) {
      const Point place = (PlanOf(corner(i)) - own.min) * (1 / gait_.cell);
      facet.corners[i] = {static_cast<float>(place.x), static_cast<float>(place.y),
                          static_cast<float>((corner(i).z + raised - base) / voxel)};
    }
  }
  std::vector<Voxel> voxels;
  mesh.voxeliser()(facets, kSolidSide, static_cast<int>(gait_.step / voxel), voxels);
  std::vector<Span> spans;
  spans.reserve(voxels.size());
  for (const Voxel& run : voxels) {
    spans.push_back({run.column, run.top, static_cast<float>(base + (run.low + 0.5) * voxel),
                     static_cast<float>(base + (run.high - 0.5) * voxel)});
  }
  return spans;
}

SolidTile SolidStore::Merge(std::span<const Part> parts) const {
  // A counting sort by column.
  std::vector<std::uint32_t> ends(kSolidColumns + 1, has_ground_ ? 1 : 0);
  ends[0] = 0;
  for (const Part& part : parts) {
    for (const Span& span : part.spans) ++ends[span.column + 1U];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Solid> all(ends.back());
  for (std::size_t column = 0; has_ground_ && column < kSolidColumns; ++column)
    all[ends[column]++] = {-std::numeric_limits<float>::infinity(), 0, 0, Surface::kFloor};
  for (const Part& part : parts) {
    for (const Span& span : part.spans)
      all[ends[span.column]++] = {span.low, span.high, static_cast<std::uint32_t>(part.source),
                                  span.top};
  }
  SolidTile tile;
  tile.items.reserve(all.size());
  tile.first.reserve(kSolidColumns + 1);
  for (std::size_t column = 0, first = 0; column < kSolidColumns; first = ends[column++]) {
    const std::span<Solid> solids(all.data() + first, all.data() + ends[column]);
    if (parts.size() > 1) {
      std::ranges::sort(solids, {},
                        [](const Solid& s) { return std::tuple(s.low, s.high, s.source); });
    }
    const Solid* floor = nullptr;  // The highest so far.
    for (const Solid& solid : solids) {
      if (tile.items.size() == tile.first.back() || solid.low > tile.items.back().high) {
        tile.items.push_back(solid);
      } else if (solid.high >= tile.items.back().high) {
        tile.items.back().high = solid.high;
        tile.items.back().source = solid.source;
      }
      if (solid.top != Surface::kTooSteep && (floor == nullptr || solid.high >= floor->high))
        floor = &solid;
      // A kerb or a loose stone is stepped on, whatever its shape.
      Solid& merged = tile.items.back();
      merged.top = floor != nullptr && merged.high <= floor->high + gait_.step ? floor->top
                                                                               : Surface::kTooSteep;
    }
    tile.EndColumn();
  }
  return tile;
}

}  // namespace tusk::internal
