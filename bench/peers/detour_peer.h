// Recast/Detour at its fair best on a flat map, to stand beside tusk.
#pragma once

#include <DetourNavMeshQuery.h>

#include <cstddef>
#include <memory>
#include <vector>

#include "bench/peers/recast.h"
#include "bench/peers/tile_cache.h"
#include "tusk/map.h"

namespace tusk::bench {

enum class MeshKind {
  kStatic,     // One tile: the quickest queries, but any change needs a whole new bake.
  kTiled,      // For worlds too large for one tile.
  kTileCache,  // Takes obstacles while it runs.
};

class DetourPeer {
 public:
  // Cells are half of `radius`, which must be positive. `tile` is a side in cells.
  static Result<std::unique_ptr<DetourPeer>> Bake(const Map& map, double radius, MeshKind kind,
                                                  int tile = 64);

  // Of all the map's areas, which only a static mesh has, as it does links.
  void SetAreaCost(double cost);

  // What a game does for one path, and no more: this is the call to time.
  void Find(Point from, Point to);
  // Whether the last Find joined its two ends. Detour reports a path that stops short as a success.
  bool Solved() const;
  // The last path, between the places on the mesh that are nearest its ends.
  std::vector<Point> Path() const;

  // For kTileCache only. Both return once the mesh shows the change.
  Result<dtObstacleRef> Add(const Box& obstacle);
  Result<> Remove(dtObstacleRef obstacle);

  // The mesh's tiles and the cache's layers, without the search's own scratch space.
  std::size_t Bytes() const;
  dtNavMesh& mesh() { return *mesh_; }

 private:
  struct End {
    Point asked;
    Vector3 on_mesh{};
    dtPolyRef polygon = 0;
  };

  End Locate(Point p) const;

  std::unique_ptr<TileCache> cache_;
  NavMeshPtr mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  float snap_ = 0;  // Erosion can leave a place where the body fits this far off the mesh.

  End from_;
  End to_;
  std::vector<dtPolyRef> corridor_;
  std::vector<float> corners_;
  int corridor_size_ = 0;
  int corner_count_ = 0;
};

}  // namespace tusk::bench
