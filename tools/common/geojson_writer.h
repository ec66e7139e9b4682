// Writes a map as the GeoJSON that tusk reads.
#pragma once

#include <ostream>

#include "tusk/map.h"

namespace tusk::tools {

// Its bounds and features, one a line, with numbers that read back exactly. It must have no floor.
void WriteGeoJson(const Map& map, std::ostream& out);

}  // namespace tusk::tools
