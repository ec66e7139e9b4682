#include "core/world/overlap_clusters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

namespace tusk::internal {
namespace {

constexpr std::uint8_t kLeastCluster = 48;
constexpr std::size_t kShapesPerCount = 4;

// A cell of a grid, between a quarter and a half of the shape's size.
Hash SpotOf(const CollisionShape& shape) {
  const int octave = std::ilogb(std::max(LongerSide(shape.box()), 0x1p-100)) - 1;
  const Point cell = Center(shape.box()) * std::ldexp(1.0, -octave);
  return MixPoint(static_cast<Hash>(octave), {std::floor(cell.x), std::floor(cell.y)});
}

}  // namespace

void OverlapClusters::Sift(std::vector<ShapePtr>& added, std::vector<ShapePtr>& removed) {
  shape_count_ += added.size() - removed.size();
  if (shape_count_ >= kShapesPerCount * counts_.size())
    counts_.assign(std::bit_ceil(shape_count_ / kShapesPerCount + 1), 0);
  std::vector<Spot> touched;
  TakeOut(removed, touched);
  PutIn(added, touched);
  std::sort(touched.begin(), touched.end());
  touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
  for (const Spot spot : touched) {
    const auto cluster = clusters_.find(spot);
    cluster->second.Settle(added, removed);
    if (cluster->second.empty()) clusters_.erase(cluster);
  }
}

void OverlapClusters::TakeOut(std::vector<ShapePtr>& removed, std::vector<Spot>& touched) {
  std::erase_if(removed, [&](const ShapePtr& shape) {
    if (!shape->always_solid()) return false;
    const Spot spot = SpotOf(*shape);
    if (clustered_.erase(shape.get()) == 0) {
      if (CountAt(spot) > 0) --CountAt(spot);
      return false;
    }
    clusters_.at(spot).Remove(*shape);
    touched.push_back(spot);
    return true;
  });
}

// All are counted first and piled in the order of their hashes, so that their own order has no
// part in it.
void OverlapClusters::PutIn(std::vector<ShapePtr>& added, std::vector<Spot>& touched) {
  bool any = false;
  for (const ShapePtr& shape : added) {
    if (!shape->always_solid()) continue;
    const Spot spot = SpotOf(*shape);
    if (CountAt(spot) < kLeastCluster) ++CountAt(spot);
    any = any || CountAt(spot) == kLeastCluster;
  }
  if (!any) return;
  const auto first = std::partition(added.begin(), added.end(), [&](const ShapePtr& shape) {
    return !shape->always_solid() || CountAt(SpotOf(*shape)) < kLeastCluster;
  });
  std::sort(first, added.end(),
            [](const ShapePtr& a, const ShapePtr& b) { return a->hash() < b->hash(); });
  for (const ShapePtr& shape : std::span(first, added.end())) {
    const Spot spot = touched.emplace_back(SpotOf(*shape));
    clusters_.try_emplace(spot, Center(shape->box())).first->second.Add(shape);
    clustered_.insert(shape.get());
  }
  added.erase(first, added.end());
}

std::vector<ShapePtr> OverlapClusters::Shown() const {
  std::vector<ShapePtr> shown;
  for (const auto& [spot, cluster] : clusters_)
    shown.insert(shown.end(), cluster.shown().begin(), cluster.shown().end());
  return shown;
}

void OverlapClusters::SiftAfresh(std::vector<ShapePtr>& added, std::vector<ShapePtr>& removed) {
  const OverlapClusters old = std::exchange(*this, {});
  std::vector<ShapePtr> before = old.Shown();
  std::ranges::copy_if(added, std::back_inserter(before), [&](const ShapePtr& shape) {
    return !old.clustered_.contains(shape.get());
  });
  Sift(added, removed);
  std::vector<ShapePtr> after = std::exchange(added, {});
  if (old.clusters_.empty() && clusters_.empty()) return;
  std::sort(before.begin(), before.end());
  std::sort(after.begin(), after.end());
  std::ranges::set_difference(after, before, std::back_inserter(added));
  std::ranges::set_difference(before, after, std::back_inserter(removed));
}

}  // namespace tusk::internal
