// Tests on many edges or corners at a time, in floats relative to a leaf's centre. They only
// filter: whatever falls within their error is decided in doubles by the caller.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tusk::internal {

inline constexpr std::size_t kLanes = 8;
inline constexpr std::size_t kWideLanes = 16;
// One call gives a bit for each lane, and so takes at most this many.
inline constexpr std::size_t kLanesPerFilter = 64;
inline constexpr std::size_t kBlocksPerFilter = kLanesPerFilter / kLanes;
// Bounds the filters' rounding, as a share of the largest length that goes into them.
inline constexpr double kFloatError = 0x1p-20;

using Lanes = std::array<float, kLanes>;
using WideLanes = std::array<float, kWideLanes>;

// An edge runs from its middle less `half` to its middle plus `half`. Unused lanes hold NaN.
struct alignas(32) EdgeBlock {
  Lanes x, y, half_x, half_y, radius;
};

// The bounding boxes of eight blocks, by their middles and half sides, radii included.
struct alignas(32) BoxBlock {
  Lanes x, y, half_x, half_y;
};

struct alignas(32) CornerBlock {
  WideLanes x, y;
};

// Two rectangles with one centre and direction: the outer holds all of a swept body, and the inner
// lies wholly inside it.
struct Band {
  float x, y;
  float along_x, along_y;
  float outer_half_length, outer_half_width;
  float inner_half_length, inner_half_width;
};

struct BandHits {
  std::uint64_t maybe = 0;  // Edges that meet the outer rectangle.
  std::uint64_t sure = 0;   // Edges that meet the inner one.

  void Add(BandHits more, std::size_t first_bit) {
    maybe |= more.maybe << first_bit;
    sure |= more.sure << first_bit;
  }
};

// A band, and one filter's worth of edges that it may meet.
struct Crossing {
  const BoxBlock* boxes;
  const EdgeBlock* blocks;
  Band band;
};

inline constexpr std::size_t kMaxCrossings = 32;

// Sweeps from one point, as bands that start there.
struct alignas(64) Fan {
  WideLanes to_x, to_y;  // From the point.
  std::size_t used;      // Of the lanes. The bits of the others mean nothing.
  float x, y;
  float beyond_ends, outer_half_width, inner_half_width, error;
};

// Up to one filter's worth of a leaf's corners.
struct CornerRun {
  double x, y;  // The leaf's centre, from an origin that the runs share.
  const CornerBlock* blocks;
  const void* read_next;  // If there are hits.
  std::uint32_t count;
  float radius;  // The largest.
  float error;
};

// The leaves of some runs, from the same origin.
struct alignas(64) SquareBlock {
  WideLanes x, y, half;
};

// What lies inside three sides, near a box.
struct Wedge {
  // Holds a corner when x * corner.x + y * corner.y + per_radius * its radius >= least.
  struct Side {
    double x, y, per_radius, least;

    // The bound for a run's own coordinates, whatever a corner's radius.
    float LeastIn(const CornerRun& run) const {
      return static_cast<float>(least - x * run.x - y * run.y - per_radius * run.radius) -
             run.error;
    }
  };

  float x, y, half_x, half_y;
  std::array<Side, 3> sides;
};

struct CornerHits {
  std::uint64_t bits;
  std::size_t run;
};

struct Filters {
  // One bit for each crossing, at most kMaxCrossings, in which some edge meets the outer rectangle.
  std::uint32_t (*doubtful_crossings)(std::span<const Crossing> crossings);
  // Reads only the blocks whose boxes meet the band, and stops after one with a sure hit among
  // the lanes of `decisive`.
  BandHits (*edges_in_band)(const BoxBlock& boxes, const EdgeBlock* blocks, const Band& band,
                            std::uint64_t decisive);
  // One bit for each band of the fan, over the edges that have a bit in `edges`.
  BandHits (*edges_in_fan)(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan);
  // The same with less work, for a disc that fits at both ends and is several times the error.
  // All the edges that start near a band must be put to it, in this call or another.
  BandHits (*edges_in_disc_fan)(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan);
  // Lists the runs that have a corner in the wedge and a square that meets its box. Returns how
  // many; there must be room for all.
  std::size_t (*corners_in_wedge)(const SquareBlock* squares, std::span<const CornerRun> runs,
                                  const Wedge& wedge, CornerHits* hits);
};

// On the best instructions that this processor has. The twins give the same bits.
const Filters& VectorFilters();
const Filters& ScalarFilters();

}  // namespace tusk::internal
