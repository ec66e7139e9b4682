// The inner loops of the search over portals, on vector instructions chosen at run time. They only
// add, subtract and compare, so every processor gives the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tusk::internal {

inline constexpr std::uint32_t kRowLanes = 16;

// A node whose estimate is infinite is closed, or is padding.
struct alignas(64) RowBlock {
  std::array<float, kRowLanes> costs;
  std::array<float, kRowLanes> estimates;
  std::array<std::uint32_t, kRowLanes> parents;
};

// The bits of a block's least cost plus estimate, with its lane in place of the lowest few.
using RowRank = std::uint32_t;

inline constexpr std::size_t kLandmarkCount = 16;
inline constexpr std::size_t kMarkLanes = 8;

// For each landmark in turn, its distance to each of eight portals, in whole steps.
struct alignas(64) MarkBlock : std::array<std::int16_t, kLandmarkCount * kMarkLanes> {};

// A target's own marks, which have some spread when it is reached from several sides. Each is
// repeated in every lane.
struct Bearing {
  MarkBlock least;
  MarkBlock greatest;
};

struct RowKernels {
  // Each of these three returns the block's rank.
  RowRank (*best)(const RowBlock& block);
  RowRank (*close)(RowBlock& block, std::uint32_t lane);
  // Lowers the costs to `cost` plus `row`, where that and the estimate stay under `limit`.
  RowRank (*relax)(RowBlock& block, const float* row, float cost, float limit,
                   std::uint32_t parent);
  // Sets the estimates of `count` portals, and closes the rest:  `step` for each step by which
  // their marks lie outside the bearing. It reads a second block of marks only if there are portals
  // for it.
  void (*estimate)(RowBlock& block, const MarkBlock* marks, std::size_t count,
                   const Bearing& bearing, float step);
  // Narrows a bearing by eight portals whose costs to the target, in steps, are `costs`.
  void (*narrow)(Bearing& bearing, const MarkBlock& marks, const std::int16_t* costs);
};

const RowKernels& BestRowKernels();

}  // namespace tusk::internal
