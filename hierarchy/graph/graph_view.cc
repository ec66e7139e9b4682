#include "hierarchy/graph/graph_view.h"

#include <utility>

namespace tusk::internal {

GraphView::GraphView(std::shared_ptr<TileGraph> graph, std::shared_ptr<const Snapshot> snapshot,
                     const Rules& rules, bool vector_sweeps)
    : graph_(std::move(graph)),
      snapshot_(std::move(snapshot)),
      version_(snapshot_->version()),
      collider_(*snapshot_, graph_->body(), rules, vector_sweeps),
      terrain_(collider_),
      tiling_(*snapshot_, graph_->body()),
      visit_(graph_->Enter(snapshot_, rules)) {}

GraphView::~GraphView() { graph_->Leave(visit_.epoch); }

Hash GraphView::hash() const {
  const Hash body = MixReal(MixReal(graph_->body().hash(), graph_->widest()), radius_);
  return Mix(Mix(rules().hash(), version_), body);
}

const TileCosts* GraphView::BuildWithin(const Slot& slot, Budget& budget) {
  budget.NoteSlowWork();
  std::unique_ptr<TileBuilder> builder = std::move(unfinished_);
  if (!builder || !builder->Serves(slot, *snapshot_, radius_))
    builder = std::make_unique<TileBuilder>(*graph_, snapshot_, collider_, NodeOf(slot), radius_);
  std::optional<TileCostsData> survey = builder->Run(budget);
  if (!survey) {
    unfinished_ = std::move(builder);
    return nullptr;
  }
  ++surveyed_;
  graph_->counters().tiles.fetch_add(1, std::memory_order_relaxed);
  return &Adopt(*std::move(survey));
}

const TileCosts& GraphView::Adopt(TileCostsData data) {
  auto survey = std::make_unique<TileCosts>(std::move(data), version_);
  if (const TileCosts* shared = graph_->Publish(survey, rules(), radius_)) return *shared;
  const Slot* slot = survey->slot;
  return *outdated_[slot].emplace_back(std::move(survey));
}

const TileCosts* GraphView::FindOutdated(const Slot& slot, Level level) const {
  const auto found = outdated_.find(&slot);
  if (found == outdated_.end()) return nullptr;
  for (const std::unique_ptr<TileCosts>& survey : found->second) {
    if (survey->Serves(level, rules(), radius_)) return survey.get();
  }
  return nullptr;
}

}  // namespace tusk::internal
