// Highway compiles this file once for each instruction set. filters_scalar.cc is its twin, and
// explains the tests.
#include <array>

#include "core/filters.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/filters_vector.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tusk::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kLanes>;

HWY_INLINE std::uint64_t BitsOf(hn::Mask<Floats> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), mask, bytes.data());
  return bytes[0];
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
    hits |= BitsOf(hn::And(hn::Le(hn::Sub(hn::Abs(u), span_u), hn::Set(d, band.outer_half_length)),
                           hn::Le(hn::Sub(hn::Abs(v), span_v), hn::Set(d, band.outer_half_width))))
            << lane;
  }
  return hits;
}

HWY_INLINE BandHits EdgesInBlock(const EdgeBlock& block, const Band& band) {
  const Floats d;
  const auto along_x = hn::Set(d, band.along_x);
  const auto along_y = hn::Set(d, band.along_y);
  BandHits hits;
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
    const auto x = hn::Sub(hn::Load(d, &block.x[lane]), hn::Set(d, band.x));
    const auto y = hn::Sub(hn::Load(d, &block.y[lane]), hn::Set(d, band.y));
    const auto half_x = hn::Load(d, &block.half_x[lane]);
    const auto half_y = hn::Load(d, &block.half_y[lane]);
    const auto radius = hn::Load(d, &block.radius[lane]);
    const auto u = hn::Add(hn::Mul(x, along_x), hn::Mul(y, along_y));
    const auto v = hn::Sub(hn::Mul(y, along_x), hn::Mul(x, along_y));
    const auto half_u = hn::Add(hn::Mul(half_x, along_x), hn::Mul(half_y, along_y));
    const auto half_v = hn::Sub(hn::Mul(half_y, along_x), hn::Mul(half_x, along_y));
    const auto span_u = hn::Abs(half_u);
    const auto span_v = hn::Abs(half_v);
    const auto gap_u = hn::Sub(hn::Abs(u), span_u);
    const auto gap_v = hn::Sub(hn::Abs(v), span_v);
    const auto gap_normal = hn::Abs(hn::Sub(hn::Mul(u, half_v), hn::Mul(v, half_u)));
    const auto meets = [&](auto half_length, auto half_width) HWY_ATTR {
      const auto reach = hn::Add(hn::Mul(half_length, span_v), hn::Mul(half_width, span_u));
      return BitsOf(hn::And(hn::And(hn::Le(gap_u, half_length), hn::Le(gap_v, half_width)),
                            hn::Le(gap_normal, reach)));
    };
    hits.maybe |= meets(hn::Add(hn::Set(d, band.outer_half_length), radius),
                        hn::Add(hn::Set(d, band.outer_half_width), radius))
                  << lane;
    hits.sure |= meets(hn::Set(d, band.inner_half_length),
                       hn::Add(hn::Set(d, band.inner_half_width), radius))
                 << lane;
  }
  return hits;
}

BandHits EdgesInBand(const BoxBlock& boxes, const EdgeBlock* blocks, const Band& band,
                     std::uint64_t decisive) {
  BandHits hits;
  for (std::uint64_t near = BoxesMayMeet(boxes, band); near != 0 && (hits.sure & decisive) == 0;
       near &= near - 1) {
    const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero64(near);
    const BandHits more = EdgesInBlock(blocks[i], band);
    hits.maybe |= more.maybe << (i * kLanes);
    hits.sure |= more.sure << (i * kLanes);
  }
  return hits;
}

std::uint64_t CornersInAll(const CornerBlock* blocks, std::size_t count, const HalfPlanes& planes) {
  const Floats d;
  std::uint64_t hits = 0;
  for (std::size_t i = 0; i < count * kLanes; i += hn::Lanes(d)) {
    const CornerBlock& block = blocks[i / kLanes];
    const std::size_t lane = i % kLanes;
    const auto x = hn::Load(d, &block.x[lane]);
    const auto y = hn::Load(d, &block.y[lane]);
    const auto radius = hn::Load(d, &block.radius[lane]);
    const auto holds = [&](const HalfPlane& plane) HWY_ATTR {
      const auto flat = hn::Add(hn::Mul(hn::Set(d, plane.x), x), hn::Mul(hn::Set(d, plane.y), y));
      return hn::Ge(hn::Add(flat, hn::Mul(hn::Set(d, plane.radius), radius)),
                    hn::Set(d, plane.least));
    };
    hits |= BitsOf(hn::And(hn::And(holds(planes[0]), holds(planes[1])), holds(planes[2]))) << i;
  }
  return hits;
}

}  // namespace

Filters MakeFilters() { return {EdgesInBand, CornersInAll}; }

}  // namespace tusk::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tusk::internal {

HWY_EXPORT(MakeFilters);

const Filters& VectorFilters() {
  static const Filters kFilters = HWY_DYNAMIC_DISPATCH(MakeFilters)();
  return kFilters;
}

}  // namespace tusk::internal
#endif
