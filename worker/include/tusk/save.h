// Saved games: a service and its crowd as bytes, which later releases and other platforms can load.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "tusk/crowd.h"
#include "tusk/service.h"

namespace tusk {

// Holds the config, the world, the open requests, the crowd if there is one, and the game's own
// `extra` bytes. Ids and tickets keep their meaning.
//
// Saving also drops what the service has learned, as Reset does, and restarts its open searches. In
// lockstep it then goes on exactly as a loaded one does, so every peer must save on the same tick.
// Call it between ticks, and not from within Edit.
Result<std::string> SaveGame(Service& service, Crowd* crowd = nullptr, std::string_view extra = {});

struct LoadedGame {
  LoadedGame() = default;
  LoadedGame(LoadedGame&&) = default;
  LoadedGame& operator=(LoadedGame&& other) noexcept {
    crowd = std::move(other.crowd);  // First, since a crowd must not outlive its service.
    service = std::move(other.service);
    extra = std::move(other.extra);
    return *this;
  }

  std::unique_ptr<Service> service;
  std::unique_ptr<Crowd> crowd;  // Null if none was saved.
  std::string extra;
};

// Whether the bytes begin as a saved game does. Its first eight are enough to tell.
bool IsSavedGame(std::string_view bytes);
// Refuses bytes that are damaged, or from a later release, with the cause. A game with meshes needs
// LoadGameWithMeshes, in tusk/level.h.
Result<LoadedGame> LoadGame(std::string_view bytes, std::shared_ptr<Executor> executor = nullptr);

}  // namespace tusk
