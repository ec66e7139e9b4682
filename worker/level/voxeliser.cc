#include "worker/level/voxeliser.h"

#include <Recast.h>

#include <array>
#include <new>

namespace tusk::internal {

void VoxeliseWithRecast(std::span<const Facet> facets, int side, int step,
                        std::vector<Voxel>& voxels) {
  static_assert(Voxel::kHighest <= RC_SPAN_MAX_HEIGHT);
  // Recast 1.5 puts what lies outside a heightfield into its first row and column, so those are
  // spare. Its y is up.
  const auto end = static_cast<float>(side);
  const std::array<float, 3> min{-1, 0, -1};
  const std::array<float, 3> max{end, Voxel::kHighest, end};
  rcContext context(false);
  rcHeightfield field;
  if (!rcCreateHeightfield(&context, field, side + 1, side + 1, min.data(), max.data(), 1, 1))
    throw std::bad_alloc();
  for (const Facet& facet : facets) {
    std::array<std::array<float, 3>, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i)
      corners[i] = {facet.corners[i][0], facet.corners[i][2], facet.corners[i][1]};
    if (!rcRasterizeTriangle(&context, corners[0].data(), corners[1].data(), corners[2].data(),
                             static_cast<unsigned char>(facet.surface), field, step))
      throw std::bad_alloc();
  }
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      for (const rcSpan* span = field.spans[(y + 1) * (side + 1) + x + 1]; span != nullptr;
           span = span->next) {
        voxels.push_back(
            {static_cast<std::uint16_t>(y * side + x), static_cast<std::uint16_t>(span->smin),
             static_cast<std::uint16_t>(span->smax), static_cast<Surface>(span->area)});
      }
    }
  }
}

}  // namespace tusk::internal
