// Maps in longitude and latitude: telling them from planar ones, and flattening them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tusk/map.h"

namespace tusk::internal::io {

// The box round the map's points and `marks`, without radii, which are always in metres. With
// `wrap` it may cross the 180th meridian if it is narrower that way, and max.x is then beyond 180.
Box ExtentOfPoints(const Map& map, std::span<const Point> marks, bool wrap);

// Guesses the units of a map whose bounds are set. `declared` means that the file names a
// geographic system, which some editors write for any file that has no system of its own.
bool IsInDegrees(const Map& map, bool declared);
bool FitsDegrees(const Box& box);

// Whether the name of a coordinate system, such as "EPSG:4326", is that of one in degrees.
bool NamesDegrees(std::string_view system);

// The first centres its projection on the map's bounds, and adds a note.
void ProjectToMetres(Map& map);
void ProjectToMetres(std::vector<MapFeature>& parts, const Projection& projection);

}  // namespace tusk::internal::io
