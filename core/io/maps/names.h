// What the names that people give to layers, classes and cell values suggest.
#pragma once

#include <string_view>

namespace tusk::internal::io {

// "Collisions", "solid_tiles", "Walls 2"; but not "no collision" or "wall decor".
bool SoundsSolid(std::string_view name);
// "Floor", "ladders".
bool SoundsWalkable(std::string_view name);
// "Areas".
bool SoundsLikeAreas(std::string_view name);
// "playerSpawn", "Triggers", "NPC": shapes that game logic uses, and that block nothing.
bool SoundsLikeLogic(std::string_view name);

}  // namespace tusk::internal::io
