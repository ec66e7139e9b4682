// Highway compiles this file once for each instruction set.
#include "core/world/filters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/base/highway_targets.h"
#include "core/base/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/filters.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tusk::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kLanes>;

using WideFloats = hn::CappedTag<float, kWideLanes>;

template <class D>
HWY_INLINE std::uint64_t BitsOf(D d, hn::Mask<D> mask) {
#if HWY_TARGET == HWY_WASM  // Highway 1.0 takes the lanes out one by one.
  static_assert(hn::MaxLanes(d) == 4);
  return wasm_i32x4_bitmask(mask.raw);
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(d, mask, bytes.data());
  return hn::MaxLanes(d) > 8 ? bytes[0] | std::uint64_t{bytes[1]} << 8U : bytes[0];
#endif
}

HWY_INLINE std::uint64_t BoxesMayMeet(const BoxBlock& boxes, const Band& band) {
  const Floats d;
  const auto along_x = hn::Set(d, band.along_x);
  const auto along_y = hn::Set(d, band.along_y);
  std::uint64_t hits = 0;
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
    const auto x = hn::Sub(hn::Load(d, &boxes.x[lane]), hn::Set(d, band.x));
    const auto y = hn::Sub(hn::Load(d, &boxes.y[lane]), hn::Set(d, band.y));
    const auto half_x = hn::Load(d, &boxes.half_x[lane]);
    const auto half_y = hn::Load(d, &boxes.half_y[lane]);
    const auto span_u =
        hn::Add(hn::Mul(half_x, hn::Abs(along_x)), hn::Mul(half_y, hn::Abs(along_y)));
    const auto span_v =
        hn::Add(hn::Mul(half_y, hn::Abs(along_x)), hn::Mul(half_x, hn::Abs(along_y)));
    const auto u = hn::Add(hn::Mul(x, along_x), hn::Mul(y, along_y));
    const auto v = hn::Sub(hn::Mul(y, along_x), hn::Mul(x, along_y));
    hits |=
        BitsOf(d, hn::And(hn::Le(hn::Sub(hn::Abs(u), span_u), hn::Set(d, band.outer_half_length)),
                          hn::Le(hn::Sub(hn::Abs(v), span_v), hn::Set(d, band.outer_half_width))))
        << lane;
  }
  return hits;
}

// As Band and EdgeBlock, with one or the other the same in every lane.
template <class Vector>
struct Bands {
  Vector x, y, along_x, along_y;
  Vector outer_half_length, outer_half_width, inner_half_length, inner_half_width;
};
template <class Vector>
struct Edges {
  Vector x, y, half_x, half_y, radius;
};

// The separating axis test, on the rectangle's two axes and the edge's normal.
template <class Vector, class Mask>
HWY_INLINE void Meet(const Edges<Vector>& edges, const Bands<Vector>& bands, Mask& maybe,
                     Mask& sure) {
  const auto x = hn::Sub(edges.x, bands.x);
  const auto y = hn::Sub(edges.y, bands.y);
  const auto u = hn::Add(hn::Mul(x, bands.along_x), hn::Mul(y, bands.along_y));
  const auto v = hn::Sub(hn::Mul(y, bands.along_x), hn::Mul(x, bands.along_y));
  const auto half_u =
      hn::Add(hn::Mul(edges.half_x, bands.along_x), hn::Mul(edges.half_y, bands.along_y));
  const auto half_v =
      hn::Sub(hn::Mul(edges.half_y, bands.along_x), hn::Mul(edges.half_x, bands.along_y));
  const auto span_u = hn::Abs(half_u);
  const auto span_v = hn::Abs(half_v);
  const auto gap_u = hn::Sub(hn::Abs(u), span_u);
  const auto gap_v = hn::Sub(hn::Abs(v), span_v);
  const auto gap_normal = hn::Abs(hn::Sub(hn::Mul(u, half_v), hn::Mul(v, half_u)));
  const auto meets = [&](Vector half_length, Vector half_width) HWY_ATTR {
    const auto reach = hn::Add(hn::Mul(half_length, span_v), hn::Mul(half_width, span_u));
    return hn::And(hn::And(hn::Le(gap_u, half_length), hn::Le(gap_v, half_width)),
                   hn::Le(gap_normal, reach));
  };
  maybe = hn::Or(maybe, meets(hn::Add(bands.outer_half_length, edges.radius),
                              hn::Add(bands.outer_half_width, edges.radius)));
  sure =
      hn::Or(sure, meets(bands.inner_half_length, hn::Add(bands.inner_half_width, edges.radius)));
}

