// Maps in longitude and latitude: telling them from planar ones, and flattening them.
#pragma once

#include <span>
#include <vector>

#include "tusk/map.h"

namespace tusk::internal::io {

// Boxes in degrees run east from min.x to max.x, across the 180th meridian if min.x is greater.
bool FitsDegrees(const Box& box);
bool IsSmallEnoughToProject(const Box& degrees);
Box ExtentInDegrees(const Map& map, std::span<const Point> more_points);

// Any small planar scene fits the range of degrees. This asks for what a scene does not have: tiny
// edges, in a small box that is far from 0,0 (which is open sea).
bool LooksLikeDegrees(const Map& map);

// Both throw BadInput. The first centres its projection on the bounds, and notes that.
void ProjectToMetres(Map& map);
void ProjectToMetres(std::vector<MapFeature>& parts, const Projection& projection);

}  // namespace tusk::internal::io
