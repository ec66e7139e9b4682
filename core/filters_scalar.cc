#include <algorithm>
#include <cmath>

#include "core/filters.h"

namespace tusk::internal {
namespace {

// Only the band's own two axes are tried.
bool BoxMayMeet(const BoxBlock& boxes, std::size_t lane, const Band& band) {
  const float x = boxes.x[lane] - band.x;
  const float y = boxes.y[lane] - band.y;
  const float span_u =
      boxes.half_x[lane] * std::abs(band.along_x) + boxes.half_y[lane] * std::abs(band.along_y);
  const float span_v =
      boxes.half_y[lane] * std::abs(band.along_x) + boxes.half_x[lane] * std::abs(band.along_y);
  return std::abs(x * band.along_x + y * band.along_y) - span_u <= band.outer_half_length &&
         std::abs(y * band.along_x - x * band.along_y) - span_v <= band.outer_half_width;
}

// An edge meets a rectangle unless one of three axes parts them: the rectangle's two, or the
// edge's normal.
BandHits EdgesInBlock(const EdgeBlock& block, const Band& band) {
  BandHits hits;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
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
    const std::uint64_t bit = std::uint64_t{1} << lane;
    if (!meets(band.outer_half_length + radius, band.outer_half_width + radius)) continue;
    hits.maybe |= bit;
    if (meets(band.inner_half_length, band.inner_half_width + radius)) hits.sure |= bit;
  }
  return hits;
}

BandHits EdgesInBand(const BoxBlock& boxes, const EdgeBlock* blocks, const Band& band,
                     std::uint64_t decisive) {
  BandHits hits;
  for (std::size_t i = 0; i < kBlocksPerFilter && (hits.sure & decisive) == 0; ++i) {
    if (!BoxMayMeet(boxes, i, band)) continue;
    const BandHits more = EdgesInBlock(blocks[i], band);
    hits.maybe |= more.maybe << (i * kLanes);
    hits.sure |= more.sure << (i * kLanes);
  }
  return hits;
}

BandHits EdgesInFan(const EdgeBlock* blocks, std::size_t count, const Fan& fan) {
  BandHits hits;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const float length =
        std::sqrt(fan.to_x[lane] * fan.to_x[lane] + fan.to_y[lane] * fan.to_y[lane]);
    const Band band{fan.x + fan.to_x[lane] / 2,
                    fan.y + fan.to_y[lane] / 2,
                    fan.to_x[lane] / length,
                    fan.to_y[lane] / length,
                    length / 2 + (fan.beyond_ends + fan.error),
                    fan.outer_half_width + fan.error,
                    length / 2 - fan.error,
                    fan.inner_half_width - fan.error};
    for (std::size_t first = 0; first < count; first += kLanes) {
      const BandHits edges = EdgesInBlock(blocks[first / kLanes], band);
      const std::uint64_t counted = (std::uint64_t{1} << std::min(kLanes, count - first)) - 1;
      if ((edges.maybe & counted) != 0) hits.maybe |= std::uint64_t{1} << lane;
      if ((edges.sure & counted) != 0) hits.sure |= std::uint64_t{1} << lane;
    }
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
  static constexpr Filters kFilters{EdgesInBand, EdgesInFan, CornersInAll};
  return kFilters;
}

}  // namespace tusk::internal
