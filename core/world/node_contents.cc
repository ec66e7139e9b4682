#include "core/world/node_contents.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "core/base/list_bytes.h"
#include "core/base/prefetch.h"
#include "core/world/quadtree.h"

namespace tusk::internal {
namespace {

// A vertex stops calling for splits in a node this much smaller than its edges. Without that, a
// cluster of equal obstacles would be split to the greatest depth.
constexpr double kFinestShare = 1.0 / 256;
// Of the root's side.
constexpr double kLongShare = 1.0 / 8;

// A tile over a cost grid gets a lattice of waypoints, which must not be too coarse for the cells.
constexpr double kMostCellsAcross = 32;
// A round area is one vertex, but it gets as many waypoints as this many corners.
constexpr std::int32_t kRoundAreaLoad = 6;

double ShortestSide2(const Vertex& vertex) {
  if (vertex.shape->role() == Role::kLink)
    return Distance2(vertex.shape->box().min, vertex.shape->box().max);
  if (vertex.to_previous == 0 && vertex.to_next == 0) return Square(vertex.shape->radius());
  const double before =
      vertex.to_previous != 0 ? Distance2(vertex.at, vertex.previous()) : kInfinity;
  return std::min(before, vertex.to_next != 0 ? Distance2(vertex.at, vertex.next()) : kInfinity);
}

bool CrossesOddly(std::span<const Vertex* const> edges, Point from, Point to) {
  bool odd = false;
  for (const Vertex* edge : edges) odd = odd != Crosses(from, to, edge->at, edge->next());
  return odd;
}

// A Morton code, so that the small shapes that share a block are near one another.
std::uint32_t PlaceInOrder(Point p, const Box& box) {
  const Point share = (NearestInBox(p, box) - box.min) * (15.99 / LongerSide(box));
  const auto spread = [](double value) {
    const auto bits = static_cast<std::uint32_t>(value);
    return (bits & 1U) | (bits & 2U) << 1U | (bits & 4U) << 2U | (bits & 8U) << 3U;
  };
  return spread(share.x) | spread(share.y) << 1U;
}

}  // namespace

NodeContents::NodeContents(const Quad& quad, const Box& root_box)
    : quad_(quad),
      root_box_(root_box),
      reach_(Intersection(Grown(quad.box(), quad.margin()), root_box)) {}

void NodeContents::KeepIfNear(const Vertex* edge) {
  if (EdgeTouches(*edge, reach_)) edges_.push_back(edge);
}

void NodeContents::EndPart(const ShapePtr& shape, bool covers_center) {
  const std::uint32_t first =
      parts_.empty() ? 0 : parts_.back().first_edge + parts_.back().edge_count;
  const auto count = static_cast<std::uint32_t>(edges_.size()) - first;
  if (count > 0 || covers_center) parts_.push_back({&shape, first, count, covers_center});
}

NodeContents NodeContents::InRoot(const Quad& root, std::span<const ShapePtr> shapes) {
  NodeContents contents(root, root.box());
  for (const ShapePtr& shape : shapes) {
    const Point outside{std::min(shape->box().min.x, root.center.x) - root.half, root.center.y};
    bool covers = shape->role() == Role::kFloor;
    for (const Vertex& edge : shape->vertices()) {
      contents.KeepIfNear(&edge);
      if (shape->filled() && Crosses(outside, root.center, edge.at, edge.next())) covers = !covers;
    }
    contents.EndPart(shape, covers);
  }
  return contents;
}

NodeContents NodeContents::Of(const Leaf& leaf, const Quad& root) {
  NodeContents contents(leaf.quad, root.box());
  // An edit seldom finds them in the cache, and all are about to be read.
  for (const Vertex* edge : leaf.edges) Prefetch(edge);
  for (const Leaf::Piece& piece : leaf.pieces) Prefetch<2>(piece.shape.get());
  contents.edges_.reserve(leaf.edges.size() + kLanes);
  contents.edges_.insert(contents.edges_.end(), leaf.edges.begin(), leaf.edges.end());
  contents.parts_.reserve(leaf.pieces.size() + 1);
  std::uint32_t first = 0;
  for (const Leaf::Piece& piece : leaf.pieces) {
    contents.parts_.push_back({&piece.shape, first, piece.edge_count, piece.covers_center});
    first += piece.edge_count;
  }
  return contents;
}

// A branch lists edges from farther outside than its children do, so its neighbours are read too.
NodeContents NodeContents::Gathered(const Node& branch, const Node& root) {
  NodeContents contents(branch.quad, root.quad.box());
  struct Entry {
    const ShapePtr* shape;
    const Vertex* edge;  // Null to say that the shape covers the centre.
  };
  std::vector<Entry> entries;
  const Leaf& middle = LeafAt(root, branch.quad.center);
  ForEachLeafIn(root, contents.reach_, [&](const Leaf& leaf) {
    const NodeContents held = Of(leaf, root.quad);
    for (const Part& part : held.parts_) {
      for (const Vertex* edge : held.EdgesOf(part)) entries.push_back({part.shape, edge});
      if (&leaf == &middle && (*part.shape)->filled() &&
          part.covers_center !=
              CrossesOddly(held.EdgesOf(part), leaf.quad.center, branch.quad.center)) {
        entries.push_back({part.shape, nullptr});
      }
    }
  });
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return *a.shape != *b.shape ? *a.shape < *b.shape : std::less<>()(a.edge, b.edge);
  });
  for (std::size_t i = 0; i < entries.size();) {
    const ShapePtr& shape = *entries[i].shape;
    const bool covers = entries[i].edge == nullptr;
    for (const Vertex* last = nullptr; i < entries.size() && *entries[i].shape == shape; ++i) {
      if (entries[i].edge != last) contents.KeepIfNear(entries[i].edge);
      last = entries[i].edge;
    }
    contents.EndPart(shape, covers);
  }
  return contents;
}

