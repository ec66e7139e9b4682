#include "bench/peers/recast.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

constexpr int kReferenceBits = 22;  // What a polygon reference has for its tile and its index.
constexpr int kMostPolygons = 1 << 15;
constexpr int kMostSpans = 1 << 24;
constexpr int kMergeRegionCells = 400;

using PolygonsPtr = std::unique_ptr<rcPolyMesh, Freer<rcFreePolyMesh>>;

void MarkArea(Tiling& tiling, const Capsule& area, rcCompactHeightfield& floor) {
  constexpr int kCorners = 12;
  std::vector<float> corners;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    const Point out{std::cos(angle), std::sin(angle)};
    const Point end = internal::Dot(out, area.b - area.a) > 0 ? area.b : area.a;
    std::ranges::copy(ToDetour(end + out * area.radius), std::back_inserter(corners));
  }
  rcMarkConvexPolyArea(&tiling, corners.data(), kCorners, 0, kCeilingHeight, kPricedArea, floor);
}

void MarkAreas(Tiling& tiling, rcCompactHeightfield& floor) {
  for (const MapFeature& entry : tiling.features) {
    const auto* area = std::get_if<Area>(&entry.feature);
    if (area == nullptr) continue;
    if (const auto* circle = std::get_if<Circle>(&area->shape))
      MarkArea(tiling, {circle->center, circle->center, circle->radius}, floor);
    if (const auto* capsule = std::get_if<Capsule>(&area->shape)) MarkArea(tiling, *capsule, floor);
  }
}

struct OffMeshLinks {
  OffMeshLinks(const Tiling& tiling, dtNavMeshCreateParams& tile) {
    for (const MapFeature& entry : tiling.features) {
      const auto* link = std::get_if<Link>(&entry.feature);
      if (link == nullptr) continue;
      for (const Point end : {link->from, link->to})
        std::ranges::copy(ToDetour(end), std::back_inserter(ends));
      directions.push_back(link->one_way ? 0 : DT_OFFMESH_CON_BIDIR);
    }
    radii.assign(directions.size(), 2 * tiling.radius());
    flags.assign(directions.size(), 1);
    areas.assign(directions.size(), RC_WALKABLE_AREA);
    tile.offMeshConCount = static_cast<int>(directions.size());
    tile.offMeshConVerts = ends.data();
    tile.offMeshConRad = radii.data();
    tile.offMeshConFlags = flags.data();
    tile.offMeshConAreas = areas.data();
    tile.offMeshConDir = directions.data();
  }

  std::vector<float> ends;
  std::vector<float> radii;
  std::vector<unsigned short> flags;
  std::vector<unsigned char> areas;
  std::vector<unsigned char> directions;
};

// Small islands are kept and long edges stay whole, since both help Detour.
Result<PolygonsPtr> Partition(Tiling& tiling, rcCompactHeightfield& floor) {
  const std::unique_ptr<rcContourSet, Freer<rcFreeContourSet>> contours(rcAllocContourSet());
  PolygonsPtr polygons(rcAllocPolyMesh());
  const bool done = rcBuildDistanceField(&tiling, floor) &&
                    rcBuildRegions(&tiling, floor, tiling.border(), 0, kMergeRegionCells) &&
                    rcBuildContours(&tiling, floor, kContourError, 0, *contours) &&
                    (contours->nconts == 0 ||
                     rcBuildPolyMesh(&tiling, *contours, DT_VERTS_PER_POLYGON, *polygons));
  if (!done) return tiling.Failure("Partitioning a tile");
  return polygons;
}

Result<> BakeTile(Tiling& tiling, int column, int row, dtNavMesh& mesh) {
  const Result<FloorPtr> floor = tiling.ErodedFloor(column, row);
  if (!floor) return floor.error();
  if (*floor == nullptr) return {};
  MarkAreas(tiling, **floor);
  const Result<PolygonsPtr> polygons = Partition(tiling, **floor);
  if (!polygons) return polygons.error();
  const int count = (*polygons)->npolys;
  if (count == 0) return {};
  if (count >= mesh.getParams()->maxPolys) {
    return Error{"a tile has " + std::to_string(count) + " polygons, more than Detour can name"};
  }
  std::fill_n((*polygons)->flags, count, 1);

  dtNavMeshCreateParams tile = DescribeTile(**polygons, tiling.radius());
  const OffMeshLinks links(tiling, tile);
  tile.tileX = column;
  tile.tileY = row;
  return AddTile(tile, mesh) ? Result<>() : tiling.Failure("Adding a tile");
}

}  // namespace

