// Writes a map as the GeoJSON that tusk reads.
#pragma once

#include <optional>
#include <ostream>
#include <string_view>

#include "tools/common/json_line.h"
#include "tusk/map.h"

namespace tusk::tools {

// With a projection, in degrees.
JsonLine ToGeoJson(const MapFeature& entry, const std::optional<Projection>& projection = {});
JsonLine ToGeoJson(const MapFloor& entry, const std::optional<Projection>& projection = {});

// Its bounds and features, one a line, with planar numbers that read back exactly. It must have no
// floor. `own`, if given, is the JSON of the member "tusk".
void WriteGeoJson(const Map& map, std::ostream& out, std::string_view own = {});

}  // namespace tusk::tools
