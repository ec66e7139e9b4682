// Packs discs of several sizes round a point, or along the rim of a range.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

// The twelve hours, as unit vectors. Every other one makes a hexagon.
inline constexpr double kSine60 = 0.8660254037844386;
inline constexpr std::array<Point, 12> kClockFace{{{1, 0},
                                                   {0.5, kSine60},
                                                   {-0.5, kSine60},
                                                   {-1, 0},
                                                   {-0.5, -kSine60},
                                                   {0.5, -kSine60},
                                                   {kSine60, 0.5},
                                                   {0, 1},
                                                   {-kSine60, 0.5},
                                                   {-kSine60, -0.5},
                                                   {0, -1},
                                                   {kSine60, -0.5}}};

// Room for one agent.
struct Spot {
  Position at;
  double radius = 0;
  Hash fit = 0;           // See FitOf.
  bool in_range = false;  // Of the order, if that has a range.
  bool firm = false;      // Of one that is taken: nobody can get past it.
};

// Agents with the same fit can swap spots: they have the same profiles, walker and range, and much
// the same size.
Hash FitOf(const Agent& agent);

// A spot for each of `members`, or for as many as there is room for. The spots grow outwards from
// `anchor` as an advancing front, by swept steps, so none is behind a wall. They keep off `taken`
// and costly ground. With `on_rim` they first fill the rim of each member's range.
std::vector<Spot> Pack(const Service& service, Roster& roster, std::span<Agent* const> members,
                       Position anchor, bool on_rim, std::span<const Spot> taken);

}  // namespace tusk::internal::crowd
