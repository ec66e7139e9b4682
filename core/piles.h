// Keeps the obstacles that a pile hides out of the world's tree.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <vector>

#include "core/pile.h"

namespace tusk::internal {

// A tree cannot part obstacles that lie on top of one another, so every sweep there would meet them
// all. Only those with no tags are piled, since they are solid under any rules.
class Piles {
 public:
  // Turns an edit of the world into the edit that its tree needs.
  void Sift(std::vector<FigurePtr>& added, std::vector<FigurePtr>& removed);
  // What is hidden depends on the order of past edits. This takes all the world's figures in
  // `added`, and gives the edit that leaves the tree as that of a new world with them.
  void SiftAfresh(std::vector<FigurePtr>& added, std::vector<FigurePtr>& removed);

 private:
  // Names a size and a place.
  using Spot = Digest;

  std::uint8_t& CountAt(Spot spot) { return counts_[spot & (counts_.size() - 1)]; }
  void TakeOut(std::vector<FigurePtr>& removed, std::vector<Spot>& touched);
  void PutIn(std::vector<FigurePtr>& added, std::vector<Spot>& touched);
  std::vector<FigurePtr> Shown() const;

  // About how many figures lie in each spot outside a pile. Spots share counts, and all start again
  // from zero as the table grows: an error only makes a pile sooner or later than need be.
  std::vector<std::uint8_t> counts_;
  std::size_t figure_count_ = 0;
  absl::flat_hash_map<Spot, Pile> piles_;
  absl::flat_hash_set<const Figure*> piled_;
};

}  // namespace tusk::internal
