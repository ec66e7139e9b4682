// Loading a saved game, for the target that can voxelise its meshes.
#pragma once

#include <memory>
#include <string_view>

#include "core/geometry/triangle_mesh.h"
#include "tusk/save.h"

namespace tusk::internal {

// With no voxeliser, it refuses a game that has meshes.
Result<LoadedGame> LoadGame(std::string_view bytes, std::shared_ptr<Executor> executor,
                            Voxeliser voxeliser);

}  // namespace tusk::internal
