// A tile graph as one search sees it: in one snapshot, under one set of rules.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/base/prefetch.h"
#include "core/collision/links.h"
#include "core/collision/terrain.h"
#include "hierarchy/graph/tile_builder.h"
#include "hierarchy/graph/tile_graph.h"

namespace tusk::internal {

// Belongs to one thread at a time. The costs that it hands out last as long as it does.
class GraphView {
 public:
  // A portal, as seen from one side.
  struct Place {
    const TileCosts* tile = nullptr;
    std::size_t portal = 0;
  };

  // The rules must outlive it.
  GraphView(std::shared_ptr<TileGraph> graph, std::shared_ptr<const Snapshot> snapshot,
            const Rules& rules, bool vector_sweeps);
  GraphView(const GraphView&) = delete;
  GraphView& operator=(const GraphView&) = delete;
  ~GraphView();

  const std::shared_ptr<TileGraph>& graph() const { return graph_; }
  const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
  const Rules& rules() const { return collider_.rules(); }
  const Tiling& tiling() const { return tiling_; }
  // For the graph's body, which may be smaller than the request's.
  Collider& collider() { return collider_; }
  Terrain& terrain() { return terrain_; }
  Stepper StepperIn(const TileCosts& tile) {
    return {collider_, terrain_, tile.bottlenecks.shut()};
  }

  SharedRadius radius() const { return radius_; }
  void set_own_radius(double radius) { radius_.own = radius; }
  // Equal for views that give the same answers.
  Hash hash() const;
  std::size_t tiles_built() const { return tiles_built_; }

  bool IsCluster(const Node& node, Level level) const {
    return tiling_.IsTile(node) || node.quad.depth >= level.depth;
  }
  Slot& SlotOf(const Node& node) { return graph_->SlotOf(node.quad); }
  Slot& SlotAt(Point p, Level level = {}) {
    return SlotOf(
        NodeAt(tiling_.root(), p, [&](const Node& node) { return IsCluster(node, level); }));
  }
  const Node& NodeOf(const Slot& slot) const {
    return NodeAt(tiling_.root(), slot.quad.center,
                  [&](const Node& node) { return node.quad.depth >= slot.quad.depth; });
  }

  // Null if its costs have not been built.
  const TileCosts* Find(const Slot& slot, Level level) {
    for (const TileCosts* tile = slot.first.load(std::memory_order_acquire); tile != nullptr;
         tile = tile->next.load(std::memory_order_acquire)) {
      Prefetch<(sizeof(TileCosts) + 63) / 64>(tile);
      if (tile->Serves(level, rules(), radius_) &&
          (tile->since <= version_ || graph_->HeldAt(*tile, version_))) {
        if (!tile->used.load(std::memory_order_relaxed))
          tile->used.store(true, std::memory_order_relaxed);
        return tile;
      }
    }
    return outdated_.empty() ? nullptr : FindOutdated(slot, level);
  }
  // Builds its costs if need be. Null if time runs out first; the next call for this tile goes on
  // from there.
  const TileCosts* TileWithin(const Slot& slot, Budget& budget) {
    const TileCosts* tile = Find(slot, {});
    return tile != nullptr ? tile : BuildWithin(slot, budget);
  }
  // The same, however long it takes.
  const TileCosts& Tile(const Slot& slot) {
    Budget unlimited;
    return *TileWithin(slot, unlimited);
  }
  // The tile that time ran out on, if any. It may be handed to a later view of the same graph and
  // rules.
  std::unique_ptr<TileBuilder>& unfinished() { return unfinished_; }
  const TileCosts& Adopt(TileCostsData data);

  // The tile or cluster on the other side of a border.
  Slot& Beyond(const TileCosts::Border& border, Level level) {
    return border.neighbour != nullptr ? *border.neighbour
                                       : SlotAt(FarEnd(*border.link_end).at, level);
  }
  // The same portal's index on the other side. Nothing for a link whose far end is blocked.
  static std::optional<std::size_t> Twin(const TileCosts& from, std::size_t portal,
                                         const TileCosts& beyond) {
    const TileCosts::Border& border = from.BorderOf(portal);
    const Vertex* far_end = border.link_end != nullptr ? &FarEnd(*border.link_end) : nullptr;
    const Slot* neighbour = far_end != nullptr ? nullptr : from.slot;
    std::span<const TileCosts::Border> borders = beyond.borders;
    if (far_end != nullptr && borders.size() > kFewBorders) {
      borders = {std::ranges::partition_point(borders,
                                              [far_end](const TileCosts::Border& back) {
                                                return back.link_end == nullptr ||
                                                       LinkEndOrder(back.link_end, far_end);
                                              }),
                 borders.end()};
      borders = borders.first(std::min<std::size_t>(borders.size(), 1));
    }
    for (const TileCosts::Border& back : borders) {
      if (back.neighbour == neighbour && back.link_end == far_end)
        return back.first_portal + (portal - border.first_portal);
    }
    return std::nullopt;
  }
  // Whether a search may cross this way; a backward one takes one-way links from their far end.
  static bool MayCross(const TileCosts::Border& border, bool backward) {
    return border.link_end == nullptr ||
           LeadsAway(backward ? FarEnd(*border.link_end) : *border.link_end);
  }

 private:
  static constexpr std::size_t kFewBorders = 32;  // A linear search of these beats a binary one.
  const TileCosts* BuildWithin(const Slot& slot, Budget& budget);
  const TileCosts* FindOutdated(const Slot& slot, Level level) const;

  std::shared_ptr<TileGraph> graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  Version version_;
  Collider collider_;
  Terrain terrain_;
  Tiling tiling_;
  TileGraph::Epoch epoch_;
  SharedRadius radius_;
  std::size_t tiles_built_ = 0;
  std::unique_ptr<TileBuilder> unfinished_;
  // Costs of tiles that have been edited since this snapshot, which no later search can use.
  absl::flat_hash_map<const Slot*, std::vector<std::unique_ptr<TileCosts>>> outdated_;
};

}  // namespace tusk::internal
