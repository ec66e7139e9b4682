#include "tusk/level.h"

#include <utility>

#include "core/world/world_state.h"
#include "worker/crowd/save/load.h"
#include "worker/level/voxeliser.h"

namespace tusk {
namespace {

Result<internal::ShapePtr> ShapeOf(const Mesh& mesh) {
  auto triangles =
      internal::TriangleMesh::Of(mesh.vertices, mesh.indices, internal::VoxeliseWithRecast);
  if (!triangles) return triangles.error();
  return internal::CollisionShape::OfMesh(*std::move(triangles), mesh.tags);
}

}  // namespace

Result<World> WorldOfLevel(const Mesh& mesh) {
  Result<internal::ShapePtr> shape = ShapeOf(mesh);
  if (!shape) return shape.error();
  const Box& box = (*shape)->box();
  if (box.min.x == box.max.x || box.min.y == box.max.y)
    return Error{"the mesh covers no ground: is its z up?"};
  Result<World> world = World::WithNoGround(internal::Grown(box, internal::LongerSide(box)));
  if (world) internal::WorldState::Of(*world).Add(*std::move(shape));
  return world;
}

ObstacleId AddMesh(World& world, const Mesh& mesh, Error* why) {
  return internal::WorldState::Of(world).Add(ShapeOf(mesh), why);
}

Result<LoadedGame> LoadGameWithMeshes(std::string_view bytes, std::shared_ptr<Executor> executor) {
  return internal::LoadGame(bytes, std::move(executor), internal::VoxeliseWithRecast);
}

}  // namespace tusk
