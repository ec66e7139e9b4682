// 3D levels: floors that are found in triangles as they are needed. Link tusk::level.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/save.h"
#include "tusk/world.h"

namespace tusk {

// Triangles, wound either way. They may have open edges, and pass through one another.
struct Mesh {
  std::vector<Point3> vertices{};        // z is up.
  std::vector<std::uint32_t> indices{};  // Three for each triangle.
  std::vector<std::string> tags{};       // Profiles treat its floors as they do an area.
};

// A world with no ground that holds this mesh, and has room beside it for more.
Result<World> WorldOfLevel(const Mesh& mesh);

// As World::Add. The mesh can be removed, moved, raised, switched off and tagged like any feature.
// On a service, call it from Service::Edit.
ObstacleId AddMesh(World& world, const Mesh& mesh, Error* why = nullptr);

// As LoadGame, which refuses a game that has meshes.
Result<LoadedGame> LoadGameWithMeshes(std::string_view bytes,
                                      std::shared_ptr<Executor> executor = nullptr);

}  // namespace tusk
