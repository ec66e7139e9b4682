#include "hierarchy/stars/coarse_router.h"

#include <algorithm>

namespace tusk::internal {

void AppendMilestones(std::span<const StarNo> path, std::vector<Milestone>& route) {
  constexpr std::size_t kHopsPerMilestone = 12;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (i % kHopsPerMilestone == 0 || i + 1 == path.size()) route.push_back({path[i]});
  }
}

Task<std::span<const StarNo>> CoarseRouter::Find(std::vector<Milestone>& route) {
  if (query_.use_sectors && catalog_.tree.size() > query_.small_catalog) {
    const bool linked = co_await BySectors(route);
    if (linked) co_return {};
  }
  co_return co_await ByFloods(route);
}

// A nearby hub that can be reached; kNoStar on an island with none.
Task<StarNo> CoarseRouter::HubNear(StarNo star) {
  const Sectors& sectors = catalog_.sectors;
  outward_.Begin(star, query_.range, sectors.hubs[Sectors::RunOf(star)].position,
                 [&sectors](StarNo other) { return sectors.IsHub(other); });
  co_await outward_.RunUpTo(pacer_);
  co_return outward_.goal();
}

// If it fails, `route` leads to the hub closest to the goal, unless the start can reach no hub.
Task<bool> CoarseRouter::BySectors(std::vector<Milestone>& route) {
  // Enough to get from the goal into dense space, or to find that its hub is cut off.
  constexpr std::uint64_t kBackwardSteps = 1024;
  // Offsets the zigzag from hub to hub, which the route itself will not have.
  constexpr double kCarefulWeight = 1.2;
  // A goal among sparse stars is costly to reach, so A* would first expand every cheap sector.
  // After this many it gives way to a greedier search, which need only meet the backward one.
  constexpr std::uint64_t kCarefulSteps = 6000;
  constexpr double kGreedyWeight = 2;
  constexpr std::uint64_t kSectorsPerTurn = 2048;

  const StarNo first = co_await HubNear(query_.from);
  if (first == kNoStar) co_return false;
  const StarNo last = co_await HubNear(query_.to);
  const Position goal = catalog_.tree.At(query_.to);
  Progress progress = Progress::kExhausted;
  if (last != kNoStar) {
    backward_.Begin({last, first, catalog_.tree.At(first), query_.range, kGreedyWeight});
    progress = co_await backward_.RunUpTo(pacer_, kBackwardSteps);
  }
  if (progress == Progress::kExhausted) {
    // The sectors do not lead there, so head for the goal until a turn brings it no closer.
    forward_.Begin({first, query_.to, goal, query_.range, kGreedyWeight});
    for (bool closer = true; closer;) {
      const NodeId closest = forward_.best();
      progress = co_await forward_.RunUpTo(pacer_, forward_.expanded() + kSectorsPerTurn);
      closer = progress == Progress::kPaused && forward_.best() != closest;
    }
    forward_.AppendTo(route);
    co_return false;
  }
  forward_.Begin({first, last, goal, query_.range, kCarefulWeight});
  progress = co_await forward_.RunUpTo(pacer_, kCarefulSteps);
  if (progress == Progress::kPaused) {
    forward_.Begin({first, last, goal, query_.range, kGreedyWeight, &backward_});
    progress = co_await forward_.RunUpTo(pacer_);
  }
  forward_.AppendTo(route);
  if (progress == Progress::kReachedGoal) route.push_back({query_.to, route.back().stretch});
  co_return progress == Progress::kReachedGoal;
}

// The floods take turns until they meet or one runs out, so a proof costs twice the smaller island.
// The outward one starts where `route` ends, which is on the start's island and nearer the goal.
Task<std::span<const StarNo>> CoarseRouter::ByFloods(std::vector<Milestone>& route) {
  constexpr std::uint64_t kStarsPerTurn = 64;
  // How long to look for stars closer to an unreachable goal, from the closest hub.
  constexpr std::uint64_t kApproachSteps = 1024;

  const StarNo from = route.back().star;
  // `outward_` is stale until it begins, so it is not asked about the star where `inward_` begins.
  inward_.Begin(query_.to, query_.range, catalog_.tree.At(from),
                [this](StarNo star) { return inward_.expanded() > 0 && outward_.Has(star); });
  outward_.Begin(from, query_.range, catalog_.tree.At(query_.to),
                 [this](StarNo star) { return inward_.Has(star); });
  StarFlood* turn = &outward_;
  Progress progress = co_await turn->RunUpTo(pacer_, kStarsPerTurn);
  while (progress == Progress::kPaused) {
    turn = turn == &outward_ ? &inward_ : &outward_;
    progress = co_await turn->RunUpTo(pacer_, turn->expanded() + kStarsPerTurn);
  }
  if (progress == Progress::kReachedGoal) {
    std::vector<StarNo> back = inward_.PathTo(inward_.NodeOf(turn->goal()));
    std::ranges::reverse(back);
    AppendMilestones(outward_.PathTo(outward_.NodeOf(turn->goal())), route);
    AppendMilestones(back, route);
    co_return {};
  }
  // Twice the size covers a small catalog whole, stars that are expanded again included.
  co_await outward_.RunUpTo(pacer_, route.size() > 1 ? kApproachSteps : 2 * query_.small_catalog);
  AppendMilestones(outward_.PathTo(outward_.best()), route);
  co_return turn->stars();
}

}  // namespace tusk::internal
