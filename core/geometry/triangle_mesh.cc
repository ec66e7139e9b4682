#include "core/geometry/triangle_mesh.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/list_bytes.h"
#include "core/geometry/collision_shape.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kTrianglesPerLeaf = 256;

}  // namespace

Result<std::shared_ptr<const TriangleMesh>> TriangleMesh::Of(std::vector<Point3> vertices,
                                                             std::span<const std::uint32_t> indices,
                                                             Voxeliser voxeliser) {
  if (indices.empty() || indices.size() % 3 != 0) {
    return Error{"a mesh needs three indices for each triangle, and at least one triangle, not " +
                 std::to_string(indices.size()) + " indices"};
  }
  if (indices.size() / 3 > kMostTriangles)
    return Error{"a mesh may have at most " + std::to_string(kMostTriangles) + " triangles"};
  auto mesh = std::make_shared<TriangleMesh>();
  mesh->triangles_.reserve(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    Hash hash = 0;
    for (const std::uint32_t index : indices.subspan(i, 3)) {
      if (index >= vertices.size()) {
        return Error{"triangle " + std::to_string(i / 3) + " of a mesh names vertex " +
                     std::to_string(index) + ", but there are " + std::to_string(vertices.size())};
      }
      const Point3& at = vertices[index];
      if (!IsInRange(at))
        return CheckPoint(at, ("vertex " + std::to_string(index) + " of a mesh").c_str()).error();
      mesh->heights_ = {std::min(mesh->heights_.min, at.z), std::max(mesh->heights_.max, at.z)};
      hash = MixReal(MixPoint(hash, PlanOf(at)), at.z);
    }
    mesh->hash_ += hash;
    mesh->triangles_.push_back({indices[i], indices[i + 1], indices[i + 2]});
  }
  mesh->vertices_ = std::move(vertices);
  mesh->voxeliser_ = voxeliser;
  mesh->Split(0, mesh->triangles_);
  return std::shared_ptr<const TriangleMesh>(std::move(mesh));
}

Box TriangleMesh::BoxOf(const Triangle& triangle) const {
  return Union(internal::BoxOf(PlanOf(vertices_[triangle[0]]), PlanOf(vertices_[triangle[1]])),
               PlanOf(vertices_[triangle[2]]));
}

void TriangleMesh::Split(std::size_t node, std::span<Triangle> triangles) {
  if (node >= boxes_.size()) boxes_.resize(node + 1);
  // A sample is enough to choose the axis by.
  const bool is_leaf = triangles.size() <= kTrianglesPerLeaf;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < triangles.size(); i += is_leaf ? 1 : triangles.size() / 32)
    box = Union(box, BoxOf(triangles[i]));
  if (!is_leaf) {
    const auto axis = box.max.x - box.min.x > box.max.y - box.min.y ? &Point3::x : &Point3::y;
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(
        triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
        [&](const Triangle& triangle) { return vertices_[triangle[0]].*axis; });
    Split(2 * node + 1, triangles.first(half));
    Split(2 * node + 2, triangles.subspan(half));
    box = Union(boxes_[2 * node + 1], boxes_[2 * node + 2]);
  }
  boxes_[node] = box;
}

void TriangleMesh::List(const Box& box, std::vector<Triangle>& found) const {
  const auto first = static_cast<std::ptrdiff_t>(found.size());
  List(0, triangles_, box, found);
  // Voxels depend on the order, and that of the tree differs between standard libraries.
  std::sort(found.begin() + first, found.end());
}

void TriangleMesh::List(std::size_t node, std::span<const Triangle> triangles, const Box& box,
                        std::vector<Triangle>& found) const {
  if (!Overlap(boxes_[node], box)) return;
  if (triangles.size() <= kTrianglesPerLeaf) {
    std::ranges::copy_if(triangles, std::back_inserter(found),
                         [&](const Triangle& triangle) { return Overlap(BoxOf(triangle), box); });
    return;
  }
  List(2 * node + 1, triangles.first(triangles.size() / 2), box, found);
  List(2 * node + 2, triangles.subspan(triangles.size() / 2), box, found);
}

std::size_t TriangleMesh::bytes() const { return ListBytes(vertices_, triangles_, boxes_); }

}  // namespace tusk::internal
