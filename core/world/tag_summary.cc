// What each node of the tree knows of the tags under it.
#include <algorithm>

#include "core/world/quadtree.h"

namespace tusk::internal {
namespace {

// Comparing boxes in pairs is quadratic. With more, all are taken to overlap.
constexpr std::size_t kMostCompared = 128;

// At most this many of the boxes hold any one point.
std::size_t MostOverlapping(std::span<const TagSummary> boxes) {
  if (boxes.size() > kMostCompared) return boxes.size();
  std::ptrdiff_t most = 0;
  for (const TagSummary& one : boxes) {
    // Boxes that only touch share no ground.
    most = std::max(most, std::ranges::count_if(boxes, [&](const TagSummary& other) {
                      const Box shared = Intersection(one.box, other.box);
                      return shared.min.x < shared.max.x && shared.min.y < shared.max.y;
                    }));
  }
  return static_cast<std::size_t>(most);
}

// Leaves one summary for each tag, whose overlap is overlap(all of that tag).
template <class OverlapOf>
void MergeByTag(Node& node, const OverlapOf& overlap) {
  std::ranges::sort(node.tags, {}, &TagSummary::tag);
  auto kept = node.tags.begin();
  for (auto first = kept, last = kept; first != node.tags.end(); first = last) {
    TagSummary merged{first->tag, kEmptyBox, 0};
    for (; last != node.tags.end() && last->tag == merged.tag; ++last)
      merged.box = Union(merged.box, last->box);
    merged.overlap = overlap(std::span<const TagSummary>(first, last));
    *kept++ = merged;
  }
  node.tags.erase(kept, node.tags.end());
  node.tags.shrink_to_fit();
}

}  // namespace

void SummariseTags(Leaf& leaf) {
  for (const Leaf::Piece& piece : leaf.tagged_pieces()) {
    const CollisionShape& shape = *piece.shape;
    if (shape.role() == Role::kLink || shape.role() == Role::kCostGrid) continue;
    for (const Tag tag : shape.tags()) {
      leaf.tag_mask |= MaskOf(tag);
      if (Overlap(shape.box(), leaf.quad.box()))
        leaf.tags.push_back({tag, Intersection(shape.box(), leaf.quad.box()), 1});
    }
  }
  MergeByTag(leaf, MostOverlapping);
}

void SummariseTags(Branch& branch) {
  for (const NodePtr& child : branch.children) {
    branch.tag_mask |= child->tag_mask;
    branch.tags.insert(branch.tags.end(), child->tags.begin(), child->tags.end());
  }
  MergeByTag(branch, [](std::span<const TagSummary> quarters) {
    return std::ranges::max(quarters, {}, &TagSummary::overlap).overlap;
  });
}

}  // namespace tusk::internal
