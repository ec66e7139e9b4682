#include "core/world/tree_edit.h"

#include <algorithm>
#include <utility>

#include "core/base/prefetch.h"
#include "core/world/node_contents.h"

namespace tusk::internal {
namespace {

// Leaves are also the tile graph's tiles. Larger ones are slower to build and to connect endpoints
// to; smaller ones make the search over portals longer.
constexpr std::int64_t kMaxLeafVertices = 96;
// A node with this many edges for each vertex is mostly crossed by edges, which a split would only
// copy.
constexpr std::int64_t kMaxEntriesPerVertex = 16;
// Each wall across a tile adds portals, and its costs grow with their square, so many long walls
// call for a split too. But each split copies them, so there is a limit to the depth.
constexpr std::int64_t kMaxLongEdges = 128;
constexpr std::int64_t kMaxEntriesPerLongEdge = 4;
constexpr int kMaxDepthForLongEdges = 6;
constexpr std::size_t kMaxRecords = 8;

bool ShouldSplit(const Quad& quad, const Load& load) {
  const double magnitude = std::max(std::abs(quad.center.x), std::abs(quad.center.y));
  const bool for_vertices =
      load.vertices > kMaxLeafVertices && load.entries < kMaxEntriesPerVertex * load.vertices;
  const bool for_long_edges = load.long_edges > kMaxLongEdges &&
                              load.entries < kMaxEntriesPerLongEdge * load.long_edges &&
                              quad.depth < kMaxDepthForLongEdges;
  return (for_vertices || for_long_edges || load.fine_grids > 0) && quad.depth < kMaxDepth &&
         quad.half > magnitude * 0x1p-34;
}

std::shared_ptr<Branch> MakeBranch(const Quad& quad, const Load& load,
                                   std::array<NodePtr, 4> children) {
  auto branch = std::make_shared<Branch>();
  branch->quad = quad;
  branch->is_leaf = false;
  branch->leaf_count = 0;
  branch->bytes = sizeof(Branch);
  branch->load = load;
  for (const NodePtr& child : children) {
    branch->leaf_count += child->leaf_count;
    branch->depth_sum += child->depth_sum;
    branch->bytes += child->bytes;
    branch->changed = std::max(branch->changed, child->changed);
    branch->opened = std::max(branch->opened, child->opened);
    branch->has_solid_vertex = branch->has_solid_vertex || child->has_solid_vertex;
    branch->is_gravel = branch->is_gravel && child->is_gravel;
  }
  for (unsigned i = 0; i < 4; ++i) branch->leaf_children |= children[i]->is_leaf ? 1U << i : 0;
  branch->children = std::move(children);
  SummariseTags(*branch);
  branch->bytes += branch->tags.size() * sizeof(TagSummary);
  return branch;
}

class TreeEdit {
 public:
  TreeEdit(const Node& root, Version version) : root_(root), version_(version) {}

  NodePtr Apply(const NodePtr& node, const NodeContents& added, const NodeContents& removed) const {
    if (added.empty() && removed.empty()) return node;
    // In a large world none of this is in the cache.
    if (!node->is_leaf) {
      for (const NodePtr& child : node->branch().children) Prefetch<4>(child.get());
    }
    const Load gained = added.load();
    const Load lost = removed.load();
    const Load load{node->load.vertices + gained.vertices - lost.vertices,
                    node->load.long_edges + gained.long_edges - lost.long_edges,
                    node->load.fine_grids + gained.fine_grids - lost.fine_grids,
                    node->load.entries + gained.entries - lost.entries};
    const bool split = ShouldSplit(node->quad, load);
    if (split && !node->is_leaf) {
      std::array<NodePtr, 4> children;
      for (unsigned i = 0; i < 4; ++i) {
        children[i] = Apply(node->branch().children[i], added.InQuarter(i), removed.InQuarter(i));
      }
      return MakeBranch(node->quad, load, std::move(children));
    }

    NodeContents contents = node->is_leaf ? NodeContents::Of(node->leaf(), root_.quad)
                                          : NodeContents::Gathered(*node, root_);
    contents.Remove(removed);
    contents.Add(added);
    std::vector<Change> changes = removed.Changes(true);
    for (const Change& change : added.Changes(false)) changes.push_back(change);
    if (split || !node->is_leaf) {
      const bool opens = std::any_of(changes.begin(), changes.end(),
                                     [](const Change& change) { return change.opens; });
      return Build(contents, opens ? version_ : node->opened);
    }
    std::shared_ptr<Leaf> leaf = contents.ToLeaf();
    leaf->load = load;
    Record(node->leaf(), changes, *leaf);
    return leaf;
  }