NodeContents NodeContents::InQuarter(unsigned index) const {
  NodeContents quarter(quad_.Quarter(index), root_box_);
  for (const Part& part : parts_) {
    // The shapes of a crowded node lie all over memory.
    if (constexpr std::ptrdiff_t kAhead = 8; &parts_.back() - &part >= 2 * kAhead) {
      Prefetch((&part + 2 * kAhead)->shape);
      const Part& soon = (&part)[kAhead];
      Prefetch<2>(soon.shape->get());
      if (soon.edge_count > 0) Prefetch<3>(edges_[soon.first_edge]);
    }
    const CollisionShape& shape = **part.shape;
    if (shape.role() != Role::kFloor && !Overlap(shape.box(), quarter.reach_)) continue;
    for (const Vertex* edge : EdgesOf(part)) quarter.KeepIfNear(edge);
    const bool flips =
        shape.filled() && CrossesOddly(EdgesOf(part), quad_.center, quarter.quad_.center);
    quarter.EndPart(*part.shape, part.covers_center != flips);
  }
  return quarter;
}

void NodeContents::Remove(const NodeContents& other) {
  if (other.empty()) return;
  absl::InlinedVector<const CollisionShape*, 4> gone;
  gone.reserve(other.parts_.size());
  for (const Part& part : other.parts_) gone.push_back(part.shape->get());
  std::sort(gone.begin(), gone.end(), std::less<>());
  const auto is_gone = [&gone](const Part& part) {
    return std::binary_search(gone.begin(), gone.end(), part.shape->get(), std::less<>());
  };
  parts_.erase(std::remove_if(parts_.begin(), parts_.end(), is_gone), parts_.end());
}

void NodeContents::Add(const NodeContents& other) {
  for (Part part : other.parts_) {
    part.first_edge += static_cast<std::uint32_t>(edges_.size());
    parts_.push_back(part);
  }
  edges_.insert(edges_.end(), other.edges_.begin(), other.edges_.end());
}

Load NodeContents::load() const {
  const double longest2 = Square(2 * quad_.half / kFinestShare);
  const double long_edge = kLongShare * LongerSide(root_box_);
  Load load;
  for (const Part& part : parts_) {
    load.entries += 1 + part.edge_count;
    const CollisionShape& shape = **part.shape;
    if (shape.role() == Role::kCostGrid && 2 * quad_.half > kMostCellsAcross * shape.cell_size())
      ++load.fine_grids;
    const bool is_small_round_area =
        shape.role() == Role::kArea && shape.radius() > 0 && shape.radius() < quad_.half;
    for (const Vertex* vertex : EdgesOf(part)) {
      if (Contains(reach_, vertex->at) && ShortestSide2(*vertex) <= longest2)
        load.vertices += is_small_round_area ? kRoundAreaLoad : 1;
    }
    if (LongerSide((*part.shape)->box()) < long_edge) continue;
    for (const Vertex* edge : EdgesOf(part)) {
      if (LongerSide(BoxOf(edge->at, edge->next())) >= long_edge) ++load.long_edges;
    }
  }
  return load;
}

std::vector<Change> NodeContents::Changes(bool removed) const {
  std::vector<Change> changes;
  for (const Part& part : parts_) {
    const CollisionShape& shape = **part.shape;
    if (Overlap(shape.box(), quad_.box())) {
      changes.push_back(
          {Intersection(shape.box(), quad_.box()), removed || shape.role() != Role::kObstacle});
    }
  }
  return changes;
}

std::shared_ptr<Leaf> NodeContents::ToLeaf() const {
  std::vector<std::tuple<bool, std::uint32_t, Hash, std::size_t>> order;
  order.reserve(parts_.size());
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const CollisionShape& shape = **parts_[i].shape;
    order.emplace_back(!shape.always_solid(), PlaceInOrder(Center(shape.box()), quad_.box()),
                       shape.hash(), i);
  }
  std::sort(order.begin(), order.end());
  auto leaf = std::make_shared<Leaf>();
  leaf->quad = quad_;
  leaf->depth_sum = static_cast<std::uint64_t>(quad_.depth);
  leaf->pieces.reserve(parts_.size());
  std::size_t edge_count = 0;
  for (const Part& part : parts_) edge_count += part.edge_count;
  leaf->edges.reserve(edge_count);
  for (const auto& place : order) {
    const Part& part = parts_[std::get<3>(place)];
    const CollisionShape& shape = **part.shape;
    leaf->pieces.push_back({*part.shape, part.edge_count, part.covers_center});
    leaf->edges.insert(leaf->edges.end(), EdgesOf(part).begin(), EdgesOf(part).end());
    if (part.covers_center) leaf->covering.push_back(&shape);
    leaf->is_gravel = leaf->is_gravel && shape.always_solid() && shape.role() != Role::kFloor &&
                      LongerSide(shape.box()) <= quad_.half;
    if (shape.always_solid()) {
      ++leaf->always_solid_pieces;
      leaf->has_solid_vertex = leaf->has_solid_vertex ||
                               (part.edge_count > 0 && Contains(quad_.box(), EdgesOf(part)[0]->at));
      leaf->always_solid_edges += part.edge_count;
      leaf->buried = leaf->buried || part.edge_count == 0;
    }
  }
  PackBlocks(*leaf);
  SummariseTags(*leaf);
  leaf->bytes = sizeof(Leaf) + ListBytes(leaf->box_blocks, leaf->edge_blocks, leaf->edges,
                                         leaf->corner_blocks, leaf->corners, leaf->covering,
                                         leaf->pieces, leaf->tags);
  return leaf;
}

}  // namespace tusk::internal
