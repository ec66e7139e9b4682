// Keeps obstacles that are hidden under others out of the world's tree.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/geometry/cover.h"

namespace tusk::internal {

// Obstacles of about one size in about one place. Those that it shows have the same union as all
// that it was given.
class OverlapCluster {
 public:
  // `hub` should lie inside most of them.
  explicit OverlapCluster(Point hub) : hub_(hub) {}

  bool empty() const { return members_.empty(); }
  void Add(const ShapePtr& shape);
  void Remove(const CollisionShape& shape);
  // After Add and Remove: appends what is now to be shown, and what no longer is.
  void Settle(std::vector<ShapePtr>& shown, std::vector<ShapePtr>& hidden);
  const std::vector<ShapePtr>& shown() const { return shown_; }

 private:
  // One shape stands for all that are equal to it.
  struct Member {
    ShapePtr shape;
    std::size_t count = 0;
  };

  void Consider(const ShapePtr& shape);
  void Thin();
  // By the covers other than its own.
  bool IsHidden(const CollisionShape& shape);
  template <class Curve>
  bool IsHeld(const Curve& curve, const CollisionShape& own, int halvings);

  Point hub_;
  absl::flat_hash_map<Hash, Member> members_;
  std::vector<ShapePtr> shown_;  // In the order of their hashes, once settled.
  std::vector<Cover> covers_;    // Among those shown.
  std::size_t cover_count_ = 0;  // When it last settled.
  std::size_t covers_when_thinned_ = 0;
  Outline outline_;

  // Since it last settled.
  std::vector<ShapePtr> new_;
  std::vector<Hash> gone_;
};

// A tree cannot separate obstacles that lie on top of one another, so every sweep there would meet
// them all. Only those with no tags are clustered, since they are solid under any rules.
class OverlapClusters {
 public:
  // Turns an edit of the world into the edit that its tree needs.
  void Sift(std::vector<ShapePtr>& added, std::vector<ShapePtr>& removed);
  // What is hidden depends on the order of past edits. This takes all the world's shapes in
  // `added`, and gives the edit that leaves the tree as that of a new world with them.
  void SiftAfresh(std::vector<ShapePtr>& added, std::vector<ShapePtr>& removed);

 private:
  // Names a size and a place.
  using Spot = Hash;

  std::uint8_t& CountAt(Spot spot) { return counts_[spot & (counts_.size() - 1)]; }
  void TakeOut(std::vector<ShapePtr>& removed, std::vector<Spot>& touched);
  void PutIn(std::vector<ShapePtr>& added, std::vector<Spot>& touched);
  std::vector<ShapePtr> Shown() const;

  // About how many unclustered shapes lie in each spot. Spots may share a count, and all restart
  // from zero as the table grows: an error only forms a cluster sooner or later than need be.
  std::vector<std::uint8_t> counts_;
  std::size_t shape_count_ = 0;
  absl::flat_hash_map<Spot, OverlapCluster> clusters_;
  absl::flat_hash_set<const CollisionShape*> clustered_;
};

}  // namespace tusk::internal
