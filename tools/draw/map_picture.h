// Pictures of maps and paths.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "tools/draw/svg.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

Svg DrawMap(const Map& map);
// Those of its areas, obstacles and links that are `wanted`.
void DrawFeatures(Svg& svg, const Map& map, const std::function<bool(const Feature&)>& wanted);

// The path, the band that the body sweeps along it, the body at both ends, and the goal.
void DrawPath(Svg& svg, const PathRequest& request, const PathUpdate& path,
              std::string_view colour);
// Its parts: a stretch with no link, and what is drawn at the start and the goal.
void DrawWalk(Svg& svg, const Body& body, std::span<const Point> points, std::string_view colour);
void DrawStart(Svg& svg, const PathRequest& request, const PathUpdate& path,
               std::string_view colour);
void DrawGoal(Svg& svg, const PathRequest& request, const PathUpdate& path,
              std::string_view colour);

// Colours that stand out from a map and from one another. They repeat.
std::string_view PathColour(std::size_t index);

}  // namespace tusk::tools
