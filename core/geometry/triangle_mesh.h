// The triangles of a 3D level, in the form that the world stores.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tusk/result.h"

namespace tusk::internal {

// What a walker makes of a face.
enum class Surface : std::uint8_t {
  kTooSteep,
  kFloor,
  kSlope,  // A floor that rises by more than a step from one cell to the next.
};

// A triangle over a square of columns. Its x and y are in cells, and its z is in voxels.
struct Facet {
  std::array<std::array<float, 3>, 3> corners;
  Surface surface;
};

// A run of solid voxels in one column.
struct Voxel {
  static constexpr int kHighest = 8191;

  std::uint16_t column;  // Row by row.
  std::uint16_t low;
  std::uint16_t high;
  Surface top;  // The greatest of the facets within a step of its top.
};

// Appends every voxel that the facets touch, in order. It lives in a library of its own, so each
// mesh brings it along.
using Voxeliser = void (*)(std::span<const Facet> facets, int side, int step,
                           std::vector<Voxel>& voxels);

// Immutable, and shared by every placing of the mesh. A k-d tree over the plan finds the triangles
// of one tile.
class TriangleMesh {
 public:
  using Triangle = std::array<std::uint32_t, 3>;

  static constexpr std::size_t kMostTriangles = 20'000'000;

  // Fails, naming the vertex or triangle, on a bad coordinate or index.
  static Result<std::shared_ptr<const TriangleMesh>> Of(std::vector<Point3> vertices,
                                                        std::span<const std::uint32_t> indices,
                                                        Voxeliser voxeliser);

  std::span<const Point3> vertices() const { return vertices_; }
  std::span<const Triangle> triangles() const { return triangles_; }
  const Box& box() const { return boxes_[0]; }
  const Heights& heights() const { return heights_; }
  // Of the triangles, in whatever order.
  Hash hash() const { return hash_; }
  Voxeliser voxeliser() const { return voxeliser_; }
  std::size_t bytes() const;

  // Appends the triangles whose boxes touch `box`, in the order of their indices.
  void List(const Box& box, std::vector<Triangle>& found) const;

 private:
  Box BoxOf(const Triangle& triangle) const;
  void Split(std::size_t node, std::span<Triangle> triangles);
  void List(std::size_t node, std::span<const Triangle> triangles, const Box& box,
            std::vector<Triangle>& found) const;

  std::vector<Point3> vertices_;
  std::vector<Triangle> triangles_;
  std::vector<Box> boxes_;  // Node i has the children 2i + 1 and 2i + 2, with half each.
  Heights heights_{kInfinity, -kInfinity};
  Hash hash_ = 0;
  Voxeliser voxeliser_ = nullptr;
};

}  // namespace tusk::internal
