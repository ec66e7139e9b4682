#include "core/collision/collider.h"

#include <absl/container/flat_hash_set.h>

#include <functional>
#include <utility>

#include "core/base/prefetch.h"
#include "core/base/task.h"
#include "core/world/sheets.h"

namespace tusk::internal {
namespace {

bool InOrder(const CollisionShape* a, const CollisionShape* b) {
  return a->hash() != b->hash() ? a->hash() < b->hash() : std::less<>()(a, b);
}

// Whether each square of this depth that lies inside `zone` holds a solid vertex.
bool IsFilled(const Node& node, int depth, const Box& zone) {
  if (!Overlap(node.quad.box(), zone)) return true;
  if (node.quad.depth == depth) return node.has_solid_vertex || !Contains(zone, node.quad.box());
  return !node.is_leaf && std::ranges::all_of(node.branch().children, [&](const NodePtr& child) {
    return IsFilled(*child, depth, zone);
  });
}

}  // namespace

Collider::Collider(const Snapshot& snapshot, const BodyShape& body, const Rules& rules,
                   bool vector_sweeps)
    : snapshot_(&snapshot),
      body_(&body),
      rules_(&rules),
      filters_(vector_sweeps ? &VectorFilters() : &BaselineFilters()),
      cursor_(snapshot.root()) {}

inline Band Collider::BodyBandIn(const Leaf& leaf, const SweepLine& line) const {
  return BandIn(leaf, line, body_->HalfExtent(line.along), body_->HalfExtent(Left(line.along)),
                body_->inner_radius());
}

inline const Vertex* Collider::BlockerIn(const Leaf& leaf, const Band& band, Point p,
                                         Point q) const {
  const Vertex* blocker = nullptr;
  FindHits(leaf, band, leaf.always_solid_edges, [&](std::size_t first, BandHits hits) {
    const std::size_t first_sure = first + static_cast<std::size_t>(std::countr_zero(hits.sure));
    if (hits.sure != 0 && first_sure < leaf.always_solid_edges) {
      blocker = leaf.edges[first_sure];
      return true;
    }
    for (std::uint64_t bits = hits.maybe; bits != 0; bits &= bits - 1) {
      const std::size_t index = first + static_cast<std::size_t>(std::countr_zero(bits));
      const Vertex& edge = *leaf.edges[index];
      if ((index < leaf.always_solid_edges || IsSolid(edge)) && body_->Hits(p, q, edge)) {
        blocker = &edge;
        return true;
      }
    }
    return false;
  });
  return blocker;
}

const Vertex* Collider::Blocker(Point p, Point q) {
  const SweepLine line(p + body_->center(), q + body_->center());
  const Vertex* blocker = nullptr;
  FindLeafNear(line, body_->outer_radius(), [&](const Leaf& leaf) {
    blocker = BlockerIn(leaf, BodyBandIn(leaf, line), p, q);
    return blocker != nullptr;
  });
  return blocker;
}

bool Collider::IsClear(Point start, std::span<const Point> points) {
  struct Source {
    const Leaf* leaf;
    std::size_t end;  // Of the segment, in `points`.
  };
  std::array<Crossing, kMaxCrossings> crossings;  // NOLINT(*-member-init)
  std::array<Source, kMaxCrossings> sources;      // NOLINT(*-member-init)
  std::size_t count = 0;
  const auto before = [&](std::size_t end) { return end > 0 ? points[end - 1] : start; };
  const auto any_is_blocked = [&] {
    const Source* decided = nullptr;
    for (std::uint32_t bits =
             filters_->doubtful_crossings({crossings.data(), std::exchange(count, 0)});
         bits != 0; bits &= bits - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(bits));
      const auto [leaf, end] = sources[i];
      if (decided != nullptr && decided->leaf == leaf && decided->end == end) continue;
      if (BlockerIn(*leaf, crossings[i].band, before(end), points[end]) != nullptr) return true;
      decided = &sources[i];
    }
    return false;
  };
  bool blocked = false;
  for (std::size_t end = 0; end < points.size() && !blocked; ++end) {
    const SweepLine line(before(end) + body_->center(), points[end] + body_->center());
    FindLeafNear(line, body_->outer_radius(), [&](const Leaf& leaf) {
      const Band band = BodyBandIn(leaf, line);
      for (std::size_t i = 0; i < leaf.box_blocks.size() && !blocked; ++i) {
        Prefetch<2>(&leaf.box_blocks[i]);
        crossings[count] = {&leaf.box_blocks[i], &leaf.edge_blocks[i * kBlocksPerFilter], band};
        sources[count++] = {&leaf, end};
        blocked = count == kMaxCrossings && any_is_blocked();
      }
      return blocked;
    });
  }
  return !blocked && !any_is_blocked();
}

