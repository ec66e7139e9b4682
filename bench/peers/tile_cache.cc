#include "bench/peers/tile_cache.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstdint>

#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

// Each update walks every obstacle slot, so spare ones would slow it.
constexpr int kMostObstacles = 128;
constexpr int kLayersPerTile = 8;  // On average. Each island in a tile may get its own.

dtTileCacheLayerHeader HeaderOf(const rcHeightfieldLayer& layer) {
  dtTileCacheLayerHeader header{};
  header.magic = DT_TILECACHE_MAGIC;
  header.version = DT_TILECACHE_VERSION;
  rcVcopy(header.bmin, layer.bmin);
  rcVcopy(header.bmax, layer.bmax);
  header.width = static_cast<std::uint8_t>(layer.width);
  header.minx = static_cast<std::uint8_t>(layer.minx);
  header.maxx = static_cast<std::uint8_t>(layer.maxx);
  header.height = static_cast<std::uint8_t>(layer.height);
  header.miny = static_cast<std::uint8_t>(layer.miny);
  header.maxy = static_cast<std::uint8_t>(layer.maxy);
  header.hmin = static_cast<std::uint16_t>(layer.hmin);
  header.hmax = static_cast<std::uint16_t>(layer.hmax);
  return header;
}

}  // namespace

Result<NavMeshPtr> TileCache::Bake(Tiling& tiling, int tile) {
  dtTileCacheParams layout{};
  rcVcopy(layout.orig, ToDetour(tiling.raster().Corner(0, 0), 0).data());
  layout.width = tile;
  layout.height = tile;
  layout.cs = static_cast<float>(tiling.raster().cell());
  layout.ch = kFloorHeight;
  layout.maxSimplificationError = kContourError;
  layout.maxObstacles = kMostObstacles;
  layout.maxTiles = kLayersPerTile * (tiling.columns() * tiling.rows() + 8);
  layout.walkableRadius = tiling.radius();
  layout.walkableClimb = kFloorHeight;
  layout.walkableHeight = kAgentCells * kFloorHeight;
  if (tile > UINT8_MAX || dtStatusFailed(cache_.init(&layout, &allocator_, this, this))) {
    return tiling.Failure("Making the tile cache");
  }
  const int tiles = tiling.columns() * tiling.rows();
  for (int i = 0; i < tiles; ++i) {
    const Result<> stored = StoreLayers(tiling, i % tiling.columns(), i / tiling.columns());
    if (!stored) return stored.error();
  }
  Result<NavMeshPtr> mesh = tiling.NewMesh(layers_);
  for (int i = 0; mesh && i < cache_.getTileCount(); ++i) {
    const dtCompressedTile* layer = cache_.getTile(i);
    if (layer->header != nullptr &&
        dtStatusFailed(cache_.buildNavMeshTile(cache_.getTileRef(layer), mesh->get()))) {
      return tiling.Failure("Building a tile from its layer");
    }
  }
  return mesh;
}

Result<> TileCache::StoreLayers(Tiling& tiling, int column, int row) {
  const Result<FloorPtr> floor = tiling.ErodedFloor(column, row);
  if (!floor) return floor.error();
  if (*floor == nullptr) return {};
  const std::unique_ptr<rcHeightfieldLayerSet, Freer<rcFreeHeightfieldLayerSet>> set(
      rcAllocHeightfieldLayerSet());
  if (!rcBuildHeightfieldLayers(&tiling, **floor, tiling.border(), kAgentCells, *set)) {
    return tiling.Failure("Building layers");
  }
  for (int i = 0; i < set->nlayers; ++i) {
    const rcHeightfieldLayer& layer = set->layers[i];
    dtTileCacheLayerHeader header = HeaderOf(layer);
    header.tx = column;
    header.ty = row;
    header.tlayer = i;
    unsigned char* data = nullptr;
    int bytes = 0;
    if (dtStatusFailed(dtBuildTileCacheLayer(this, &header, layer.heights, layer.areas, layer.cons,
                                             &data, &bytes)) ||
        dtStatusFailed(cache_.addTile(data, bytes, DT_COMPRESSEDTILE_FREE_DATA, nullptr))) {
      dtFree(data);
      return tiling.Failure("Storing a layer");
    }
    ++layers_;
    layer_bytes_ += static_cast<std::size_t>(bytes);
  }
  return {};
}

Result<dtObstacleRef> TileCache::Add(const Box& box, dtNavMesh& mesh) {
  // The cells are eroded already, and the cache does not erode round an obstacle.
  const Box grown = internal::Grown(box, cache_.getParams()->walkableRadius);
  dtObstacleRef obstacle = 0;
  if (dtStatusFailed(cache_.addBoxObstacle(
          ToDetour(grown.min, 0).data(), ToDetour(grown.max, kCeilingHeight).data(), &obstacle))) {
    return Error{"the tile cache holds at most " + std::to_string(kMostObstacles) + " obstacles"};
  }
  if (const Result<> updated = Update(mesh); !updated) return updated.error();
  return obstacle;
}

Result<> TileCache::Remove(dtObstacleRef obstacle, dtNavMesh& mesh) {
  if (dtStatusFailed(cache_.removeObstacle(obstacle))) return Error{"the tile cache is busy"};
  return Update(mesh);
}

Result<> TileCache::Update(dtNavMesh& mesh) {
  bool current = false;
  while (!current) {
    if (dtStatusFailed(cache_.update(0, &mesh, &current))) {
      return Error{"the tile cache could not rebuild a tile"};
    }
  }
  return {};
}

dtStatus TileCache::compress(const unsigned char* from, int bytes, unsigned char* to, int room,
                             int* written) {
  *written = std::min(bytes, room);
  std::copy_n(from, *written, to);
  return DT_SUCCESS;
}

dtStatus TileCache::decompress(const unsigned char* from, int bytes, unsigned char* to, int room,
                               int* written) {
  return compress(from, bytes, to, room, written);
}

void TileCache::process(dtNavMeshCreateParams* tile, unsigned char* /*areas*/,
                        unsigned short* flags) {
  std::fill_n(flags, tile->polyCount, 1);
}

}  // namespace tusk::bench
