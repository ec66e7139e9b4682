// Maps the numbered items of a large graph to A* nodes, which are allocated a page at a time as a
// search comes to them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/astar/astar.h"

namespace tusk::internal {

// A search then pays only for the pages that it touches, and needs no hash table.
class PagedNodes {
 public:
  // Also resets `search`, whose nodes must all come from NodeOf.
  void Reset(AStar<double>& search, std::size_t items) {
    search.Reset();
    first_nodes_.assign((items + kPage - 1) / kPage, kNoNode);
    first_items_.clear();
  }

  NodeId NodeOf(AStar<double>& search, std::uint32_t item) {
    NodeId& first = first_nodes_[item / kPage];
    if (first == kNoNode) {
      first = search.AddNodes(kPage);
      first_items_.push_back(item / kPage * kPage);
    }
    return first + item % kPage;
  }

  // kNoNode if the item has none yet.
  NodeId Find(std::uint32_t item) const {
    const NodeId first = first_nodes_[item / kPage];
    return first == kNoNode ? kNoNode : first + item % kPage;
  }
  std::uint32_t ItemOf(NodeId node) const { return first_items_[node / kPage] + node % kPage; }

 private:
  static constexpr std::uint32_t kPage = 32;

  std::vector<NodeId> first_nodes_;
  std::vector<std::uint32_t> first_items_;
};

}  // namespace tusk::internal
