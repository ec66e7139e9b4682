#include "core/collision/edge_listing.h"

#include <absl/container/flat_hash_set.h>

#include "core/base/pacing.h"

namespace tusk::internal {

Task<std::vector<const Vertex*>> ListEdges(Pacer& pacer, const Node& root, Box box) {
  constexpr std::size_t kLeavesPerChunk = 8;
  std::vector<const Leaf*> leaves;
  std::size_t most = 0;
  ForEachLeafIn(root, box, [&](const Leaf& leaf) {
    leaves.push_back(&leaf);
    most += leaf.edges.size();
  });
  std::vector<const Vertex*> edges;
  edges.reserve(most);
  absl::flat_hash_set<const Vertex*> seen;
  seen.reserve(most);  // Growing could not pause.
  co_await InChunks(pacer, leaves.size(), kLeavesPerChunk, [&](std::size_t i) {
    for (const Vertex* edge : leaves[i]->edges) {
      if (EdgeTouches(*edge, box) && seen.insert(edge).second) edges.push_back(edge);
    }
  });
  co_return edges;
}

}  // namespace tusk::internal
