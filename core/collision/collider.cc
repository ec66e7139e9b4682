#include "core/collision/collider.h"

#include <functional>
#include <utility>

#include "core/base/prefetch.h"

namespace tusk::internal {
namespace {

bool InOrder(const CollisionShape* a, const CollisionShape* b) {
  return a->hash() != b->hash() ? a->hash() < b->hash() : std::less<>()(a, b);
}

}  // namespace

Collider::Collider(const Snapshot& snapshot, const BodyShape& body, const Rules& rules,
                   bool vector_sweeps)
    : snapshot_(&snapshot),
      body_(&body),
      rules_(&rules),
      filters_(vector_sweeps ? &VectorFilters() : &ScalarFilters()),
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

bool Collider::IsBuried(Point at) {
  const Point center = at + body_->center();
  if (!Contains(snapshot_->bounds(), center) || !Contains(snapshot_->root().quad.box(), at) ||
      LeafAt(center).buried) {
    return true;
  }
  const std::span<const CollisionShape* const> covering = Covering(center);
  return std::any_of(covering.begin(), covering.end(),
                     [this](const CollisionShape* shape) { return shape->IsSolid(*rules_); });
}

// A leaf knows what covers its centre, and each edge on the way from there turns one shape over.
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
      // Surveys keep these, and hear only of the edits that truly touch what they read.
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

}  // namespace tusk::internal
