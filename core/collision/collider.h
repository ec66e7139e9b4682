// Sweeps one body, under one set of rules, through one snapshot.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/base/rules.h"
#include "core/base/task.h"
#include "core/geometry/body_shape.h"
#include "core/world/filters.h"
#include "core/world/quadtree.h"
#include "core/world/snapshot.h"
#include "core/world/tree_cursor.h"

namespace tusk::internal {

// The snapshot is shared and read-only; a collider belongs to one thread. Whatever it is given
// must outlive it.
class Collider {
 public:
  Collider(const Snapshot& snapshot, const BodyShape& body, const Rules& rules, bool vector_sweeps);

  const Snapshot& snapshot() const { return *snapshot_; }
  const BodyShape& body() const { return *body_; }
  const Rules& rules() const { return *rules_; }
  bool vector_sweeps() const { return filters_ == &VectorFilters(); }
  const Filters& filters() const { return *filters_; }
  TreeCursor& cursor() { return cursor_; }
  const Leaf& LeafAt(Point p) { return cursor_.Enclosing({p, p}).leaf(); }
  bool IsSolid(const Vertex& vertex) const { return vertex.shape->IsSolid(*rules_); }

  // Whether a node lies so deep in gravel that the body, wherever it fits, touches none of its
  // shapes.
  bool IsOutOfReach(const Node& node) const {
    return node.is_gravel && 3 * node.quad.half < body_->inner_radius() && IsHemmedIn(node);
  }

  // A solid edge that the body meets from p to q, ends included, or null. It sees edges only, so
  // it means nothing for a body wholly inside an obstacle.
  const Vertex* Blocker(Point p, Point q);
  bool IsClear(Point p, Point q) { return Blocker(p, q) == nullptr; }
  // From `start` through each of `points`. Quicker than one sweep after another, if it is clear.
  bool IsClear(Point start, std::span<const Point> points);
  bool Fits(Point at) { return IsClear(at, at) && !IsBuried(at); }
  // Whether the body's centre is inside a solid, or off the floor.
  bool IsBuried(Point at);
  // The shapes, solid or not, whose rings enclose a point. Valid until the next call.
  std::span<const CollisionShape* const> Covering(Point p);

  // Calls visit(edge) for every edge, solid or not, within `reach` of p to q. It may also visit
  // some that are farther, and some twice.
  template <class Visit>
  void ForEachEdgeNear(Point p, Point q, double reach, const Visit& visit) {
    const SweepLine line(p, q);
    FindLeafNear(line, reach, [&](const Leaf& leaf) {
      return FindHits(
          leaf, BandIn(leaf, line, reach, reach, 0), 0, [&](std::size_t first, BandHits hits) {
            for (std::uint64_t bits = hits.maybe; bits != 0; bits &= bits - 1) {
              visit(*leaf.edges[first + static_cast<std::size_t>(std::countr_zero(bits))]);
            }
            return false;
          });
    });
  }

  // Every edge, solid or not, within `box`, once each and in an order that does not depend on that
  // of edits.
  void EdgesIn(const Box& box, std::vector<const Vertex*>& edges);

 private:
  struct SweepLine {
    SweepLine(Point p, Point q)
        : box(BoxOf(p, q)), middle((p + q) * 0.5), half_length(Distance(p, q) / 2) {
      along = half_length > 0 ? (q - p) * (0.5 / half_length) : Point{1, 0};
    }

    Box box;
    Point middle;
    double half_length;
    Point along;
  };

  // Visits leaves that together list all edges within `reach` of the line. A leaf also lists the
  // edges just outside it, so those under the line are enough unless one is small beside `reach`.
  template <class Visit>
  void FindLeafNear(const SweepLine& line, double reach, const Visit& visit) {
    bool too_small = false;
    cursor_.FindLeaf({line.box, line.middle, line.along, snapshot_->epsilon()},
                     [&](const Leaf& leaf) {
                       too_small = leaf.quad.margin() < reach;
                       return too_small || visit(leaf);
                     });
    if (too_small)
      cursor_.FindLeaf({Grown(line.box, reach), line.middle, line.along, reach}, visit);
  }

  // Runs the filter over a leaf. It may stop after a sure hit among the first `decisive_edges`.
  template <class Visit>
  bool FindHits(const Leaf& leaf, const Band& band, std::size_t decisive_edges,
                const Visit& visit) const {
    for (std::size_t i = 0; i < leaf.box_blocks.size(); ++i) {
      const std::size_t decisive = decisive_edges - std::min(decisive_edges, i * kLanesPerFilter);
      const BandHits hits = filters_->edges_in_band(
          leaf.box_blocks[i], &leaf.edge_blocks[i * kBlocksPerFilter], band,
          decisive >= kLanesPerFilter ? ~std::uint64_t{0} : (std::uint64_t{1} << decisive) - 1);
      if (hits.maybe != 0 && visit(i * kLanesPerFilter, hits)) return true;
    }
    return false;
  }

  static Band BandIn(const Leaf& leaf, const SweepLine& line, double beyond_ends,
                     double outer_half_width, double inner_half_width) {
    const Point middle = line.middle - leaf.quad.center;
    const double error = kFloatError * (leaf.scale + std::abs(middle.x) + std::abs(middle.y) +
                                        line.half_length + beyond_ends + outer_half_width) +
                         0x1p-50 * (std::abs(line.middle.x) + std::abs(line.middle.y));
    const auto narrow = [](double value) { return static_cast<float>(value); };
    return {narrow(middle.x),
            narrow(middle.y),
            narrow(line.along.x),
            narrow(line.along.y),
            narrow(line.half_length + beyond_ends + error),
            narrow(outer_half_width + error),
            narrow(line.half_length - error),
            narrow(inner_half_width - error)};
  }

  bool IsHemmedIn(const Node& node) const;
  Band BodyBandIn(const Leaf& leaf, const SweepLine& line) const;
  const Vertex* BlockerIn(const Leaf& leaf, const Band& band, Point p, Point q) const;

  const Snapshot* snapshot_;
  const BodyShape* body_;
  const Rules* rules_;
  const Filters* filters_;
  TreeCursor cursor_;
  absl::InlinedVector<const CollisionShape*, 16> covering_;
};

// As Collider::EdgesIn, for a box that may hold any number. It leaves out gravel that is out of
// reach, pauses when time is up, and costs no steps.
Task<std::vector<const Vertex*>> ListEdges(Pacer& pacer, const Collider& collider, Box box);

}  // namespace tusk::internal
