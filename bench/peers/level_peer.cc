#include "bench/peers/level_peer.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "tusk/level_file.h"

namespace tusk::bench {
namespace {

constexpr int kLevelNodes = 65535;  // All that Detour allows.

Vector3 InDetourAxes(Point3 at) {
  const Point3 turned = ToFileAxes(at, Up::kY);
  return {static_cast<float>(turned.x), static_cast<float>(turned.y), static_cast<float>(turned.z)};
}

// The slack keeps an exact multiple from being rounded the wrong way.
int CellsOver(double length, double cell) {
  return static_cast<int>(std::ceil(length / cell - 1e-3));
}
int CellsUnder(double length, double cell) { return static_cast<int>(length / cell + 1e-3); }

}  // namespace

std::vector<LevelPeer::Triangle> LevelPeer::TrianglesOf(const Mesh& mesh) {
  std::vector<Triangle> triangles(mesh.indices.size() / 3);
  for (std::size_t i = 0; i < mesh.indices.size(); ++i)
    triangles[i / 3][i % 3] = InDetourAxes(mesh.vertices[mesh.indices[i]]);
  return triangles;
}

Result<std::unique_ptr<LevelPeer>> LevelPeer::Bake(const Mesh& level, double radius,
                                                   const Walker& walker, int tile) {
  auto peer = std::make_unique<LevelPeer>();
  peer->radius_ = static_cast<float>(radius);
  peer->walker_ = walker;
  peer->triangles_ = TrianglesOf(level);
  if (const Result<> laid = peer->LayOut(tile); !laid) return laid.error();
  for (int i = 0; i < peer->columns_ * peer->rows_; ++i) {
    if (const Result<> baked = peer->BakeTile(i); !baked) return baked.error();
  }
  if (dtStatusFailed(peer->query_.init(peer->mesh_.get(), kLevelNodes)))
    return Error{"Detour has no memory for its search"};
  peer->corridor_.resize(kLevelNodes / 8);
  peer->corners_.resize(3 * peer->corridor_.size());
  return peer;
}

Result<> LevelPeer::LayOut(int tile) {
  rcConfig& config = config_;
  rcCalcBounds(triangles_[0][0].data(), static_cast<int>(3 * triangles_.size()), config.bmin,
               config.bmax);
  config.bmax[1] += static_cast<float>(2 * walker_.height);  // Room for a prop, and a walker on it.
  config.cs = radius_ / 2;
  config.ch = radius_ / 4;
  const auto cells = [&](int axis) {
    return (config.bmax[axis] - config.bmin[axis]) / (axis == 1 ? config.ch : config.cs);
  };
  if (!(std::max(cells(0), cells(2)) < (tile == 0 ? 8000 : 65000) && cells(1) < RC_SPAN_MAX_HEIGHT))
    return Error{"the level is too large for Recast's cells at this radius"};
  config.walkableHeight = CellsOver(walker_.height, config.ch);
  config.walkableClimb = CellsUnder(walker_.step, config.ch);
  config.walkableRadius = CellsOver(radius_, config.cs);
  config.borderSize = tile == 0 ? 0 : config.walkableRadius + 3;
  const int across = static_cast<int>(cells(0)) + 1, along = static_cast<int>(cells(2)) + 1;
  const int width = tile == 0 ? across : tile, height = tile == 0 ? along : tile;
  config.width = width + 2 * config.borderSize;
  config.height = height + 2 * config.borderSize;
  columns_ = (across + width - 1) / width;
  rows_ = (along + height - 1) / height;

  dtNavMeshParams layout{};
  rcVcopy(layout.orig, config.bmin);
  layout.tileWidth = static_cast<float>(width) * config.cs;
  layout.tileHeight = static_cast<float>(height) * config.cs;
  layout.maxTiles = static_cast<int>(std::bit_ceil(static_cast<unsigned>(columns_ * rows_)));
  layout.maxPolys = std::min(1 << 15, (1 << 22) / layout.maxTiles);
  if (layout.maxPolys < 64 || dtStatusFailed(mesh_->init(&layout)))
    return Error{"the level has more tiles than Detour can name"};

  by_tile_.resize(static_cast<std::size_t>(columns_) * rows_);
  std::vector<int> tiles;
  for (const Triangle& triangle : triangles_) {
    tiles.clear();
    ListTiles(triangle, tiles);
    for (const int each : tiles) by_tile_[each].push_back(&triangle);
  }
  return {};
}

void LevelPeer::ListTiles(const Triangle& triangle, std::vector<int>& tiles) const {
  const float border = static_cast<float>(config_.borderSize) * config_.cs;
  const auto span = [&](int axis, float side, int count) {
    const auto [least, most] =
        std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
    const auto index = [&](float at) {
      return std::clamp(static_cast<int>((at - config_.bmin[axis]) / side), 0, count - 1);
    };
    return std::array{index(least - border), index(most + border)};
  };
  const std::array columns = span(0, mesh_->getParams()->tileWidth, columns_);
  const std::array rows = span(2, mesh_->getParams()->tileHeight, rows_);
  for (int row = rows[0]; row <= rows[1]; ++row) {
    for (int column = columns[0]; column <= columns[1]; ++column)
      tiles.push_back(row * columns_ + column);
  }
}

Result<FloorPtr> LevelPeer::Voxelise(int tile) {
  const rcConfig& config = config_;
  const dtNavMeshParams& layout = *mesh_->getParams();
  const int row = tile / columns_;
  const float border = static_cast<float>(config.borderSize) * config.cs;
  const Vector3 min{
      config.bmin[0] + static_cast<float>(tile % columns_) * layout.tileWidth - border,
      config.bmin[1], config.bmin[2] + static_cast<float>(row) * layout.tileHeight - border};
  const Vector3 max{min[0] + layout.tileWidth + 2 * border, config.bmax[1],
                    min[2] + layout.tileHeight + 2 * border};
  const std::unique_ptr<rcHeightfield, Freer<rcFreeHeightField>> field(rcAllocHeightfield());
  bool done = rcCreateHeightfield(&context_, *field, config.width, config.height, min.data(),
                                  max.data(), config.cs, config.ch);
  const auto flattest = static_cast<float>(std::cos(walker_.slope * std::numbers::pi / 180));
  const auto draw = [&](const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    Vector3 ab{}, ac{}, normal{};
    dtVsub(ab.data(), b.data(), a.data());
    dtVsub(ac.data(), c.data(), a.data());
    dtVcross(normal.data(), ab.data(), ac.data());
    const bool is_floor = normal[1] > flattest * dtVlen(normal.data());
    done = done && rcRasterizeTriangle(&context_, a.data(), b.data(), c.data(),
                                       is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA, *field,
                                       config.walkableClimb);
  };
  for (const Triangle* triangle : by_tile_[tile]) draw(*triangle);
  for (const Triangle& triangle : prop_) draw(triangle);
  if (!done) return Error{"Recast could not voxelise a tile"};
  rcFilterLowHangingWalkableObstacles(&context_, config.walkableClimb, *field);
  rcFilterLedgeSpans(&context_, config.walkableHeight, config.walkableClimb, *field);
  rcFilterWalkableLowHeightSpans(&context_, config.walkableHeight, *field);
  FloorPtr floor(rcAllocCompactHeightfield());
  if (!rcBuildCompactHeightfield(&context_, config.walkableHeight, config.walkableClimb, *field,
                                 *floor) ||
      !rcErodeWalkableArea(&context_, config.walkableRadius, *floor)) {
    return Error{"Recast could not erode a tile"};
  }
  return floor;
}

// Watershed regions with no island dropped, and a coarse detail mesh for the heights.
Result<> LevelPeer::BakeTile(int tile) {
  mesh_->removeTile(mesh_->getTileRefAt(tile % columns_, tile / columns_, 0), nullptr, nullptr);
  if (by_tile_[tile].empty()) return {};
  const Result<FloorPtr> voxelised = Voxelise(tile);
  if (!voxelised) return voxelised.error();
  rcCompactHeightfield& floor = **voxelised;
  const std::unique_ptr<rcContourSet, Freer<rcFreeContourSet>> contours(rcAllocContourSet());
  const std::unique_ptr<rcPolyMesh, Freer<rcFreePolyMesh>> polygons(rcAllocPolyMesh());
  const std::unique_ptr<rcPolyMeshDetail, Freer<rcFreePolyMeshDetail>> detail(
      rcAllocPolyMeshDetail());
  constexpr int kMergedCells = 400;
  constexpr int kLongestEdge = 40;  // In cells.
  if (!rcBuildDistanceField(&context_, floor) ||
      !rcBuildRegions(&context_, floor, config_.borderSize, 0, kMergedCells) ||
      !rcBuildContours(&context_, floor, kContourError, kLongestEdge, *contours) ||
      (contours->nconts > 0 &&
       !rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *polygons))) {
    return Error{"Recast could not partition a tile"};
  }
  if (polygons->npolys == 0) return {};
  if (polygons->npolys >= mesh_->getParams()->maxPolys)
    return Error{"a tile has more polygons than Detour can name"};
  if (!rcBuildPolyMeshDetail(&context_, *polygons, floor, 6 * config_.cs, config_.ch, *detail))
    return Error{"Recast could not build a detail mesh"};
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams made = DescribeTile(*polygons, radius_);
  made.walkableHeight = static_cast<float>(walker_.height);
  made.walkableClimb = static_cast<float>(walker_.step);
  made.tileX = tile % columns_;
  made.tileY = tile / columns_;
  made.detailMeshes = detail->meshes;
  made.detailVertsCount = detail->nverts;
  made.detailVerts = detail->verts;
  made.detailTriCount = detail->ntris;
  made.detailTris = detail->tris;
  return AddTile(made, *mesh_) ? Result<>() : Error{"Detour could not add a tile"};
}