HWY_INLINE BandHits EdgesInBlock(const EdgeBlock& block, const Band& band) {
  const Floats d;
  const Bands<hn::Vec<Floats>> bands{hn::Set(d, band.x),
                                     hn::Set(d, band.y),
                                     hn::Set(d, band.along_x),
                                     hn::Set(d, band.along_y),
                                     hn::Set(d, band.outer_half_length),
                                     hn::Set(d, band.outer_half_width),
                                     hn::Set(d, band.inner_half_length),
                                     hn::Set(d, band.inner_half_width)};
  BandHits hits;
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
    auto maybe = hn::FirstN(d, 0);
    auto sure = maybe;
    Meet(
        {hn::Load(d, &block.x[lane]), hn::Load(d, &block.y[lane]), hn::Load(d, &block.half_x[lane]),
         hn::Load(d, &block.half_y[lane]), hn::Load(d, &block.radius[lane])},
        bands, maybe, sure);
    hits.Add({BitsOf(d, maybe), BitsOf(d, sure)}, lane);
  }
  return hits;
}

// Here the lanes are the bands, and the edges come one at a time.
BandHits EdgesInFan(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan) {
  const WideFloats d;
  BandHits hits;
  for (std::size_t lane = 0; lane < fan.used; lane += hn::Lanes(d)) {
    const auto to_x = hn::Load(d, &fan.to_x[lane]);
    const auto to_y = hn::Load(d, &fan.to_y[lane]);
    const auto length = hn::Sqrt(hn::Add(hn::Mul(to_x, to_x), hn::Mul(to_y, to_y)));
    const auto half = hn::Set(d, 0.5F);
    const Bands<hn::Vec<WideFloats>> bands{
        hn::Add(hn::Set(d, fan.x), hn::Mul(to_x, half)),
        hn::Add(hn::Set(d, fan.y), hn::Mul(to_y, half)),
        hn::Div(to_x, length),
        hn::Div(to_y, length),
        hn::Add(hn::Mul(length, half), hn::Set(d, fan.beyond_ends + fan.error)),
        hn::Set(d, fan.outer_half_width + fan.error),
        hn::Sub(hn::Mul(length, half), hn::Set(d, fan.error)),
        hn::Set(d, fan.inner_half_width - fan.error)};
    auto maybe = hn::FirstN(d, 0);
    auto sure = maybe;
    for (std::uint64_t bits = edges; bits != 0; bits &= bits - 1) {
      const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
      const EdgeBlock& block = blocks[i / kLanes];
      const std::size_t edge = i % kLanes;
      Meet({hn::Set(d, block.x[edge]), hn::Set(d, block.y[edge]), hn::Set(d, block.half_x[edge]),
            hn::Set(d, block.half_y[edge]), hn::Set(d, block.radius[edge])},
           bands, maybe, sure);
    }
    hits.Add({BitsOf(d, maybe), BitsOf(d, sure)}, lane);
  }
  return hits;
}

// One filter's worth of edges, as seen from the point of a fan.
struct alignas(32) SeenEdges {
  using Column = std::array<float, kLanesPerFilter>;

  Column x, y, run_x, run_y, radius;
  Column side;    // Only a sign: that of the point's side of the edge.
  Column beyond;  // What a band must pass to end clearly on the other side.
};

HWY_INLINE void See(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan, SeenEdges& seen) {
  const Floats d;
  const auto count = static_cast<std::size_t>(std::bit_width(edges));
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const EdgeBlock& block = blocks[i / kLanes];
    const auto half_x = hn::Load(d, &block.half_x[i % kLanes]);
    const auto half_y = hn::Load(d, &block.half_y[i % kLanes]);
    const auto x = hn::Sub(hn::Sub(hn::Load(d, &block.x[i % kLanes]), half_x), hn::Set(d, fan.x));
    const auto y = hn::Sub(hn::Sub(hn::Load(d, &block.y[i % kLanes]), half_y), hn::Set(d, fan.y));
    const auto run_x = hn::Add(half_x, half_x);
    const auto run_y = hn::Add(half_y, half_y);
    const auto off = hn::Sub(hn::Mul(x, run_y), hn::Mul(y, run_x));
    const auto doubt = hn::Mul(hn::Set(d, fan.error), hn::Add(hn::Abs(run_x), hn::Abs(run_y)));
    hn::Store(x, d, &seen.x[i]);
    hn::Store(y, d, &seen.y[i]);
    hn::Store(run_x, d, &seen.run_x[i]);
    hn::Store(run_y, d, &seen.run_y[i]);
    hn::Store(hn::Load(d, &block.radius[i % kLanes]), d, &seen.radius[i]);
    hn::Store(hn::And(off, hn::SignBit(d)), d, &seen.side[i]);
    hn::Store(hn::IfThenElse(hn::Gt(hn::Abs(off), doubt), hn::Add(hn::Abs(off), doubt), hn::Inf(d)),
              d, &seen.beyond[i]);
  }
}

