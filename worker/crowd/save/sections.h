// The parts of a saved game. Each function writes its argument, or reads into an empty one.
#pragma once

#include <exception>

#include "core/world/world_state.h"
#include "worker/crowd/save/archive.h"
#include "worker/crowd/state.h"
#include "worker/plane/plane_dispatcher.h"

namespace tusk::internal::crowd {

// With no voxeliser, reading a mesh throws MeshMet.
struct MeshMet : std::exception {};
void Transfer(Archive& archive, WorldState::Contents& world, Voxeliser voxeliser = nullptr);
void Transfer(Archive& archive, PlaneDispatcher::Backlog& backlog);
// No agent may have a request in flight.
void Transfer(Archive& archive, State& crowd);

}  // namespace tusk::internal::crowd
