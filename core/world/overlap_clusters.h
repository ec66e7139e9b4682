// Keeps the obstacles that a cluster hides out of the world's tree.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <vector>

#include "core/world/overlap_cluster.h"

namespace tusk::internal {

// A tree cannot part obstacles that lie on top of one another, so every sweep there would meet them
// all. Only those with no tags are piled, since they are solid under any rules.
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

  // About how many shapes lie in each spot outside a cluster. Spots share counts, and all start
  // again from zero as the table grows: an error only makes a cluster sooner or later than need be.
  std::vector<std::uint8_t> counts_;
  std::size_t shape_count_ = 0;
  absl::flat_hash_map<Spot, OverlapCluster> clusters_;
  absl::flat_hash_set<const CollisionShape*> clustered_;
};

}  // namespace tusk::internal
