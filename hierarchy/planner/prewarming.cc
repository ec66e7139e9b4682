#include "hierarchy/planner/prewarming.h"

#include <utility>

#include "hierarchy/graph/levels.h"
#include "hierarchy/landmarks/landmark_upkeep.h"
#include "hierarchy/search/cluster_builder.h"

namespace tusk::internal {
namespace {

// Under a tight limit, a cluster's tiles may be evicted between time boxes as fast as they are
// made.
constexpr int kMaxTries = 64;

}  // namespace

Prewarming::Prewarming(GraphStore& store, std::shared_ptr<BodyGraph> graph, const Query& query,
                       const Box& area)
    : store_(store),
      graph_(std::move(graph)),
      rules_(query.rules),
      options_(query.options),
      area_(area) {
  // It may wait for long, so it keeps no snapshot of its own.
  graph_->Offer(query.snapshot);
}

// Tiles are not listed where there are clusters: each cluster builds its own just before it needs
// them, so that they cannot be evicted in between.
void Prewarming::ListClusters() {
  GraphView view(graph_, graph_->latest(), *rules_, options_.vector_sweeps);
  const Levels levels(view, options_);
  const Box& bounds = view.snapshot()->bounds();
  for (Level level = levels.top();; level = level.Below()) {
    ForEachNodeIn(
        view.tiling().root(), area_, [&](const Node& node) { return view.IsCluster(node, level); },
        [&](const Node& node) {
          // Higher clusters are left alone unless all that they rest on is wanted too.
          if (level.index <= 1 || Contains(area_, Intersection(node.quad.box(), bounds)))
            clusters_.push_back({node.quad.center, level});
        });
    if (level.index <= 1) break;
  }
  wants_landmarks_ = levels.small() && !options_.lockstep && Contains(area_, bounds);
  total_.store(clusters_.size() + 1);
}

std::optional<Prewarming::Cluster> Prewarming::Take() {
  const std::lock_guard lock(taking_);
  if (clusters_.empty()) return std::nullopt;
  Cluster cluster = std::move(clusters_.back());
  clusters_.pop_back();
  return cluster;
}

// Returns false if time ran out. What was built by then is kept, but not the view, since a view
// keeps evicted costs from being freed.
bool Prewarming::Build(Cluster& cluster, Budget& budget) {
  if (cluster.level.index > 0 && graph_->cramped()) return true;
  GraphView view(graph_, graph_->latest(), *rules_, options_.vector_sweeps);
  const TileBuilder* resumed = cluster.unfinished.get();
  view.unfinished() = std::move(cluster.unfinished);
  Pacer pacer;
  std::size_t allowance = ~std::size_t{0};
  Task<const TileCosts*> task =
      BuildCosts(pacer, view, view.SlotAt(cluster.center, cluster.level), cluster.level, allowance);
  Budget unlimited;
  for (Budget* box = &budget; !pacer.Run(task, *box); box = &unlimited) {
    const bool is_getting_on = view.tiles_built() > 0 || view.unfinished() || cluster.tries == 0;
    if (cluster.tries >= kMaxTries || !is_getting_on) continue;
    // One crowded tile may take any number of boxes.
    if (view.tiles_built() > 0 || resumed == nullptr || view.unfinished().get() != resumed)
      ++cluster.tries;
    cluster.unfinished = std::move(view.unfinished());
    return false;
  }
  task.await_resume();
  return true;
}

bool Prewarming::Run(Budget& budget) {
  std::call_once(listed_, [this] { ListClusters(); });
  while (std::optional<Cluster> cluster = Take()) {
    budget.NoteSlowWork();
    const bool built = budget.TakeStep() && Build(*cluster, budget);
    store_.Trim();
    if (!built) {
      const std::lock_guard lock(taking_);
      clusters_.push_back(*std::move(cluster));
      return false;
    }
    done_.fetch_add(1);
  }
  // Whoever finishes the last cluster also builds the landmarks.
  return done_.load() + 1 < total_.load() || Finish(budget);
}

bool Prewarming::Finish(Budget& budget) {
  const std::unique_lock lock(finishing_, std::try_to_lock);
  if (!lock.owns_lock() || finished_.load()) return true;
  if (wants_landmarks_) {
    const std::shared_ptr<LandmarkUpkeep> upkeep = graph_->LandmarksFor(*rules_);
    upkeep->demand().Insist();
    for (bool ready = false; !ready;) {
      budget.NoteSlowWork();
      if (!budget.TakeStep()) return false;
      GraphView view(graph_, graph_->latest(), *rules_, options_.vector_sweeps);
      ready = upkeep->Work(view, 4, budget) != nullptr;
    }
  }
  if (Contains(area_, graph_->latest()->bounds())) graph_->set_prewarmed();
  finished_.store(true);
  return true;
}

double Prewarming::progress() const {
  if (finished_.load()) return 1;
  const std::size_t total = total_.load();
  return total == 0 ? 0 : static_cast<double>(done_.load()) / static_cast<double>(total);
}

}  // namespace tusk::internal
