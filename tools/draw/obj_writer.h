// Writes a 3D level as OBJ.
#pragma once

#include <ostream>
#include <span>

#include "tusk/level.h"

namespace tusk::tools {

// With y up. Each mesh is a group, named by its tags.
void WriteObj(std::span<const Mesh> meshes, std::ostream& out);

}  // namespace tusk::tools
