#include "hierarchy/graph_view.h"

#include <utility>

namespace tusk::internal {

GraphView::GraphView(std::shared_ptr<TileGraph> graph, std::shared_ptr<const Snapshot> snapshot,
                     const Rules& rules, bool vector_sweeps)
    : graph_(std::move(graph)),
      snapshot_(std::move(snapshot)),
      version_(snapshot_->version()),
      collider_(*snapshot_, graph_->hull(), rules, vector_sweeps),
      terrain_(collider_),
      tiling_(*snapshot_, graph_->hull()),
      visit_(graph_->Enter(snapshot_, rules)) {}

GraphView::~GraphView() { graph_->Leave(visit_.epoch); }

Digest GraphView::digest() const {
  const Digest body = MixReal(MixReal(graph_->hull().digest(), graph_->widest()), radius_);
  return Mix(Mix(rules().digest(), version_), body);
}

const Survey* GraphView::SurveyWithin(const Slot& slot, Budget& budget) {
  budget.NoteSlowWork();
  std::unique_ptr<TileSurveyor> surveyor = std::move(unfinished_);
  if (!surveyor || !surveyor->Serves(slot, *snapshot_, radius_))
    surveyor = std::make_unique<TileSurveyor>(*graph_, snapshot_, collider_, NodeOf(slot), radius_);
  std::optional<SurveyData> survey = surveyor->Run(budget);
  if (!survey) {
    unfinished_ = std::move(surveyor);
    return nullptr;
  }
  ++surveyed_;
  graph_->counters().tiles.fetch_add(1, std::memory_order_relaxed);
  return &Adopt(*std::move(survey));
}

const Survey& GraphView::Adopt(SurveyData data) {
  auto survey = std::make_unique<Survey>(std::move(data), version_);
  if (const Survey* shared = graph_->Publish(survey, rules(), radius_)) return *shared;
  const Slot* slot = survey->slot;
  return *outdated_[slot].emplace_back(std::move(survey));
}

const Survey* GraphView::FindOutdated(const Slot& slot, Cut cut) const {
  const auto found = outdated_.find(&slot);
  if (found == outdated_.end()) return nullptr;
  for (const std::unique_ptr<Survey>& survey : found->second) {
    if (survey->Serves(cut, rules(), radius_)) return survey.get();
  }
  return nullptr;
}

}  // namespace tusk::internal
