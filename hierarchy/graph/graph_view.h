// A tile graph as one search sees it: in one snapshot, under one set of rules.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/base/prefetch.h"
#include "core/collision/links.h"
#include "core/collision/stepper.h"
#include "hierarchy/graph/tile_builder.h"
#include "hierarchy/graph/tile_graph.h"

namespace tusk::internal {

// Belongs to one thread at a time. The surveys that it hands out last as long as it does.
class GraphView {
 public:
  // A portal, as seen from one side.
  struct Place {
    const TileCosts* survey = nullptr;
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
  Stepper StepperIn(const TileCosts& tile) { return {collider_, terrain_, tile.shut}; }
  // Null if there are none for these rules; they may be of another version.
  const std::shared_ptr<const Landmarks>& landmarks() const { return visit_.landmarks; }

  // That of SizeRange. With zero, no bottleneck is shut.
  double radius() const { return radius_; }
  void set_radius(double radius) { radius_ = radius; }
  // Equal for views that give the same answers.
  Hash hash() const;
  // How many tiles this view has had to survey.
  std::size_t surveyed() const { return surveyed_; }

  bool IsCluster(const Node& node, Level level) const {
    return tiling_.IsTile(node) || node.quad.depth >= level.depth;
  }
  Slot& SlotAt(Point p, Level level = {}) {
    return graph_->SlotOf(
        NodeAt(tiling_.root(), p, [&](const Node& node) { return IsCluster(node, level); }).quad);
  }
  const Node& NodeOf(const Slot& slot) const {
    return NodeAt(tiling_.root(), slot.quad.center,
                  [&](const Node& node) { return node.quad.depth >= slot.quad.depth; });
  }

  // Null if it has not been surveyed.
  const TileCosts* Find(const Slot& slot, Level level) {
    for (const TileCosts* survey = slot.surveys.load(std::memory_order_acquire); survey != nullptr;
         survey = survey->next.load(std::memory_order_acquire)) {
      Prefetch<(sizeof(TileCosts) + 63) / 64>(survey);
      if (survey->Serves(level, rules(), radius_) &&
          (survey->since <= version_ || graph_->HeldAt(*survey, version_))) {
        if (!survey->used.load(std::memory_order_relaxed))
          survey->used.store(true, std::memory_order_relaxed);
        return survey;
      }
    }
    return outdated_.empty() ? nullptr : FindOutdated(slot, level);
  }
  // Surveys it if need be. Null if time runs out first; the next call for this tile goes on from
  // there.
  const TileCosts* TileWithin(const Slot& slot, Budget& budget) {
    const TileCosts* survey = Find(slot, {});
    return survey != nullptr ? survey : BuildWithin(slot, budget);
  }
  // The same, however long it takes.
  const TileCosts& Tile(const Slot& slot) {
    Budget unlimited;
    return *TileWithin(slot, unlimited);
  }
  // The survey that time ran out on, if any. It may be handed to a later view of the same graph and
  // rules.
  std::unique_ptr<TileBuilder>& unfinished() { return unfinished_; }
  const TileCosts& Adopt(TileCostsData data);

  // The tile or cluster on the other side of a border.
  Slot& Beyond(const TileCosts::Border& border, Level level) {
    return border.neighbour != nullptr ? *border.neighbour
                                       : SlotAt(FarEnd(*border.link_end).at, level);
  }
  // The same portal in the survey beyond. Nothing for a link whose far end is blocked.
  static std::optional<std::size_t> Twin(const TileCosts& from, std::size_t portal,
                                         const TileCosts& beyond) {
    const TileCosts::Border& border = from.borders[from.portals[portal].border];
    const Vertex* far_end = border.link_end != nullptr ? &FarEnd(*border.link_end) : nullptr;
    const Slot* neighbour = far_end != nullptr ? nullptr : from.slot;
    for (const TileCosts::Border& back : beyond.borders) {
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
  const TileCosts* BuildWithin(const Slot& slot, Budget& budget);
  const TileCosts* FindOutdated(const Slot& slot, Level level) const;

  std::shared_ptr<TileGraph> graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  Version version_;
  Collider collider_;
  Terrain terrain_;
  Tiling tiling_;
  TileGraph::Visit visit_;
  double radius_ = 0;
  std::size_t surveyed_ = 0;
  std::unique_ptr<TileBuilder> unfinished_;
  // Surveys of places that have been edited since this snapshot, which no one else can use.
  absl::flat_hash_map<const Slot*, std::vector<std::unique_ptr<TileCosts>>> outdated_;
};

}  // namespace tusk::internal
