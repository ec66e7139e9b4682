#include "core/world/leaf_blocks.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <limits>

namespace tusk::internal {
namespace {

template <class Block>
std::vector<Block> BlankBlocks(std::size_t count) {
  Block blank{};
  blank.x.fill(std::numeric_limits<float>::quiet_NaN());
  blank.y = blank.x;
  return std::vector<Block>((count + blank.x.size() - 1) / blank.x.size(), blank);
}

void PackEdges(Leaf& leaf) {
  leaf.edge_blocks = BlankBlocks<EdgeBlock>(leaf.edges.size());
  double scale = 2 * leaf.quad.half;
  for (std::size_t i = 0; i < leaf.edges.size(); ++i) {
    const Vertex& edge = *leaf.edges[i];
    const double radius = edge.shape->radius();
    const Point half = (edge.next() - edge.at) * 0.5;
    const Point middle = edge.at - leaf.quad.center + half;
    EdgeBlock& block = leaf.edge_blocks[i / kLanes];
    block.x[i % kLanes] = static_cast<float>(middle.x);
    block.y[i % kLanes] = static_cast<float>(middle.y);
    block.half_x[i % kLanes] = static_cast<float>(half.x);
    block.half_y[i % kLanes] = static_cast<float>(half.y);
    block.radius[i % kLanes] = static_cast<float>(radius);
    scale = std::max(scale, std::abs(middle.x) + std::abs(middle.y) + std::abs(half.x) +
                                std::abs(half.y) + radius);
  }
  leaf.scale = static_cast<float>(scale);
}

void PackBoxes(Leaf& leaf) {
  leaf.box_blocks = BlankBlocks<BoxBlock>(leaf.edge_blocks.size());
  for (std::size_t i = 0; i < leaf.edge_blocks.size(); ++i) {
    const EdgeBlock& block = leaf.edge_blocks[i];
    Box box = kEmptyBox;
    for (std::size_t lane = 0; lane < std::min(kLanes, leaf.edges.size() - i * kLanes); ++lane) {
      const Point middle{block.x[lane], block.y[lane]};
      const Point half{block.half_x[lane], block.half_y[lane]};
      box = Union(box, Grown(BoxOf(middle - half, middle + half), block.radius[lane]));
    }
    BoxBlock& boxes = leaf.box_blocks[i / kLanes];
    boxes.x[i % kLanes] = static_cast<float>(Center(box).x);
    boxes.y[i % kLanes] = static_cast<float>(Center(box).y);
    boxes.half_x[i % kLanes] = static_cast<float>((box.max.x - box.min.x) / 2);
    boxes.half_y[i % kLanes] = static_cast<float>((box.max.y - box.min.y) / 2);
  }
}

void PackCorners(Leaf& leaf) {
  const double half = leaf.quad.half * 1.001;
  // Which touch is hard to predict, so they are listed without branching.
  absl::InlinedVector<const Vertex*, 192> touching(leaf.edges.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < leaf.edges.size(); ++i) {
    const Point off = leaf.edges[i]->at - leaf.quad.center;
    touching[count] = leaf.edges[i];
    count += static_cast<std::size_t>(std::max(std::abs(off.x), std::abs(off.y)) <=
                                      half + leaf.edges[i]->shape->radius());
    if (i < leaf.always_solid_edges) leaf.always_solid_corners = static_cast<std::uint32_t>(count);
  }
  leaf.corners.assign(touching.data(), touching.data() + count);
  leaf.corner_blocks = BlankBlocks<CornerBlock>(leaf.corners.size());
  for (std::size_t i = 0; i < leaf.corners.size(); ++i) {
    const Point at = leaf.corners[i]->at - leaf.quad.center;
    CornerBlock& block = leaf.corner_blocks[i / kWideLanes];
    block.x[i % kWideLanes] = static_cast<float>(at.x);
    block.y[i % kWideLanes] = static_cast<float>(at.y);
    leaf.corner_radius =
        std::max(leaf.corner_radius, static_cast<float>(leaf.corners[i]->shape->radius()));
  }
}

}  // namespace

void PackBlocks(Leaf& leaf) {
  PackEdges(leaf);
  PackBoxes(leaf);
  PackCorners(leaf);
}

}  // namespace tusk::internal
