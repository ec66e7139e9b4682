// The steps of a Recast bake that every kind of mesh shares.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <memory>
#include <string>

#include "bench/peers/raster.h"
#include "tusk/result.h"

namespace tusk::bench {

// Detour's y axis points up, and the floor is one cell of this height above zero.
inline constexpr float kFloorHeight = 1;
inline constexpr float kCeilingHeight = 8;
inline constexpr int kAgentCells = 3;         // The least headroom that Recast accepts.
inline constexpr float kContourError = 1.3F;  // In cells: Recast's own default.

inline constexpr unsigned char kPricedArea = 1;

using Vector3 = std::array<float, 3>;

inline Vector3 ToDetour(Point p, float height = kFloorHeight) {
  return {static_cast<float>(p.x), height, static_cast<float>(p.y)};
}
inline Point FromDetour(const float* v) { return {v[0], v[2]}; }

template <auto kFree>
struct Freer {
  template <class T>
  void operator()(T* object) const {
    kFree(object);
  }
};
using NavMeshPtr = std::unique_ptr<dtNavMesh, Freer<dtFreeNavMesh>>;
using FloorPtr = std::unique_ptr<rcCompactHeightfield, Freer<rcFreeCompactHeightfield>>;

// With no detail mesh, which only adds heights, and the walker of a flat map.
dtNavMeshCreateParams DescribeTile(const rcPolyMesh& polygons, float radius);
bool AddTile(dtNavMeshCreateParams& tile, dtNavMesh& mesh);
std::size_t TileBytes(const dtNavMesh& mesh);

// Cuts a raster into tiles, and holds the log that Recast writes its reasons to.
class Tiling : public rcContext {
 public:
  // `tile` is a side in cells; 0 makes the whole raster one tile. `raster` must outlive this.
  Tiling(const Raster& raster, double radius, int tile);

  // One tile and its border, shrunk by the radius. Null if nothing there is open.
  Result<FloorPtr> ErodedFloor(int column, int row);
  // An empty mesh with room for this many tiles.
  Result<NavMeshPtr> NewMesh(int tiles) const;
  Error Failure(const std::string& step) const { return {step + " failed. " + last_error_}; }

  const Raster& raster() const { return raster_; }
  float radius() const { return static_cast<float>(radius_); }
  int border() const { return border_; }
  int columns() const { return (raster_.width() + width_ - 1) / width_; }
  int rows() const { return (raster_.height() + height_ - 1) / height_; }

  // Its round areas are marked on the floor, and its links become off-mesh connections.
  std::span<const MapFeature> features;

 private:
  void doLog(rcLogCategory category, const char* text, int length) override;

  const Raster& raster_;
  double radius_;
  int radius_cells_;
  int border_;
  int width_;
  int height_;
  std::string last_error_;
};

// Watershed regions in each tile: the fewest polygons that Recast can give.
Result<NavMeshPtr> BakeWatershed(Tiling& tiling);

}  // namespace tusk::bench
