#include "core/world/overlap_clusters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

namespace tusk::internal {
namespace {

// These bound the work for one shape. Past any of them it is simply shown.
constexpr std::size_t kMostCovers = 2048;
constexpr int kMostCoverHalvings = 10;
constexpr int kMostTries = 8;

bool ByHash(const ShapePtr& a, const ShapePtr& b) { return a->hash() < b->hash(); }

}  // namespace

void OverlapCluster::Add(const ShapePtr& shape) {
  Member& member = members_[shape->hash()];
  if (member.count++ > 0 || member.shape) return;
  member.shape = shape;
  new_.push_back(shape);
}

void OverlapCluster::Remove(const CollisionShape& shape) {
  if (--members_[shape.hash()].count == 0) gone_.push_back(shape.hash());
}

void OverlapCluster::Settle(std::vector<ShapePtr>& shown, std::vector<ShapePtr>& hidden) {
  for (const Hash hash : std::exchange(gone_, {})) {
    if (members_[hash].count == 0) members_.erase(hash);
  }
  const std::vector<ShapePtr> before = shown_;
  const auto is_gone = [this](const CollisionShape& shape) {
    return !members_.contains(shape.hash());
  };
  std::erase_if(covers_, [&](const Cover& cover) { return is_gone(cover.shape()); });
  const std::size_t covers_left = covers_.size();
  std::erase_if(shown_, [&](const ShapePtr& shape) { return is_gone(*shape); });
  if (std::exchange(cover_count_, covers_left) > covers_left) {
    // Any of them may have been hidden by one that is gone.
    new_.clear();
    for (const auto& [hash, member] : members_) {
      if (!std::binary_search(shown_.begin(), shown_.end(), member.shape, ByHash))
        new_.push_back(member.shape);
    }
  }
  // In this random order, most shapes come after some that hide them and are never shown.
  std::sort(new_.begin(), new_.end(), ByHash);
  for (const ShapePtr& shape : std::exchange(new_, {})) Consider(shape);
  cover_count_ = covers_.size();
  std::sort(shown_.begin(), shown_.end(), ByHash);
  std::ranges::set_difference(shown_, before, std::back_inserter(shown), ByHash);
  std::ranges::set_difference(before, shown_, std::back_inserter(hidden), ByHash);
}

void OverlapCluster::Consider(const ShapePtr& shape) {
  if (shape->vertices().size() <= Cover::kMostVertices && IsHidden(*shape)) return;
  shown_.push_back(shape);
  if (covers_.size() == kMostCovers) return;
  if (const std::optional<Cover> cover = Cover::Of(*shape, hub_)) covers_.push_back(*cover);
  if (2 * covers_.size() > 3 * covers_when_thinned_ + 8) Thin();
}

// Hides the covers that later ones have come to hide. That leaves their union as it is.
void OverlapCluster::Thin() {
  for (const Cover& cover : std::vector(covers_)) {
    const CollisionShape* shape = &cover.shape();
    if (!IsHidden(*shape)) continue;
    std::erase_if(covers_, [&](const Cover& other) { return &other.shape() == shape; });
    std::erase_if(shown_, [&](const ShapePtr& other) { return other.get() == shape; });
  }
  covers_when_thinned_ = covers_.size();
}

bool OverlapCluster::IsHidden(const CollisionShape& shape) {
  outline_.Clear();
  for (const Vertex& edge : shape.vertices()) {
    if (shape.radius() > 0) {
      outline_.Add(edge, BodyShape(), kAllStretches);
    } else {
      outline_.segments.push_back({edge.at, edge.next()});
    }
  }
  const auto is_held = [&](const auto& curve) { return IsHeld(curve, shape, 0); };
  return std::ranges::all_of(outline_.arcs, is_held) &&
         std::ranges::all_of(outline_.segments, is_held);
}

// A cover that serves moves up the list, so the outermost come to be tried first.
template <class Curve>
bool OverlapCluster::IsHeld(const Curve& curve, const CollisionShape& own, int halvings) {
  const Point middle = MiddleOf(curve);
  int tries = 0;
  for (std::size_t i = 0; i < covers_.size() && tries < kMostTries; ++i) {
    if (&covers_[i].shape() == &own || !covers_[i].Holds(middle)) continue;
    if (covers_[i].Holds(curve)) {
      std::swap(covers_[i], covers_[i / 2]);
      return true;
    }
    ++tries;
  }
  const auto is_held = [&](const Curve& half) { return IsHeld(half, own, halvings + 1); };
  return tries > 0 && halvings < kMostCoverHalvings &&
         std::ranges::all_of(HalvesOf(curve), is_held);
}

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

// All are counted first and then taken in the order of their hashes, so that the order of the edit
// makes no difference.
void OverlapClusters::PutIn(std::vector<ShapePtr>& added, std::vector<Spot>& touched) {
  bool any = false;
  for (const ShapePtr& shape : added) {
    if (!shape->always_solid()) continue;
    const Spot spot = SpotOf(*shape);
    if (CountAt(spot) < kLeastCluster) ++CountAt(spot);
    any = any || CountAt(spot) == kLeastCluster;
  }
  if (!any) return;
  const auto first = std::stable_partition(added.begin(), added.end(), [&](const ShapePtr& shape) {
    return !shape->always_solid() || CountAt(SpotOf(*shape)) < kLeastCluster;
  });
  std::stable_sort(first, added.end(), ByHash);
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