// The disc fits at both ends, so an edge can stop it only by crossing its line or by a vertex
// beside that. A crossing counts only if both ends are clearly off the edge's line: otherwise a
// vertex is as near as the error, too.
template <class D>
HWY_INLINE BandHits SeenEdgesInFan(D d, const SeenEdges& seen, std::uint64_t edges, const Fan& fan,
                                   std::size_t lane) {
  const hn::RebindToSigned<D> signs;
  const auto to_x = hn::Load(d, &fan.to_x[lane]);
  const auto to_y = hn::Load(d, &fan.to_y[lane]);
  const auto length = hn::Sqrt(hn::Add(hn::Mul(to_x, to_x), hn::Mul(to_y, to_y)));
  const auto along_x = hn::Div(to_x, length);
  const auto along_y = hn::Div(to_y, length);
  const auto half = hn::Mul(length, hn::Set(d, 0.5F));
  const auto reach = hn::Add(half, hn::Set(d, fan.error));
  auto gap = hn::Inf(d);
  auto crossed = hn::Zero(d);  // In the signs.
  for (std::uint64_t bits = edges; bits != 0; bits &= bits - 1) {
    const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
    const auto x = hn::Set(d, seen.x[i]);
    const auto y = hn::Set(d, seen.y[i]);
    const auto u = hn::Add(hn::Mul(x, along_x), hn::Mul(y, along_y));
    const auto v = hn::Sub(hn::Mul(y, along_x), hn::Mul(x, along_y));
    const auto run_v = hn::Sub(hn::Mul(hn::Set(d, seen.run_y[i]), along_x),
                               hn::Mul(hn::Set(d, seen.run_x[i]), along_y));
    const auto short_by = hn::Sub(hn::Set(d, seen.beyond[i]),
                                  hn::Mul(hn::Xor(run_v, hn::Set(d, seen.side[i])), length));
    crossed = hn::OrAnd(crossed, short_by, hn::Xor(v, hn::Add(v, run_v)));
    gap = hn::IfThenElse(hn::Le(hn::Abs(hn::Sub(u, half)), reach),
                         hn::Min(gap, hn::Sub(hn::Abs(v), hn::Set(d, seen.radius[i]))), gap);
  }
  gap = hn::IfThenZeroElse(hn::RebindMask(d, hn::Lt(hn::BitCast(signs, crossed), hn::Zero(signs))),
                           gap);
  return {BitsOf(d, hn::Le(gap, hn::Set(d, fan.outer_half_width + fan.error))),
          BitsOf(d, hn::Le(gap, hn::Set(d, fan.inner_half_width - fan.error)))};
}

BandHits EdgesInDiscFan(const EdgeBlock* blocks, std::uint64_t edges, const Fan& fan) {
  SeenEdges seen;  // NOLINT(*-member-init)
  See(blocks, edges, fan, seen);
  BandHits hits;
  for (std::size_t lane = 0; lane < fan.used; lane += hn::Lanes(WideFloats())) {
    // Some processors take twice as long over the wider vectors.
    hits.Add(fan.used - lane > hn::Lanes(Floats())
                 ? SeenEdgesInFan(WideFloats(), seen, edges, fan, lane)
                 : SeenEdgesInFan(Floats(), seen, edges, fan, lane),
             lane);
  }
  return hits;
}

BandHits EdgesInBand(const BoxBlock& boxes, const EdgeBlock* blocks, const Band& band,
                     std::uint64_t decisive) {
  BandHits hits;
  for (std::uint64_t near = BoxesMayMeet(boxes, band); near != 0 && (hits.sure & decisive) == 0;
       near &= near - 1) {
    const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero64(near);
    hits.Add(EdgesInBlock(blocks[i], band), i * kLanes);
  }
  return hits;
}

// The blocks are all listed before any is read, so that the waits for them overlap.
std::uint32_t DoubtfulCrossings(std::span<const Crossing> crossings) {
  std::array<std::uint8_t, kMaxCrossings * kBlocksPerFilter> listed;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const std::uint64_t near = BoxesMayMeet(*crossings[i].boxes, crossings[i].band);
    for (std::size_t block = 0; block < kBlocksPerFilter; ++block) {
      listed[count] = static_cast<std::uint8_t>(i * kBlocksPerFilter + block);
      count += (near >> block) & 1U;
    }
  }
  const auto block_of = [&](std::size_t item) {
    return &crossings[item / kBlocksPerFilter].blocks[item % kBlocksPerFilter];
  };
  for (std::size_t k = 0; k < count; ++k) Prefetch<3>(block_of(listed[k]));
  std::uint32_t doubtful = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = listed[k] / kBlocksPerFilter;
    doubtful |=
        static_cast<std::uint32_t>(EdgesInBlock(*block_of(listed[k]), crossings[i].band).maybe != 0)
        << i;
  }
  return doubtful;
}

