#include "core/world/overlap_cluster.h"

#include <algorithm>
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
  // The order of hashes is as good as random, so few come before all that hide them.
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

}  // namespace tusk::internal
