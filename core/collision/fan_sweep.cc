#include "core/collision/fan_sweep.h"

#include <algorithm>
#include <bit>

namespace tusk::internal {

void FanSweep::Aim(const Stepper& stepper, const Box& tile) {
  Collider& collider = stepper.collider;
  const double reach = collider.body().outer_radius();
  const Leaf& leaf = collider.LeafAt(Center(tile));
  covered_ = Grown(tile, std::min(reach / 2, leaf.quad.margin() - reach));
  const bool serves = Contains(leaf.quad.box(), tile) && leaf.quad.margin() >= reach &&
                      leaf.edges.size() <= kMaxEdges;
  leaf_ = serves ? &leaf : nullptr;
  if (!serves) return;

  const auto half = static_cast<float>(LongerSide(covered_) / 2 + reach + kFloatError * leaf.scale);
  const Band square{0, 0, 1, 0, half, half, 0, 0};
  for (std::size_t i = 0; i < leaf.box_blocks.size(); ++i) {
    edges_[i] =
        collider.filters()
            .edges_in_band(leaf.box_blocks[i], &leaf.edge_blocks[i * kBlocksPerFilter], square, 0)
            .maybe;
  }
  for (std::size_t edge = leaf.always_solid_edges; edge < leaf.edges.size(); ++edge) {
    if (!collider.IsSolid(*leaf.edges[edge]))
      edges_[edge / kLanesPerFilter] &= ~(std::uint64_t{1} << (edge % kLanesPerFilter));
  }
}

BandHits FanSweep::Filter(const Collider& collider, const Fan& fan) const {
  const bool is_stout_disc = collider.body().is_disc() && fan.inner_half_width > 8 * fan.error;
  const auto filter =
      is_stout_disc ? collider.filters().edges_in_disc_fan : collider.filters().edges_in_fan;
  BandHits hits;
  for (std::size_t i = 0; i < leaf_->box_blocks.size(); ++i)
    hits.Add(filter(&leaf_->edge_blocks[i * kBlocksPerFilter], edges_[i], fan), 0);
  return hits;
}

void FanSweep::KeepClear(const Stepper& stepper, Point from, std::span<const Point> sites,
                         std::vector<std::uint32_t>& chosen) const {
  const BodyShape& body = stepper.collider.body();
  if (leaf_ == nullptr || !stepper.shut.empty() || !Contains(covered_, from + body.center())) {
    std::erase_if(chosen, [&](std::uint32_t site) { return !stepper.IsClear(from, sites[site]); });
    return;
  }
  // A disc that fits at both ends can be blocked only between them.
  const Point origin = from + body.center() - leaf_->quad.center;
  Fan fan{};
  fan.x = static_cast<float>(origin.x);
  fan.y = static_cast<float>(origin.y);
  fan.beyond_ends = body.is_disc() ? 0 : static_cast<float>(body.outer_radius());
  fan.outer_half_width =
      static_cast<float>(body.is_disc() ? body.inner_radius() : body.outer_radius());
  fan.inner_half_width = static_cast<float>(body.inner_radius());
  fan.error = static_cast<float>(4 * kFloatError * leaf_->scale +
                                 0x1p-50 * (std::abs(from.x) + std::abs(from.y)));
  const Point middle = Center(covered_) - body.center();
  const double half = LongerSide(covered_) / 2;
  std::size_t kept = 0;
  for (std::size_t first = 0; first < chosen.size(); first += kWideLanes) {
    const std::size_t count = std::min(kWideLanes, chosen.size() - first);
    fan.used = count;
    std::uint64_t doubtful = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Point to = sites[chosen[first + lane]];
      fan.to_x[lane] = static_cast<float>(to.x - from.x);
      fan.to_y[lane] = static_cast<float>(to.y - from.y);
      const bool outside = std::max(std::abs(to.x - middle.x), std::abs(to.y - middle.y)) > half;
      const bool no_length = std::abs(fan.to_x[lane]) + std::abs(fan.to_y[lane]) <= fan.error;
      doubtful |= static_cast<std::uint64_t>(outside || no_length) << lane;
    }
    const BandHits hits = Filter(stepper.collider, fan);
    const std::uint64_t used = (std::uint64_t{1} << count) - 1;
    std::uint64_t clear = ~(hits.maybe | doubtful) & used;
    for (doubtful = (doubtful | (hits.maybe & ~hits.sure)) & used; doubtful != 0;
         doubtful &= doubtful - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(doubtful));
      if (stepper.IsClear(from, sites[chosen[first + lane]])) clear |= std::uint64_t{1} << lane;
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      chosen[kept] = chosen[first + lane];
      kept += (clear >> lane) & 1U;
    }
  }
  chosen.resize(kept);
}

}  // namespace tusk::internal
