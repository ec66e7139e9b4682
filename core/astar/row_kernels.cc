// Highway compiles this file once for each instruction set.
#include "core/astar/row_kernels.h"

#include <algorithm>
#include <limits>

#include "core/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/astar/row_kernels.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tusk::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kRowLanes>;
using Words = hn::RebindToUnsigned<Floats>;

constexpr float kBlocked = std::numeric_limits<float>::infinity();

// `priorities(first lane)` gives a vector of them. Floats that are not negative sort as their bits.
template <class Priorities>
HWY_INLINE RowRank RankOf(const Priorities& priorities) {
  const Words words;
  auto least = hn::Set(words, ~RowRank{0});
  for (std::uint32_t lane = 0; lane < kRowLanes; lane += hn::Lanes(words)) {
    const auto bits = hn::And(hn::BitCast(words, priorities(lane)), hn::Set(words, 0 - kRowLanes));
    least = hn::Min(least, hn::Or(bits, hn::Iota(words, lane)));
  }
  return hn::GetLane(hn::MinOfLanes(words, least));
}

RowRank Best(const RowBlock& block) {
  return RankOf([&](std::uint32_t lane) HWY_ATTR {
    return hn::Add(hn::Load(Floats(), &block.costs[lane]),
                   hn::Load(Floats(), &block.estimates[lane]));
  });
}

// A whole vector is written, since reading one back would stall behind a narrow store.
RowRank Close(RowBlock& block, std::uint32_t closed) {
  const Floats d;
  return RankOf([&](std::uint32_t lane) HWY_ATTR {
    const auto is_it = hn::RebindMask(d, hn::Eq(hn::Iota(Words(), lane), hn::Set(Words(), closed)));
    const auto estimates =
        hn::IfThenElse(is_it, hn::Set(d, kBlocked), hn::Load(d, &block.estimates[lane]));
    hn::Store(estimates, d, &block.estimates[lane]);
    return hn::Add(hn::Load(d, &block.costs[lane]), estimates);
  });
}

RowRank Relax(RowBlock& block, const float* row, float cost, float limit, std::uint32_t parent) {
  const Floats d;
  const Words words;
  return RankOf([&](std::uint32_t lane) HWY_ATTR {
    const auto estimates = hn::Load(d, &block.estimates[lane]);
    const auto known = hn::Load(d, &block.costs[lane]);
    const auto offered = hn::Add(hn::Set(d, cost), hn::LoadU(d, row + lane));
    const auto improves =
        hn::And(hn::Lt(offered, known), hn::Lt(hn::Add(offered, estimates), hn::Set(d, limit)));
    const auto costs = hn::IfThenElse(improves, offered, known);
    hn::Store(costs, d, &block.costs[lane]);
    hn::Store(hn::IfThenElse(hn::RebindMask(words, improves), hn::Set(words, parent),
                             hn::Load(words, &block.parents[lane])),
              words, &block.parents[lane]);
    return hn::Add(costs, estimates);
  });
}

using Marks = hn::CappedTag<std::int16_t, 4 * kMarkLanes>;

// A wide vector holds several landmarks. Their lanes are folded together through memory.
HWY_INLINE void StepsOutside(const MarkBlock& marks, const Bearing& bearing, std::int16_t* steps) {
  const Marks d;
  const std::size_t width = std::max(kMarkLanes, hn::Lanes(d));
  for (std::size_t lane = 0; lane < width; lane += hn::Lanes(d)) {
    auto most = hn::Zero(d);
    for (std::size_t i = lane; i < marks.size(); i += width) {
      const auto mark = hn::Load(d, &marks[i]);
      most = hn::Max(most, hn::Max(hn::Sub(hn::Load(d, &bearing.least[i]), mark),
                                   hn::Sub(mark, hn::Load(d, &bearing.greatest[i]))));
    }
    hn::Store(most, d, steps + lane);
  }
  const hn::CappedTag<std::int16_t, kMarkLanes> one;
  for (std::size_t i = kMarkLanes; i < width; i += kMarkLanes)
    hn::Store(hn::Max(hn::Load(one, steps), hn::Load(one, steps + i)), one, steps);
}

void Heuristic(RowBlock& block, const MarkBlock* marks, std::size_t count, const Bearing& bearing,
               float step) {
  alignas(64) std::int16_t steps[2][4 * kMarkLanes];
  StepsOutside(marks[0], bearing, steps[0]);
  StepsOutside(marks[count > kMarkLanes ? 1 : 0], bearing, steps[1]);
  const hn::CappedTag<float, kMarkLanes> d;
  const hn::Rebind<std::int16_t, decltype(d)> shorts;
  const hn::Rebind<std::int32_t, decltype(d)> ints;
  for (std::size_t portal = 0; portal < kRowLanes; portal += hn::Lanes(d)) {
    const auto whole =
        hn::PromoteTo(ints, hn::Load(shorts, &steps[portal / kMarkLanes][portal % kMarkLanes]));
    const auto is_portal =
        hn::Lt(hn::Iota(d, static_cast<float>(portal)), hn::Set(d, static_cast<float>(count)));
    hn::Store(hn::IfThenElse(is_portal, hn::Mul(hn::ConvertTo(d, whole), hn::Set(d, step)),
                             hn::Set(d, kBlocked)),
              d, &block.estimates[portal]);
  }
}

void Narrow(Bearing& bearing, const MarkBlock& marks, const std::int16_t* costs) {
  const hn::CappedTag<std::int16_t, kMarkLanes> d;
  for (std::size_t first = 0; first < marks.size(); first += kMarkLanes) {
    auto least = hn::Load(d, &bearing.least[first]);
    auto greatest = hn::Load(d, &bearing.greatest[first]);
    for (std::size_t lane = 0; lane < kMarkLanes; lane += hn::Lanes(d)) {
      const auto mark = hn::Load(d, &marks[first + lane]);
      const auto cost = hn::LoadU(d, costs + lane);
      least = hn::Min(least, hn::SaturatedAdd(mark, cost));
      greatest = hn::Max(greatest, hn::Sub(mark, cost));
    }
    for (std::size_t lane = 0; lane < kMarkLanes; lane += hn::Lanes(d)) {
      hn::Store(hn::MinOfLanes(d, least), d, &bearing.least[first + lane]);
      hn::Store(hn::MaxOfLanes(d, greatest), d, &bearing.greatest[first + lane]);
    }
  }
}

}  // namespace

RowKernels MakeRowKernels() { return {Best, Close, Relax, Heuristic, Narrow}; }

}  // namespace tusk::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tusk::internal {

HWY_EXPORT(MakeRowKernels);

const RowKernels& BestRowKernels() {
  static const RowKernels kKernels = HWY_DYNAMIC_DISPATCH(MakeRowKernels)();
  return kKernels;
}

}  // namespace tusk::internal
#endif
