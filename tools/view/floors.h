// The floors of a world that has heights, for drawing.
#pragma once

#include <vector>

#include "tools/common/json_line.h"
#include "tusk/level.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// What the floors are made of: the ground, the map's layers and a 3D level's triangles.
JsonLine DescribeFloors(const Map& map, const std::vector<Mesh>& meshes);
// Adds "strips": all the floors that are found for the request's body and walker, each as its
// box and height.
Result<> AddStrips(const Service& service, const PathRequest& request, JsonLine& json);

}  // namespace tusk::tools::view
