// A tile graph as one search sees it: in one snapshot, under one set of rules.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/links.h"
#include "core/prefetch.h"
#include "core/stepper.h"
#include "hierarchy/tile_graph.h"
#include "hierarchy/tile_survey.h"

namespace tusk::internal {

// Belongs to one thread at a time. The surveys that it hands out last as long as it does.
class GraphView {
 public:
  // A gate, as seen from one side.
  struct Place {
    const Survey* survey = nullptr;
    std::size_t gate = 0;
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
  Stepper StepperIn(const Survey& tile) { return {collider_, terrain_, tile.shut}; }
  // Null if there are none for these rules; they may be of another version.
  const std::shared_ptr<const Landmarks>& landmarks() const { return visit_.landmarks; }

  // That of SizeRange. With zero, no pinch is shut.
  double radius() const { return radius_; }
  void set_radius(double radius) { radius_ = radius; }
  // Equal for views that give the same answers.
  Digest digest() const;
  // How many tiles this view has had to survey.
  std::size_t surveyed() const { return surveyed_; }

  bool IsPiece(const Node& node, Cut cut) const {
    return tiling_.IsTile(node) || node.quad.depth >= cut.depth;
  }
  Slot& SlotAt(Point p, Cut cut = {}) {
    return graph_->SlotOf(
        NodeAt(tiling_.root(), p, [&](const Node& node) { return IsPiece(node, cut); }).quad);
  }
  const Node& NodeOf(const Slot& slot) const {
    return NodeAt(tiling_.root(), slot.quad.center,
                  [&](const Node& node) { return node.quad.depth >= slot.quad.depth; });
  }

  // Null if it has not been surveyed.
  const Survey* Find(const Slot& slot, Cut cut) {
    for (const Survey* survey = slot.surveys.load(std::memory_order_acquire); survey != nullptr;
         survey = survey->next.load(std::memory_order_acquire)) {
      Prefetch<(sizeof(Survey) + 63) / 64>(survey);
      if (survey->Serves(cut, rules(), radius_) &&
          (survey->since <= version_ || graph_->HeldAt(*survey, version_))) {
        if (!survey->used.load(std::memory_order_relaxed))
          survey->used.store(true, std::memory_order_relaxed);
        return survey;
      }
    }
    return outdated_.empty() ? nullptr : FindOutdated(slot, cut);
  }
  // Surveys it if need be. Null if time runs out first; the next call for this tile goes on from
  // there.
  const Survey* TileWithin(const Slot& slot, Budget& budget) {
    const Survey* survey = Find(slot, {});
    return survey != nullptr ? survey : SurveyWithin(slot, budget);
  }
  // The same, however long it takes.
  const Survey& Tile(const Slot& slot) {
    Budget unlimited;
    return *TileWithin(slot, unlimited);
  }
  // The survey that time ran out on, if any. It may be handed to a later view of the same graph and
  // rules.
  std::unique_ptr<TileSurveyor>& unfinished() { return unfinished_; }
  const Survey& Adopt(SurveyData data);

  // The tile or cell on the other side of a border.
  Slot& Beyond(const Survey::Border& border, Cut cut) {
    return border.neighbour != nullptr ? *border.neighbour
                                       : SlotAt(FarEnd(*border.link_end).at, cut);
  }
  // The same gate in the survey beyond. Nothing for a link whose far end is blocked.
  static std::optional<std::size_t> Twin(const Survey& from, std::size_t gate,
                                         const Survey& beyond) {
    const Survey::Border& border = from.borders[from.gates[gate].border];
    const Vertex* far_end = border.link_end != nullptr ? &FarEnd(*border.link_end) : nullptr;
    const Slot* neighbour = far_end != nullptr ? nullptr : from.slot;
    for (const Survey::Border& back : beyond.borders) {
      if (back.neighbour == neighbour && back.link_end == far_end)
        return back.first_gate + (gate - border.first_gate);
    }
    return std::nullopt;
  }
  // Whether a search may cross this way; a backward one takes one-way links from their far end.
  static bool MayCross(const Survey::Border& border, bool backward) {
    return border.link_end == nullptr ||
           LeadsAway(backward ? FarEnd(*border.link_end) : *border.link_end);
  }

 private:
  const Survey* SurveyWithin(const Slot& slot, Budget& budget);
  const Survey* FindOutdated(const Slot& slot, Cut cut) const;

  std::shared_ptr<TileGraph> graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  Version version_;
  Collider collider_;
  Terrain terrain_;
  Tiling tiling_;
  TileGraph::Visit visit_;
  double radius_ = 0;
  std::size_t surveyed_ = 0;
  std::unique_ptr<TileSurveyor> unfinished_;
  // Surveys of places that have been edited since this snapshot, which no one else can use.
  absl::flat_hash_map<const Slot*, std::vector<std::unique_ptr<Survey>>> outdated_;
};

}  // namespace tusk::internal
