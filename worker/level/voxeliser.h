// Recast's rasteriser, which is all of Recast that tusk uses.
#pragma once

#include "core/geometry/triangle_mesh.h"

namespace tusk::internal {

// A Voxeliser.
void VoxeliseWithRecast(std::span<const Facet> facets, int side, int step,
                        std::vector<Voxel>& voxels);

}  // namespace tusk::internal
