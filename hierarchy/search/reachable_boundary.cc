#include "hierarchy/search/reachable_boundary.h"

namespace tusk::internal {

ReachableBoundary::ReachableBoundary(GraphView& view, const Reachability& reachability,
                                     Collider& collider, const Focus& focus)
    : view_(view),
      reachability_(reachability),
      scan_(collider, view.tiling(), focus,
            {[this](const Node& node) { return RegionsNotRuledOut(node); },
             [this](const Node& tile) { return EdgesOf(tile); }}) {}

Task<std::optional<Point>> ReachableBoundary::Next(Pacer& pacer) {
  while (!scan_.done()) {
    while (!pacer.budget().TakeStep()) co_await pacer.Pause();
    // The scan cannot pause, so what it is about to read of a tile is built first.
    const Node* node = reachability_.starts_in_pocket() ? nullptr : scan_.NextTile();
    if (node != nullptr && reachability_.MayReachInto(node->quad.box())) {
      const TileCosts* tile = nullptr;
      while ((tile = view_.TileWithin(view_.SlotOf(*node), pacer.budget())) == nullptr)
        co_await pacer.Pause();
      if (tile->boundary.load(std::memory_order_acquire) == nullptr &&
          RegionsNotRuledOut(*node) != 0) {
        pacer.budget().NoteSlowWork();
        const Stepper stepper = view_.StepperIn(*tile);
        RegionBoundary boundary =
            co_await FindBoundary(pacer, stepper, *tile, view_.radius().is_shared());
        view_.graph()->Attach(*tile, std::move(boundary));
      }
    }
    if (const std::optional<Point> place = scan_.Step(pacer.budget())) co_return place;
  }
  co_return std::nullopt;
}

std::uint64_t ReachableBoundary::RegionsNotRuledOut(const Node& node) {
  if (!reachability_.MayReachInto(node.quad.box())) return 0;
  if (!view_.tiling().IsTile(node) || reachability_.starts_in_pocket()) return kAnyRegion;
  const TileCosts& tile = view_.Tile(view_.SlotOf(node));
  std::uint64_t regions = 0;
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    if (tile.portals[portal].region == portal && reachability_.MayReach(tile, portal))
      regions |= RegionBoundary::BitOf(portal);
  }
  return regions;
}

// A tile's list leaves out the edges of pockets, so a start that is in one must try them all.
const TileEdges* ReachableBoundary::EdgesOf(const Node& tile) {
  if (reachability_.starts_in_pocket()) return nullptr;
  const RegionBoundary* boundary =
      view_.Tile(view_.SlotOf(tile)).boundary.load(std::memory_order_acquire);
  return boundary != nullptr && boundary->edges ? &*boundary->edges : nullptr;
}

}  // namespace tusk::internal
