#include "hierarchy/planner/planner.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "core/base/scratch_pool.h"
#include "hierarchy/planner/area_prewarming.h"
#include "hierarchy/planner/plane_search.h"

namespace tusk::internal {
namespace {

// The graphs that idle workers should fill, in the order in which they were wanted.
class Errands {
 public:
  void Add(GraphStore& store, std::shared_ptr<TileGraph> graph, const Query& query) {
    const std::lock_guard lock(mutex_);
    const auto is_same = [&](const auto& errand) { return errand->IsFor(*graph, *query.rules); };
    if (errands_.size() < kMaxErrands && std::none_of(errands_.begin(), errands_.end(), is_same)) {
      errands_.push_back(
          std::make_shared<AreaPrewarming>(store, std::move(graph), query, kEverywhere));
    }
  }

  bool Run(Budget& budget) {
    while (const std::shared_ptr<AreaPrewarming> errand = First()) {
      if (!errand->Run(budget)) return false;
      // Another worker may still be at its last survey, and will then see to the rest.
      if (errand->progress() < 1) return true;
      const std::lock_guard lock(mutex_);
      std::erase(errands_, errand);
    }
    return true;
  }

  void Clear() {
    const std::lock_guard lock(mutex_);
    errands_.clear();
  }

 private:
  static constexpr std::size_t kMaxErrands = 16;

  std::shared_ptr<AreaPrewarming> First() {
    const std::lock_guard lock(mutex_);
    return errands_.empty() ? nullptr : errands_.front();
  }

  std::mutex mutex_;
  std::vector<std::shared_ptr<AreaPrewarming>> errands_;
};

struct Shared {
  GraphStore store;
  ScratchPool<PlaneSearch> pool;
  Errands errands;
};

// Holds a query, and borrows a PlaneSearch only from its first run.
class PooledSearch : public PathSearch {
 public:
  PooledSearch(Shared& shared, Query query) : shared_(shared), query_(std::move(query)) {}
  PooledSearch(const PooledSearch&) = delete;
  PooledSearch& operator=(const PooledSearch&) = delete;
  ~PooledSearch() override { Release(); }

  bool Run(Budget& budget) override {
    if (!search_) {
      search_ = shared_.pool.Borrow(std::ref(shared_.store));
      search_->Begin(query_);
    }
    const bool over = search_->Run(budget);
    if (std::shared_ptr<TileGraph> graph = search_->GraphToSurveyAhead()) {
      shared_.errands.Add(shared_.store, std::move(graph), query_);
    }
    if (over) {
      outcome_ = search_->TakeOutcome();
      Release();
    }
    return over;
  }

  std::optional<PathUpdate> Partial() override {
    return search_ ? search_->Partial() : std::nullopt;
  }
  Outcome TakeOutcome() override { return std::move(outcome_); }
  std::vector<Point> Visited() const override {
    return search_ ? search_->Visited() : std::vector<Point>();
  }

 private:
  void Release() {
    if (!search_) return;
    search_->End();
    search_.reset();
  }

  Shared& shared_;
  Query query_;
  ScratchPool<PlaneSearch>::Loan search_;
  Outcome outcome_;
};

std::shared_ptr<TileGraph> GraphOf(GraphStore& store, const Query& query) {
  const BodyShape body(query.request.body, query.snapshot->epsilon());
  Collider collider(*query.snapshot, body, *query.rules, query.options.vector_sweeps);
  return store.GraphFor(body, query.snapshot, MayShareGraph(query, Terrain(collider)));
}

}  // namespace

class Planner::Impl : public Shared {};

Planner::Planner() : impl_(std::make_unique<Impl>()) {}
Planner::~Planner() = default;

std::unique_ptr<PathSearch> Planner::Begin(Query query) {
  return std::make_unique<PooledSearch>(*impl_, std::move(query));
}

std::shared_ptr<Prewarming> Planner::Prewarm(const Query& query, const Box& area) {
  return std::make_shared<AreaPrewarming>(impl_->store, GraphOf(impl_->store, query), query,
                                          query.options.hierarchy ? area : kEmptyBox);
}

bool Planner::SurveyAhead(Budget& budget) { return impl_->errands.Run(budget); }

void Planner::SetMemoryLimit(std::size_t bytes) { impl_->store.SetLimit(bytes); }

void Planner::Forget() {
  impl_->errands.Clear();
  impl_->store.Clear();
}

PlannerStats Planner::stats() const {
  const GraphCounters& counters = impl_->store.counters();
  return {counters.tiles.load(), counters.clusters.load(), counters.evictions.load(),
          counters.bytes.load()};
}

std::vector<TileSketch> Planner::Sketch(const Query& query, const Box& area) {
  GraphView view(GraphOf(impl_->store, query), query.snapshot, *query.rules,
                 query.options.vector_sweeps);
  std::vector<TileSketch> sketches;
  view.tiling().ForEachTileIn(area, [&](const Node& node) {
    const TileCosts* tile = view.Find(view.graph()->SlotOf(node.quad), {});
    if (tile == nullptr) return;
    TileSketch& sketch = sketches.emplace_back(TileSketch{node.quad.box(), {}});
    for (std::size_t portal = 0; portal < tile->portal_count(); ++portal)
      sketch.portals.push_back(tile->PortalAt(portal));
  });
  return sketches;
}

}  // namespace tusk::internal
