#include "core/smooth/nearby_corners.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/base/prefetch.h"

namespace tusk::internal {
namespace {

// Going through more takes longer than going down the tree.
constexpr std::size_t kMostGathered = 384;

float Narrow(double value) { return static_cast<float>(value); }

}  // namespace

void NearbyCorners::Gather(Collider& collider, const Strip& region) {
  collider_ = &collider;
  gathered_ = List(region, kMostGathered);
}

bool NearbyCorners::List(const Strip& strip, std::size_t most_runs) {
  origin_ = Center(strip.box);
  count_ = 0;
  return !collider_->cursor().FindLeaves(
      strip,
      [&](std::span<const Node* const> leaves) {
        for (const Node* leaf : leaves) Prefetch<3>(&leaf->quad);
        for (const Node* leaf : leaves) Add(leaf->leaf());
        return count_ > most_runs;
      },
      [this](const Node& branch) { return collider_->IsOutOfReach(branch); });
}

void NearbyCorners::Add(const Leaf& leaf) {
  Prefetch<4>(leaf.corner_blocks.data());
  const Point center = leaf.quad.center - origin_;
  // Each square takes in the rounding of its own place.
  const double half =
      leaf.quad.half + kFloatError * (std::abs(center.x) + std::abs(center.y) + leaf.quad.half);
  for (std::size_t first = 0; first < leaf.corners.size(); first += kLanesPerFilter) {
    if (count_ == runs_.size()) {
      squares_.resize(2 * squares_.size() + 1);
      runs_.resize(squares_.size() * kWideLanes);
      sources_.resize(runs_.size());
      hits_.resize(runs_.size());
    }
    SquareBlock& squares = squares_[count_ / kWideLanes];
    squares.x[count_ % kWideLanes] = Narrow(center.x);
    squares.y[count_ % kWideLanes] = Narrow(center.y);
    squares.half[count_ % kWideLanes] = Narrow(half);
    runs_[count_] = {
        center.x,
        center.y,
        &leaf.corner_blocks[first / kWideLanes],
        &leaf.corners[first],
        static_cast<std::uint32_t>(std::min(kLanesPerFilter, leaf.corners.size() - first)),
        leaf.corner_radius,
        Narrow(kFloatError * leaf.scale)};
    sources_[count_++] = {&leaf, first};
  }
}

// Each corner is a cache miss away. Nothing here branches on one, so the waits overlap.
std::span<const Corner> NearbyCorners::In(const Strip& strip,
                                          const std::array<Boundary, 3>& boundaries) {
  found_.clear();
  for (const CornerHits& hits : Filter(strip, boundaries)) {
    const Source& source = sources_[hits.run];
    const Leaf& leaf = *source.leaf;
    for (std::uint64_t bits = hits.bits; bits != 0; bits &= bits - 1) {
      const std::size_t index = source.first + static_cast<std::size_t>(std::countr_zero(bits));
      const Vertex& corner = *leaf.corners[index];
      // The shape is another miss away, and seldom needed.
      if (index >= leaf.always_solid_corners && !collider_->IsSolid(corner)) continue;
      found_.push_back({corner.at, leaf.corner_radius > 0 ? corner.shape->radius() : 0});
    }
  }
  return found_;
}

std::span<const CornerHits> NearbyCorners::Filter(const Strip& strip,
                                                  const std::array<Boundary, 3>& boundaries) {
  if (!gathered_) List(strip, std::numeric_limits<std::size_t>::max());
  const Point middle = Center(strip.box) - origin_;
  const Point half = (strip.box.max - strip.box.min) * 0.5;
  const double error = kFloatError * (std::abs(middle.x) + std::abs(middle.y) + half.x + half.y);
  Wedge wedge{
      Narrow(middle.x), Narrow(middle.y), Narrow(half.x + error), Narrow(half.y + error), {}};
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    const Boundary& boundary = boundaries[i];
    wedge.sides[i] = {boundary.normal.x, boundary.normal.y, std::max(boundary.per_radius, 0.0),
                      boundary.least + Dot(boundary.normal, boundary.through - origin_)};
  }
  return {hits_.data(), collider_->filters().corners_in_wedge(
                            squares_.data(), {runs_.data(), count_}, wedge, hits_.data())};
}

}  // namespace tusk::internal
