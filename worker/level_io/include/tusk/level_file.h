// The files of 3D levels: OBJ, glTF and GLB. Link tusk::level_io. Any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/level.h"
#include "tusk/result.h"

namespace tusk {

// The axis of a file that points up.
enum class Up : std::uint8_t { kY, kZ };

// Between a file's axes and the world's, where z is up. It is a turn about x, so nothing is
// mirrored. Subtracting from zero makes no negative zero.
inline Point3 FromFileAxes(Point3 at, Up up) {
  return up == Up::kZ ? at : Point3{at.x, 0 - at.z, at.y};
}
inline Point3 ToFileAxes(Point3 at, Up up) {
  return up == Up::kZ ? at : Point3{at.x, at.z, 0 - at.y};
}

struct LevelOptions {
  Up up = Up::kY;
  // What has one of these as the name of its material, group, object, node or mesh gets that tag.
  std::vector<std::string> tags{};
};

struct Level {
  // In the world's axes. There is one for each set of tags, so just one if no tags are asked for.
  std::vector<Mesh> meshes{};
  Box bounds{};                                  // Of their plan.
  std::vector<std::string> notes{};              // What was left out or looks wrong, for people.
  std::vector<std::filesystem::path> sources{};  // The other files that were read for it.
};

// Reads whichever of the formats the file holds.
Result<Level> ReadLevel(const std::filesystem::path& path, const LevelOptions& options = {});
// The same from memory. `path` is for messages, and to find the buffers that a glTF file names.
Result<Level> ParseLevel(std::string_view bytes, const std::filesystem::path& path,
                         const LevelOptions& options = {});

}  // namespace tusk
