// The set of stars that a flood has visited, as bit masks over the k-d tree, so that a query can
// skip a whole node of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/stars/star_tree.h"

namespace tusk::internal {

// Masks are allocated a page at a time, since many floods over one galaxy may be under way.
class VisitedStars {
 public:
  explicit VisitedStars(const StarTree& tree) : pages_(tree.level_count()), masks_(kPage) {
    for (std::size_t level = 0; level < pages_.size(); ++level) {
      pages_[level].resize(tree.NodeCount(level) / kPage + 1);
    }
  }

  bool Has(StarNo star) const {
    return ((MaskOf(0, star / StarTree::kLeafSize) >> (star % StarTree::kLeafSize)) & 1U) != 0;
  }
  bool HasAll(std::size_t level, std::size_t node) const {
    return MaskOf(level, node) == (level == 0 ? kWholeLeaf : kWholeNode);
  }

  void Add(StarNo star) {
    std::size_t node = star / StarTree::kLeafSize;
    Set(0, node, star % StarTree::kLeafSize);
    for (std::size_t level = 1; level < pages_.size() && HasAll(level - 1, node); ++level) {
      Set(level, node / StarTree::kFanOut, node % StarTree::kFanOut);
      node /= StarTree::kFanOut;
    }
  }

  void Clear() {
    for (auto& level : pages_) std::fill(level.begin(), level.end(), 0);
    masks_.resize(kPage);
  }

 private:
  static constexpr std::size_t kPage = 256;
  static constexpr unsigned kWholeLeaf = (1U << StarTree::kLeafSize) - 1;
  static constexpr unsigned kWholeNode = (1U << StarTree::kFanOut) - 1;

  unsigned MaskOf(std::size_t level, std::size_t node) const {
    return masks_[pages_[level][node / kPage] + node % kPage];
  }

  void Set(std::size_t level, std::size_t node, std::size_t bit) {
    std::uint32_t& page = pages_[level][node / kPage];
    if (page == 0) {
      page = static_cast<std::uint32_t>(masks_.size());
      masks_.resize(masks_.size() + kPage);
    }
    masks_[page + node % kPage] |= static_cast<std::uint16_t>(1U << bit);
  }

  // For each level, where each run of nodes has its masks. Untouched runs share the first page.
  std::vector<std::vector<std::uint32_t>> pages_;
  // For each node, a bit for each star or child that is wholly visited.
  std::vector<std::uint16_t> masks_;
};

}  // namespace tusk::internal