  NodePtr Touch(const NodePtr& node, std::span<const Box> boxes) const {
    std::vector<Box> own;
    for (const Box& box : boxes) {
      if (Overlap(box, node->quad.box())) own.push_back(Intersection(box, node->quad.box()));
    }
    if (own.empty() || (node->is_leaf && node->leaf().unrecorded_opened == version_)) return node;
    if (!node->is_leaf) {
      std::array<NodePtr, 4> children;
      for (unsigned i = 0; i < 4; ++i) children[i] = Touch(node->branch().children[i], own);
      return MakeBranch(node->quad, node->load, std::move(children));
    }
    std::vector<Change> changes;
    changes.reserve(own.size());
    for (const Box& box : own) changes.push_back({box, true});
    auto leaf = std::make_shared<Leaf>(node->leaf());
    leaf->records.clear();
    Record(node->leaf(), changes, *leaf);
    return leaf;
  }

  // New nodes count as changed all over.
  NodePtr Build(const NodeContents& contents, Version opened) const {
    const Load load = contents.load();
    if (ShouldSplit(contents.quad(), load)) {
      std::array<NodePtr, 4> children;
      for (unsigned i = 0; i < 4; ++i) children[i] = Build(contents.InQuarter(i), opened);
      return MakeBranch(contents.quad(), load, std::move(children));
    }
    std::shared_ptr<Leaf> leaf = contents.ToLeaf();
    leaf->load = load;
    leaf->changed = leaf->unrecorded_changed = version_;
    leaf->opened = leaf->unrecorded_opened = opened;
    return leaf;
  }

 private:
  void Record(const Leaf& before, const std::vector<Change>& changes, Leaf& leaf) const {
    leaf.changed = before.changed;
    leaf.opened = before.opened;
    leaf.unrecorded_changed = before.unrecorded_changed;
    leaf.unrecorded_opened = before.unrecorded_opened;
    std::vector<Leaf::Record> records = before.records;
    for (const Change& change : changes) {
      records.push_back({version_, change});
      leaf.changed = version_;
      if (change.opens) leaf.opened = version_;
    }
    // A whole version is dropped at once, so the order of its edits makes no difference.
    if (records.size() > kMaxRecords) {
      leaf.unrecorded_changed = records[records.size() - kMaxRecords - 1].version;
    }
    for (const Leaf::Record& record : records) {
      if (record.version > leaf.unrecorded_changed) {
        leaf.records.push_back(record);
      } else if (record.change.opens) {
        leaf.unrecorded_opened = record.version;
      }
    }
  }

  const Node& root_;
  Version version_;
};

}  // namespace

NodePtr EmptyTree(const Box& bounds) {
  // The odd offsets keep tile borders and leaf centres off the lines that maps are drawn on.
  const double side = LongerSide(bounds);
  const Quad quad{bounds.min + Point{0.5061803398875, 0.4958578643763} * side,
                  0.5414213562373 * side};
  return NodeContents::InRoot(quad, {}).ToLeaf();
}

NodePtr TouchTree(const NodePtr& root, std::span<const Box> boxes, Version version) {
  return TreeEdit(*root, version).Touch(root, boxes);
}

NodePtr EditTree(const NodePtr& root, std::span<const ShapePtr> added,
                 std::span<const ShapePtr> removed, Version version) {
  return TreeEdit(*root, version)
      .Apply(root, NodeContents::InRoot(root->quad, added),
             NodeContents::InRoot(root->quad, removed));
}

}  // namespace tusk::internal
