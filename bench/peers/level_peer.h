// Recast/Detour at its fair best on a 3D level, to stand beside tusk.
#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "bench/peers/recast.h"
#include "tusk/level.h"

namespace tusk::bench {

// Its points and meshes are in tusk's axes. Floors must be wound counter-clockwise from above.
class LevelPeer {
 public:
  // Cells are half of `radius` wide and a quarter of it high. `tile` is a side in cells; 0 makes
  // the level one tile.
  static Result<std::unique_ptr<LevelPeer>> Bake(const Mesh& level, double radius,
                                                 const Walker& walker, int tile);

  // What a game does for one path, and no more: this is the call to time.
  void Find(Point3 from, Point3 to);
  bool Solved() const;
  // Whether the mesh lies straight under or over a point, within a step.
  bool Covers(Point3 at) const;

  // Puts this prop in place of the last, and bakes the tiles that either touches again.
  Result<> SetProp(const Mesh& prop);

  // The mesh's tiles, without the triangles and the search's own scratch space.
  std::size_t Bytes() const;

 private:
  using Triangle = std::array<Vector3, 3>;
  struct End {
    Vector3 asked{};
    Vector3 on_mesh{};
    dtPolyRef polygon = 0;
  };

  static std::vector<Triangle> TrianglesOf(const Mesh& mesh);
  Result<> LayOut(int tile);
  // Those whose cells, border included, the triangle's box meets.
  void ListTiles(const Triangle& triangle, std::vector<int>& tiles) const;
  Result<FloorPtr> Voxelise(int tile);
  Result<> BakeTile(int tile);
  End Locate(Point3 at) const;
  bool IsWithin(const End& end, double across, double up) const;

  rcContext context_{false};
  rcConfig config_{};  // Its bounds are the level's, and its sides a tile's with the border.
  float radius_ = 0;
  Walker walker_;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<Triangle> triangles_;
  std::vector<std::vector<const Triangle*>> by_tile_;
  std::vector<Triangle> prop_;

  NavMeshPtr mesh_{dtAllocNavMesh()};
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  End from_;
  End to_;
  std::vector<dtPolyRef> corridor_;
  std::vector<float> corners_;
  int corridor_size_ = 0;
};

}  // namespace tusk::bench