// A body that touches a shape holds a copy of itself, scaled down about the point of contact until
// its inner radius is three of the node's half sides. That covers a whole square of the node's
// size, so the body does not fit if every such square nearby holds a vertex.
bool Collider::IsHemmedIn(const Node& node) const {
  const double to_contact = node.quad.margin() + node.quad.half;
  const double copy = 3 * node.quad.half * (1 + body_->outer_radius() / body_->inner_radius());
  const Box zone = Grown(node.quad.box(), to_contact + copy);
  return Contains(snapshot_->root().quad.box(), zone) &&
         IsFilled(snapshot_->root(), node.quad.depth, zone);
}

bool Collider::IsBuried(Point at) {
  const Point center = at + body_->center();
  if (!Contains(snapshot_->bounds(), center) || !Contains(snapshot_->root().quad.box(), at) ||
      LeafAt(center).buried ||
      (snapshot_->sheets() != nullptr && !snapshot_->sheets()->Shown(at))) {
    return true;
  }
  const std::span<const CollisionShape* const> covering = Covering(center);
  return std::any_of(covering.begin(), covering.end(),
                     [this](const CollisionShape* shape) { return shape->IsSolid(*rules_); });
}

// The even-odd rule, from the leaf's centre: what covers that is known, and each edge on the way to
// `p` enters or leaves one shape.
std::span<const CollisionShape* const> Collider::Covering(Point p) {
  const Leaf& leaf = LeafAt(p);
  covering_.assign(leaf.covering.begin(), leaf.covering.end());
  const Point center = leaf.quad.center;
  FindHits(leaf, BandIn(leaf, SweepLine(center, p), 0, 0, 0), 0,
           [&](std::size_t first, BandHits hits) {
             for (std::uint64_t bits = hits.maybe; bits != 0; bits &= bits - 1) {
               const Vertex& edge =
                   *leaf.edges[first + static_cast<std::size_t>(std::countr_zero(bits))];
               if (edge.shape->filled() && Crosses(center, p, edge.at, edge.next())) {
                 covering_.push_back(edge.shape);
               }
             }
             return false;
           });
  if (covering_.size() > 1) std::sort(covering_.begin(), covering_.end(), InOrder);
  std::size_t kept = 0;
  for (const CollisionShape* shape : covering_) {
    if (kept > 0 && covering_[kept - 1] == shape) {
      --kept;
    } else {
      covering_[kept++] = shape;
    }
  }
  return {covering_.data(), kept};
}

void Collider::EdgesIn(const Box& box, std::vector<const Vertex*>& edges) {
  edges.clear();
  const auto add = [&](const Leaf& leaf) {
    for (const Vertex* edge : leaf.edges) {
      // Tile costs keep these pointers, and are dropped only by edits that touch `box` itself.
      if (EdgeTouches(*edge, box)) edges.push_back(edge);
    }
  };
  const Point center = Center(box);
  const Leaf& middle = LeafAt(center);
  if (Contains(Grown(middle.quad.box(), middle.quad.margin()), box)) {
    add(middle);
    return;
  }
  ForEachLeafIn(cursor_.Enclosing(box), box, add);
  std::sort(edges.begin(), edges.end(), [](const Vertex* a, const Vertex* b) {
    return a->shape != b->shape ? InOrder(a->shape, b->shape) : a < b;
  });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
}

Task<std::vector<const Vertex*>> ListEdges(Pacer& pacer, const Collider& collider, Box box) {
  constexpr std::size_t kLeavesPerChunk = 8;
  std::vector<const Leaf*> leaves;
  std::size_t most = 0;
  const auto is_skipped = [&](const Node& node) { return collider.IsOutOfReach(node); };
  ForEachNodeIn(collider.snapshot().root(), box, is_skipped, [&](const Node& node) {
    if (!is_skipped(node)) most += leaves.emplace_back(&node.leaf())->edges.size();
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
