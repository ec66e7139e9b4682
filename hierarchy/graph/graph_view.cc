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
      epoch_(graph_->Enter(snapshot_)),
      radius_{graph_->widest()} {}

GraphView::~GraphView() { graph_->Leave(epoch_); }

Hash GraphView::hash() const {
  const Hash body = MixReal(MixReal(graph_->body().hash(), radius_.widest), radius_.own);
  return Mix(Mix(rules().hash(), version_), body);
}

const TileCosts* GraphView::BuildWithin(const Slot& slot, Budget& budget) {
  budget.NoteSlowWork();
  std::unique_ptr<TileBuilder> builder = std::move(unfinished_);
  if (!builder || !builder->Serves(slot, *snapshot_, radius_))
    builder = std::make_unique<TileBuilder>(*graph_, snapshot_, collider_, NodeOf(slot), radius_);
  std::optional<TileCostsData> tile = builder->Run(budget);
  if (!tile) {
    unfinished_ = std::move(builder);
    return nullptr;
  }
  ++tiles_built_;
  graph_->counters().tiles.fetch_add(1, std::memory_order_relaxed);
  return &Adopt(*std::move(tile));
}

const TileCosts& GraphView::Adopt(TileCostsData data) {
  auto tile = std::make_unique<TileCosts>(std::move(data), version_);
  if (const TileCosts* shared = graph_->Publish(tile, rules(), radius_)) return *shared;
  const Slot* slot = tile->slot;
  return *outdated_[slot].emplace_back(std::move(tile));
}

const TileCosts* GraphView::FindOutdated(const Slot& slot, Level level) const {
  const auto found = outdated_.find(&slot);
  if (found == outdated_.end()) return nullptr;
  for (const std::unique_ptr<TileCosts>& tile : found->second) {
    if (tile->Serves(level, rules(), radius_)) return tile.get();
  }
  return nullptr;
}

}  // namespace tusk::internal
