#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/world/filters.h"

namespace tusk::internal {
namespace {

constexpr float kOutOfTheWay = std::numeric_limits<float>::infinity();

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
BandHits EdgeInBand(const EdgeBlock& block, std::size_t lane, const Band& band) {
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
  if (!meets(band.outer_half_length + radius, band.outer_half_width + radius)) return {};
  return {1, meets(band.inner_half_length, band.inner_half_width + radius) ? 1U : 0U};
}

BandHits EdgesInBand(const BoxBlock& boxes, const EdgeBlock* blocks, const Band& band,
                     std::uint64_t decisive) {
  BandHits hits;
  for (std::size_t i = 0; i < kBlocksPerFilter && (hits.sure & decisive) == 0; ++i) {
    if (!BoxMayMeet(boxes, i, band)) continue;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      hits.Add(EdgeInBand(blocks[i], lane, band), i * kLanes + lane);
  }
  return hits;
}

std::uint32_t DoubtfulCrossings(std::span<const Crossing> crossings) {
  std::uint32_t doubtful = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    if (EdgesInBand(*crossings[i].boxes, crossings[i].blocks, crossings[i].band, 0).maybe != 0)
      doubtful |= 1U << i;
  }
  return doubtful;
}

BandHits EdgesInFan(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan) {
  BandHits hits;
  for (std::size_t lane = 0; lane < fan.used; ++lane) {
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
    for (std::uint64_t bits = edges; bits != 0; bits &= bits - 1) {
      const auto edge = static_cast<std::size_t>(std::countr_zero(bits));
      hits.Add(EdgeInBand(blocks[edge / kLanes], edge % kLanes, band), lane);
    }
  }
  return hits;
}

// How near an edge comes to a disc's centre on its way, or infinity if that is of no account. The
// disc fits at both ends, so an edge can stop it only by crossing its line or by a vertex beside
// that. An edge's other vertex is left to the next edge. A crossing counts only if both ends are
// clearly off the edge's line: otherwise a vertex is as near as the error, too.
float GapToEdge(const EdgeBlock& block, std::size_t lane, const Fan& fan, float along_x,
                float along_y, float length) {
  const float x = block.x[lane] - block.half_x[lane] - fan.x;
  const float y = block.y[lane] - block.half_y[lane] - fan.y;
  const float run_x = block.half_x[lane] + block.half_x[lane];
  const float run_y = block.half_y[lane] + block.half_y[lane];
  const float start_off = x * run_y - y * run_x;
  const float doubt = fan.error * (std::abs(run_x) + std::abs(run_y));
  const float u = x * along_x + y * along_y;
  const float v = y * along_x - x * along_y;
  const float run_v = run_y * along_x - run_x * along_y;
  const bool ends_beyond =
      std::abs(start_off) > doubt &&
      (std::signbit(start_off) ? -run_v : run_v) * length > std::abs(start_off) + doubt;
  if (ends_beyond && std::signbit(v) != std::signbit(v + run_v)) return 0;
  return std::abs(u - length / 2) <= length / 2 + fan.error ? std::abs(v) - block.radius[lane]
                                                            : kOutOfTheWay;
}

BandHits EdgesInDiscFan(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan) {
  BandHits hits;
  for (std::size_t lane = 0; lane < fan.used; ++lane) {
    const float length =
        std::sqrt(fan.to_x[lane] * fan.to_x[lane] + fan.to_y[lane] * fan.to_y[lane]);
    float gap = kOutOfTheWay;
    for (std::uint64_t bits = edges; bits != 0; bits &= bits - 1) {
      const auto edge = static_cast<std::size_t>(std::countr_zero(bits));
      gap = std::min(gap, GapToEdge(blocks[edge / kLanes], edge % kLanes, fan,
                                    fan.to_x[lane] / length, fan.to_y[lane] / length, length));
    }
    hits.Add({gap <= fan.outer_half_width + fan.error ? 1U : 0U,
              gap <= fan.inner_half_width - fan.error ? 1U : 0U},
             lane);
  }
  return hits;
}

std::uint64_t CornersInside(const CornerRun& run, const Wedge& wedge) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < run.count; ++i) {
    const CornerBlock& block = run.blocks[i / kWideLanes];
    const auto holds = [&](const Wedge::Side& side) {
      return static_cast<float>(side.x) * block.x[i % kWideLanes] +
                 static_cast<float>(side.y) * block.y[i % kWideLanes] >=
             side.LeastIn(run);
    };
    if (std::all_of(wedge.sides.begin(), wedge.sides.end(), holds)) bits |= std::uint64_t{1} << i;
  }
  return bits;
}

// A square is passed over if it misses the box, or lies wholly outside a side.
std::size_t CornersInWedge(const SquareBlock* squares, std::span<const CornerRun> runs,
                           const Wedge& wedge, CornerHits* hits) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const float x = squares[i / kWideLanes].x[i % kWideLanes];
    const float y = squares[i / kWideLanes].y[i % kWideLanes];
    const float half = squares[i / kWideLanes].half[i % kWideLanes];
    const auto reaches = [&](const Wedge::Side& side) {
      return static_cast<float>(side.x) * x + static_cast<float>(side.y) * y +
                 static_cast<float>(std::abs(side.x) + std::abs(side.y)) * half >=
             static_cast<float>(side.least);
    };
    if (std::abs(x - wedge.x) > half + wedge.half_x ||
        std::abs(y - wedge.y) > half + wedge.half_y ||
        !std::all_of(wedge.sides.begin(), wedge.sides.end(), reaches))
      continue;
    if (const std::uint64_t bits = CornersInside(runs[i], wedge); bits != 0)
      hits[count++] = {bits, i};
  }
  return count;
}

}  // namespace

const Filters& ScalarFilters() {
  static constexpr Filters kFilters{DoubtfulCrossings, EdgesInBand, EdgesInFan, EdgesInDiscFan,
                                    CornersInWedge};
  return kFilters;
}

}  // namespace tusk::internal
