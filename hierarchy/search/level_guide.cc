#include "hierarchy/search/level_guide.h"

#include "core/waypoints/portals.h"
#include "hierarchy/search/cluster_builder.h"

namespace tusk::internal {
namespace {

// Enough for the clusters above several edits, even if their tiles have been evicted. No partial
// path can be given meanwhile, so larger repairs are left to idle workers.
constexpr std::size_t kMaxSurveysToMend = 256;

Level LevelOf(Level top, int index) {
  while (top.index > index) top = top.Below();
  return top;
}

std::size_t IndexOf(Level level) { return static_cast<std::size_t>(level.index - 1); }

}  // namespace

Task<bool> LevelGuide::Guide(Setting setting, const EndpointConnection& start,
                             GoalConnections& goals, Aim aim) {
  // Clusters are shared by all the sizes of a graph, so they leave every bottleneck open.
  const double radius = setting.view.radius();
  setting.view.set_radius(0);
  allowance_ = setting.surveys_all ? ~std::size_t{0} : kMaxSurveysToMend;
  const bool guided = co_await GuideFromTop(setting, start, goals, aim);
  setting.view.set_radius(radius);
  co_return guided;
}

Task<bool> LevelGuide::GuideFromTop(const Setting& setting, const EndpointConnection& start,
                                    GoalConnections& goals, Aim aim) {
  ends_.resize(IndexOf(setting.top) + 1);
  corridors_.resize(ends_.size());
  for (int index = 1; index <= setting.top.index; ++index) {
    const Level level = LevelOf(setting.top, index);
    Ends* below = index > 1 ? &ends_[IndexOf(level) - 1] : nullptr;
    const EndpointConnection& lower_start = below != nullptr ? below->start : start;
    GoalConnections& lower_goals = below != nullptr ? below->goals : goals;
    if (!co_await Lift(setting, lower_start, lower_goals, level)) co_return false;
  }
  for (Level level = setting.top; level.index > 0; level = level.Below()) {
    Ends& ends = ends_[IndexOf(level)];
    const Corridor* above = level == setting.top ? nullptr : &corridors_[IndexOf(level) + 1];
    search_.Begin(setting.view, {.level = level,
                                 .goals = &ends.goals,
                                 .heuristic = &aim.heuristic,
                                 .corridor = above,
                                 .weight = kWeight});
    search_.Seed(ends.start);
    const Progress progress = co_await RunSearch(setting, level);
    if (progress == Progress::kPaused) co_return false;
    Corridor& corridor = corridors_[IndexOf(level)];
    corridor.Reset(level);
    corridor.Add(*ends.start.survey().slot);
    if (progress == Progress::kReachedGoal) search_.AddClusters(corridor);
    for (std::size_t i = 0; i < ends.goals.size(); ++i) corridor.Add(*ends.goals[i].survey().slot);
  }
  co_return true;
}

Task<bool> LevelGuide::Lift(const Setting& setting, const EndpointConnection& start,
                            GoalConnections& goals, Level level) {
  Ends& ends = ends_[IndexOf(level)];
  const TileCosts* cluster = co_await ClusterAt(setting, start.survey().slot->Within(level), level);
  if (cluster == nullptr) co_return false;
  ends.start.Reset(*cluster);
  std::vector<const EndpointConnection*> seeds(1, &start);
  if (!co_await LiftConnection(setting, seeds, false, ends.start)) co_return false;

  ends.goals.Clear();
  for (std::size_t i = 0; i < goals.size(); ++i) {
    cluster = co_await ClusterAt(setting, goals[i].survey().slot->Within(level), level);
    if (cluster == nullptr) co_return false;
    if (ends.goals.For(*cluster) != nullptr) continue;
    seeds.clear();
    for (std::size_t k = i; k < goals.size(); ++k) {
      if (&goals[k].survey().slot->Within(level) == cluster->slot) seeds.push_back(&goals[k]);
    }
    if (!co_await LiftConnection(setting, seeds, true, ends.goals.Add(*cluster))) co_return false;
  }
  co_return true;
}

Task<bool> LevelGuide::LiftConnection(const Setting& setting,
                                      std::vector<const EndpointConnection*> seeds, bool backward,
                                      EndpointConnection& connection) {
  const TileCosts& cluster = connection.survey();
  one_cluster_.Reset(cluster.level);
  one_cluster_.Add(*cluster.slot);
  search_.Begin(setting.view,
                {.level = cluster.level.Below(), .corridor = &one_cluster_, .backward = backward});
  for (const EndpointConnection* seed : seeds) search_.Seed(*seed);
  if (co_await RunSearch(setting, cluster.level.Below()) == Progress::kPaused) co_return false;
  for (std::size_t portal = 0; portal < cluster.portal_count(); ++portal) {
    connection.Set(portal,
                   search_.CostAt(*cluster.inner[portal].slot, cluster.inner[portal].portal));
  }
  co_return true;
}

Task<const TileCosts*> LevelGuide::ClusterAt(const Setting& setting, const Slot& cluster,
                                             Level level) {
  if (const TileCosts* known = setting.view.Find(cluster, level)) co_return known;
  const TileGraph& graph = *setting.view.graph();
  if (!setting.surveys_all && !graph.prewarmed() && !graph.HasFormer(cluster, level))
    co_return nullptr;
  co_return co_await BuildCosts(setting.pacer, setting.view, cluster, level, allowance_);
}

Task<Progress> LevelGuide::RunSearch(const Setting& setting, Level level) {
  for (;;) {
    const Progress progress = search_.Run(setting.pacer.budget());
    if (progress != Progress::kPaused) co_return progress;
    if (search_.missing() == nullptr || level.index == 0) {
      co_await setting.pacer.Pause();
      continue;
    }
    const TileCosts* cluster = co_await ClusterAt(setting, *search_.missing(), level);
    if (cluster == nullptr) co_return Progress::kPaused;
    search_.Supply(*cluster);
  }
}

void LevelGuide::Widen(GraphView& view) {
  Corridor& corridor = corridors_[0];
  const std::vector<const Slot*> clusters = corridor.clusters();
  for (const Slot* cluster : clusters) {
    ForEachNeighbour(
        view.tiling().root(), view.NodeOf(*cluster),
        [&](const Node& node) { return view.IsCluster(node, corridor.level()); },
        [&](const Node& neighbour) { corridor.Add(view.graph()->SlotOf(neighbour.quad)); });
  }
}

}  // namespace tusk::internal
