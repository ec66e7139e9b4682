#include <cmath>

#include "core/filters.h"

namespace tusk::internal {
namespace {

// An edge meets a rectangle unless one of three axes parts them: the rectangle's two, or the
// edge's normal.
BandHits EdgesInBand(const EdgeBlock* blocks, std::size_t count, const Band& band) {
  BandHits hits;
  for (std::size_t i = 0; i < count * kLanes; ++i) {
    const EdgeBlock& block = blocks[i / kLanes];
    const std::size_t lane = i % kLanes;
    const float x = block.x[lane] - band.x;
    const float y = block.y[lane] - band.y;
    const float radius = block.radius[lane];
    const float u = x * band.along_x + y * band.along_y;
    const float v = y * band.along_x - x * band.along_y;
    const float half_u = block.half_x[lane] * band.along_x + block.half_y[lane] * band.along_y;
    const float half_v = block.half_y[lane] * band.along_x - block.half_x[lane] * band.along_y;
    const auto meets = [&](float half_length, float half_width) {
      return std::abs(v) - std::abs(half_v) <= half_width &&
             std::abs(u) - std::abs(half_u) <= half_length &&
             std::abs(u * half_v - v * half_u) <=
                 half_length * std::abs(half_v) + half_width * std::abs(half_u);
    };
    const std::uint64_t bit = std::uint64_t{1} << i;
    if (!meets(band.outer_half_length + radius, band.outer_half_width + radius)) continue;
    hits.maybe |= bit;
    if (meets(band.inner_half_length, band.inner_half_width + radius)) hits.sure |= bit;
  }
  return hits;
}

std::uint64_t CornersInAll(const CornerBlock* blocks, std::size_t count, const HalfPlanes& planes) {
  std::uint64_t hits = 0;
  for (std::size_t i = 0; i < count * kLanes; ++i) {
    const CornerBlock& block = blocks[i / kLanes];
    const std::size_t lane = i % kLanes;
    const auto holds = [&](const HalfPlane& plane) {
      return plane.x * block.x[lane] + plane.y * block.y[lane] +
                 plane.radius * block.radius[lane] >=
             plane.least;
    };
    if (holds(planes[0]) && holds(planes[1]) && holds(planes[2])) hits |= std::uint64_t{1} << i;
  }
  return hits;
}

}  // namespace

const Filters& ScalarFilters() {
  static constexpr Filters kFilters{EdgesInBand, CornersInAll};
  return kFilters;
}

}  // namespace tusk::internal