// How far points lie along a side's normal.
HWY_INLINE hn::Vec<WideFloats> Along(const Wedge::Side& side, hn::Vec<WideFloats> x,
                                     hn::Vec<WideFloats> y) {
  return hn::Add(hn::Mul(hn::Set(WideFloats(), static_cast<float>(side.x)), x),
                 hn::Mul(hn::Set(WideFloats(), static_cast<float>(side.y)), y));
}

HWY_INLINE std::uint64_t SquaresMayMeet(const SquareBlock& squares, const Wedge& wedge) {
  const WideFloats d;
  std::uint64_t bits = 0;
  for (std::size_t lane = 0; lane < kWideLanes; lane += hn::Lanes(d)) {
    const auto x = hn::Load(d, &squares.x[lane]);
    const auto y = hn::Load(d, &squares.y[lane]);
    const auto half = hn::Load(d, &squares.half[lane]);
    auto meets = hn::And(
        hn::Le(hn::Abs(hn::Sub(x, hn::Set(d, wedge.x))), hn::Add(half, hn::Set(d, wedge.half_x))),
        hn::Le(hn::Abs(hn::Sub(y, hn::Set(d, wedge.y))), hn::Add(half, hn::Set(d, wedge.half_y))));
    for (const Wedge::Side& side : wedge.sides) {
      const auto spread = hn::Set(d, static_cast<float>(std::abs(side.x) + std::abs(side.y)));
      meets = hn::And(meets, hn::Ge(hn::Add(Along(side, x, y), hn::Mul(spread, half)),
                                    hn::Set(d, static_cast<float>(side.least))));
    }
    bits |= BitsOf(d, meets) << lane;
  }
  return bits;
}

// With wide vectors, the last block is tested again in place of those that a run lacks, which costs
// less than a branch.
HWY_INLINE std::uint64_t CornersInside(const CornerRun& run, const Wedge& wedge) {
  const WideFloats d;
  Prefetch<6>(run.read_next);
  const auto& [a, b, c] = wedge.sides;
  const auto least_a = hn::Set(d, a.LeastIn(run));
  const auto least_b = hn::Set(d, b.LeastIn(run));
  const auto least_c = hn::Set(d, c.LeastIn(run));
  std::uint64_t bits = 0;
  const std::size_t end = hn::Lanes(d) > 4 ? kLanesPerFilter : run.count;
  for (std::size_t i = 0; i < end; i += hn::Lanes(d)) {
    const CornerBlock& block = run.blocks[std::min<std::size_t>(i, run.count - 1) / kWideLanes];
    const auto x = hn::LoadU(d, &block.x[i % kWideLanes]);
    const auto y = hn::LoadU(d, &block.y[i % kWideLanes]);
    bits |=
        BitsOf(d, hn::And(hn::And(hn::Ge(Along(a, x, y), least_a), hn::Ge(Along(b, x, y), least_b)),
                          hn::Ge(Along(c, x, y), least_c)))
        << i;
  }
  return bits & (~std::uint64_t{0} >> (64 - run.count));
}

std::size_t CornersInWedge(const SquareBlock* squares, std::span<const CornerRun> runs,
                           const Wedge& given, CornerHits* hits) {
  const Wedge wedge = given;  // The hits cannot overwrite a copy, so it stays in registers.
  std::size_t count = 0;
  for (std::size_t first = 0; first < runs.size(); first += 64) {
    const std::size_t size = std::min<std::size_t>(runs.size() - first, 64);
    std::uint64_t near = 0;
    for (std::size_t i = 0; i < size; i += kWideLanes)
      near |= SquaresMayMeet(squares[(first + i) / kWideLanes], wedge) << i;
    for (near &= ~std::uint64_t{0} >> (64 - size); near != 0; near &= near - 1) {
      const std::size_t run = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(near);
      const std::uint64_t bits = CornersInside(runs[run], wedge);
      hits[count] = {bits, run};
      count += bits != 0 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

Filters MakeFilters() {
  return {DoubtfulCrossings, EdgesInBand, EdgesInFan, EdgesInDiscFan, CornersInWedge};
}

}  // namespace tusk::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tusk::internal {

HWY_EXPORT(MakeFilters);

const Filters& BaselineFilters() {
  static const Filters kFilters = HWY_STATIC_DISPATCH(MakeFilters)();
  return kFilters;
}

const Filters& VectorFilters() {
  static const Filters kFilters = HWY_DYNAMIC_DISPATCH(MakeFilters)();
  return kFilters;
}

}  // namespace tusk::internal
#endif