dtNavMeshCreateParams DescribeTile(const rcPolyMesh& polygons, float radius) {
  dtNavMeshCreateParams tile{};
  tile.cs = polygons.cs;
  tile.ch = polygons.ch;
  rcVcopy(tile.bmin, polygons.bmin);
  rcVcopy(tile.bmax, polygons.bmax);
  tile.vertCount = polygons.nverts;
  tile.verts = polygons.verts;
  tile.nvp = polygons.nvp;
  tile.polyCount = polygons.npolys;
  tile.polys = polygons.polys;
  tile.polyAreas = polygons.areas;
  tile.polyFlags = polygons.flags;
  tile.walkableRadius = radius;
  tile.walkableClimb = kFloorHeight;
  tile.walkableHeight = kAgentCells * kFloorHeight;
  tile.buildBvTree = true;
  return tile;
}

bool AddTile(dtNavMeshCreateParams& tile, dtNavMesh& mesh) {
  unsigned char* data = nullptr;
  int bytes = 0;
  const bool added = dtCreateNavMeshData(&tile, &data, &bytes) &&
                     dtStatusSucceed(mesh.addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr));
  if (!added) dtFree(data);
  return added;
}

std::size_t TileBytes(const dtNavMesh& mesh) {
  std::size_t bytes = 0;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    if (mesh.getTile(i)->header != nullptr) {
      bytes += static_cast<std::size_t>(mesh.getTile(i)->dataSize);
    }
  }
  return bytes;
}

Tiling::Tiling(const Raster& raster, double radius, int tile)
    : raster_(raster),
      radius_(radius),
      radius_cells_(static_cast<int>(std::ceil(radius / raster.cell() - 1e-6))),
      border_(tile == 0 ? 0 : radius_cells_ + 3),
      width_(tile == 0 ? raster.width() : tile),
      height_(tile == 0 ? raster.height() : tile) {
  enableTimer(false);
}

Result<FloorPtr> Tiling::ErodedFloor(int column, int row) {
  const int left = column * width_ - border_;
  const int top = row * height_ - border_;
  const int width = width_ + 2 * border_;
  const int height = height_ + 2 * border_;
  const std::unique_ptr<rcHeightfield, Freer<rcFreeHeightField>> field(rcAllocHeightfield());
  bool done = rcCreateHeightfield(
      this, *field, width, height, ToDetour(raster_.Corner(left, top), 0).data(),
      ToDetour(raster_.Corner(left + width, top + height), kCeilingHeight).data(),
      static_cast<float>(raster_.cell()), kFloorHeight);
  int spans = 0;
  for (int y = 0; done && y < height; ++y) {
    for (int x = 0; done && x < width; ++x) {
      if (!raster_.IsOpen(left + x, top + y)) continue;
      if (++spans == kMostSpans) return Error{"more cells than one Recast tile can hold"};
      done = rcAddSpan(this, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
    }
  }
  if (done && spans == 0) return FloorPtr();
  FloorPtr floor(rcAllocCompactHeightfield());
  done = done && rcBuildCompactHeightfield(this, kAgentCells, 1, *field, *floor) &&
         rcErodeWalkableArea(this, radius_cells_, *floor);
  if (!done) return Failure("Eroding the floor");
  return floor;
}

Result<NavMeshPtr> Tiling::NewMesh(int tiles) const {
  dtNavMeshParams layout{};
  rcVcopy(layout.orig, ToDetour(raster_.Corner(0, 0), 0).data());
  layout.tileWidth = static_cast<float>(width_ * raster_.cell());
  layout.tileHeight = static_cast<float>(height_ * raster_.cell());
  layout.maxTiles = static_cast<int>(std::bit_ceil(static_cast<unsigned>(tiles)));
  layout.maxPolys = std::min(kMostPolygons, (1 << kReferenceBits) / layout.maxTiles);
  NavMeshPtr mesh(dtAllocNavMesh());
  if (layout.maxPolys < 64 || dtStatusFailed(mesh->init(&layout))) {
    return Error{std::to_string(tiles) + " tiles are more than Detour can name"};
  }
  return mesh;
}

void Tiling::doLog(rcLogCategory category, const char* text, int length) {
  if (category == RC_LOG_ERROR) last_error_.assign(text, static_cast<std::size_t>(length));
}

Result<NavMeshPtr> BakeWatershed(Tiling& tiling) {
  Result<NavMeshPtr> mesh = tiling.NewMesh(tiling.columns() * tiling.rows());
  for (int row = 0; mesh && row < tiling.rows(); ++row) {
    for (int column = 0; column < tiling.columns(); ++column) {
      if (const Result<> baked = BakeTile(tiling, column, row, **mesh); !baked) {
        return baked.error();
      }
    }
  }
  return mesh;
}

}  // namespace tusk::bench
