// Detour's mode for worlds that change.
#pragma once

#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <cstddef>
#include <memory>

#include "bench/peers/recast.h"

namespace tusk::bench {

// Keeps each tile's eroded cells, and rebuilds the tiles of the mesh that an obstacle touches.
// Layers are left uncompressed, which is its fastest setting.
class TileCache : private dtTileCacheCompressor, private dtTileCacheMeshProcess {
 public:
  Result<NavMeshPtr> Bake(Tiling& tiling, int tile);

  // These return once `mesh` shows the change.
  Result<dtObstacleRef> Add(const Box& box, dtNavMesh& mesh);
  Result<> Remove(dtObstacleRef obstacle, dtNavMesh& mesh);

  std::size_t layer_bytes() const { return layer_bytes_; }

 private:
  Result<> StoreLayers(Tiling& tiling, int column, int row);
  Result<> Update(dtNavMesh& mesh);

  int maxCompressedSize(int bytes) override { return bytes; }
  dtStatus compress(const unsigned char* from, int bytes, unsigned char* to, int room,
                    int* written) override;
  dtStatus decompress(const unsigned char* from, int bytes, unsigned char* to, int room,
                      int* written) override;
  void process(dtNavMeshCreateParams* tile, unsigned char* areas, unsigned short* flags) override;

  dtTileCacheAlloc allocator_;
  dtTileCache cache_;
  int layers_ = 0;
  std::size_t layer_bytes_ = 0;
};

}  // namespace tusk::bench