Result<> LevelPeer::SetProp(const Mesh& prop) {
  std::vector<int> tiles;
  for (const Triangle& triangle : prop_) ListTiles(triangle, tiles);
  prop_ = TrianglesOf(prop);
  for (const Triangle& triangle : prop_) ListTiles(triangle, tiles);
  std::ranges::sort(tiles);
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  for (const int tile : tiles) {
    if (Result<> baked = BakeTile(tile); !baked) return baked;
  }
  return {};
}

LevelPeer::End LevelPeer::Locate(Point3 at) const {
  End end{.asked = InDetourAxes(at)};
  const Vector3 reach{radius_, static_cast<float>(walker_.height / 2), radius_};
  query_.findNearestPoly(end.asked.data(), reach.data(), &filter_, &end.polygon,
                         end.on_mesh.data());
  return end;
}

// The nearest polygon is picked among bounding boxes, so it may be far away.
bool LevelPeer::IsWithin(const End& end, double across, double up) const {
  return end.polygon != 0 && dtVdist2D(end.asked.data(), end.on_mesh.data()) <= across &&
         std::abs(end.asked[1] - end.on_mesh[1]) <= up;
}

bool LevelPeer::Covers(Point3 at) const {
  return IsWithin(Locate(at), radius_ / 100, walker_.step);
}

void LevelPeer::Find(Point3 from, Point3 to) {
  from_ = Locate(from);
  to_ = Locate(to);
  corridor_size_ = 0;
  if (from_.polygon == 0 || to_.polygon == 0) return;
  const int most = static_cast<int>(corridor_.size());
  query_.findPath(from_.polygon, to_.polygon, from_.on_mesh.data(), to_.on_mesh.data(), &filter_,
                  corridor_.data(), &corridor_size_, most);
  if (int corners = 0; corridor_size_ > 0) {
    query_.findStraightPath(from_.on_mesh.data(), to_.on_mesh.data(), corridor_.data(),
                            corridor_size_, corners_.data(), nullptr, nullptr, &corners, most);
  }
}

bool LevelPeer::Solved() const {
  return corridor_size_ > 0 && corridor_[corridor_size_ - 1] == to_.polygon &&
         IsWithin(from_, radius_, walker_.height / 2) && IsWithin(to_, radius_, walker_.height / 2);
}

std::size_t LevelPeer::Bytes() const { return TileBytes(*mesh_); }

}  // namespace tusk::bench
