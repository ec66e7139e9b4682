// Pictures of maps and paths.
#pragma once

#include <cstddef>
#include <string_view>

#include "tools/draw/svg.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

Svg DrawMap(const Map& map);

// The path, the band that the body sweeps along it, the body at both ends, and the goal.
void DrawPath(Svg& svg, const PathRequest& request, const PathUpdate& path,
              std::string_view colour);

// Colours that stand out from a map and from one another. They repeat.
std::string_view PathColour(std::size_t index);

}  // namespace tusk::tools
