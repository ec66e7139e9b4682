#include "hierarchy/planner/planner.h"

#include <algorithm>

#include "hierarchy/search/reachable_region.h"

namespace tusk::internal {

bool PathSearch::Run(Budget& budget) {
  if (!search_) {
    search_ = planner_.pool_.Borrow(std::ref(planner_.store_));
    search_->Begin(query_);
  }
  const bool over = search_->Run(budget);
  if (auto graph = search_->GraphToPrewarm()) planner_.QueuePrewarming(std::move(graph), query_);
  if (over) {
    outcome_ = search_->TakeOutcome();
    Release();
  }
  return over;
}

void PathSearch::Release() {
  if (search_) search_->End();
  search_.reset();
}

std::shared_ptr<BodyGraph> Planner::GraphOf(const Query& query) {
  const BodyShape body(query.request.body, query.snapshot->epsilon());
  return store_.GraphFor(body, query.snapshot, MayShareGraph(query));
}

Result<std::vector<std::vector<Point>>> Planner::Region(const Query& query, Point from, double cost,
                                                        double spacing) {
  const BodyShape body(query.request.body, query.snapshot->epsilon());
  GraphView view(store_.GraphFor(body, query.snapshot, /*may_share=*/false), query.snapshot,
                 *query.rules, query.options.vector_sweeps);
  store_.Trim();
  return FindRegion(view, from, cost, spacing);
}

std::shared_ptr<Prewarming> Planner::Prewarm(const Query& query, const Box& area) {
  return std::make_shared<Prewarming>(store_, GraphOf(query), query,
                                      query.options.hierarchy ? area : kEmptyBox);
}

void Planner::QueuePrewarming(std::shared_ptr<BodyGraph> graph, const Query& query) {
  constexpr std::size_t kMostQueued = 16;
  const std::lock_guard lock(mutex_);
  const auto is_same = [&](const auto& queued) { return queued->IsFor(*graph, *query.rules); };
  if (queued_.size() < kMostQueued && std::ranges::none_of(queued_, is_same))
    queued_.push_back(std::make_shared<Prewarming>(store_, std::move(graph), query, kEverywhere));
}

bool Planner::WorkAhead(Budget& budget) {
  for (std::unique_lock lock(mutex_); !queued_.empty();) {
    const std::shared_ptr<Prewarming> first = queued_.front();
    lock.unlock();
    if (!first->Run(budget)) return false;
    // Another worker may still be at its last tile, and will then see to the rest.
    if (first->progress() < 1) break;
    lock.lock();
    std::erase(queued_, first);
  }
  return true;
}

void Planner::Forget() {
  store_.Clear();
  const std::lock_guard lock(mutex_);
  queued_.clear();
}

std::vector<TileSketch> Planner::Sketch(const Query& query, const Box& area) {
  GraphView view(GraphOf(query), query.snapshot, *query.rules, query.options.vector_sweeps);
  std::vector<TileSketch> sketches;
  view.tiling().ForEachTileIn(area, [&](const Node& node) {
    if (const TileCosts* tile = view.Find(view.SlotOf(node), {})) {
      const std::span portals = std::span(tile->sites).first(tile->portal_count());
      sketches.push_back({tile->box(), {portals.begin(), portals.end()}});
    }
  });
  return sketches;
}

}  // namespace tusk::internal
