#include "hierarchy/stars/star_planner.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr std::uint64_t kFirstTrySteps = 48;
constexpr std::size_t kNarrowCap = 12;
constexpr std::size_t kCarefulCap = 48;
constexpr std::uint64_t kCarefulEffort = 400'000;  // In expansions.
// Costs at most 0.2% of length, and spares a dense catalog its many near ties.
constexpr double kCarefulWeight = 1.002;
constexpr std::size_t kLongestStage = 256;  // In milestones.
// Winding routes are slow to search, so a stage ends when the sum of (stretch - 1) passes this.
constexpr double kHardestStage = 5;
constexpr double kStepsPerHop = 8;  // What a leg may spend at a haste of one.

}  // namespace

void StarPlanner::Begin(const StarQuery& query) {
  query_ = query;
  coarse_ = {{query.from}};
  first_try_ = route_ = {query.from};
  island_ = {};
  on_leg_ = false;
  status_ = Status::kPartial;
  pacer_.Reset();
  task_ = Plan();
}

bool StarPlanner::Run(Budget& budget) {
  if (!pacer_.Run(task_, budget)) return false;
  status_ = task_.await_resume();
  return true;
}

Task<Status> StarPlanner::Plan() {
  // A short, narrow search settles the easy queries, and gives the first partial route.
  leg_.Begin(
      {.from = query_.from, .to = query_.to, .range = query_.range, .weight = 1.5, .cap = 8});
  on_leg_ = true;
  co_await leg_.RunUpTo(pacer_, kFirstTrySteps);
  on_leg_ = false;
  leg_.AppendTo(first_try_);
  if (first_try_.back() == query_.to) {
    AppendMilestones(first_try_, coarse_);
  } else {
    island_ = co_await coarse_router_.Find(coarse_);
  }

  const StarNo end = coarse_.back().star;
  if (query_.shortest) {
    co_await TryLeg({.from = query_.from, .to = end, .range = query_.range}, Budget::kNoLimit);
  } else if (tree_.size() <= query_.small_catalog) {
    // A cap can hide the one sideways hop that the best route needs, so it is the second choice.
    const bool arrived = co_await TryLeg(PlanTo(end, kCarefulWeight, kNoCap), kCarefulEffort);
    if (!arrived) co_await Widen(PlanTo(end, kCarefulWeight, kCarefulCap), kCarefulEffort);
  } else {
    co_await Refine();
    DropNeedlessStops();
  }
  // Only possible if a file has right checksums over wrong sectors or boxes.
  if (route_.back() != end) co_return Status::kInvalid;
  co_return island_.empty() ? Status::kFound : Status::kUnreachable;
}

// A leg's heuristic weight is about 1 + haste * (stretch - 1). A short route gets less haste, as it
// can afford to search harder.
double StarPlanner::Haste() const {
  double hops = 0;
  for (std::size_t at = 0; at + 1 < coarse_.size();) {
    const Stage stage = StageFrom(at, kLongestStage);
    hops += stage.hops;
    at = stage.end;
  }
  return std::clamp(hops / 150, 0.5, 2.0);
}

// Each leg skips as many milestones as it can. One that takes too long is tried again, more
// greedily, to a nearer milestone; the very next is known to be reachable.
Task<bool> StarPlanner::Refine() {
  const std::size_t last = coarse_.size() - 1;
  const double haste = Haste();
  std::size_t milestones = kLongestStage;
  double greed = 0;
  for (std::size_t at = 0; at < last;) {
    const Stage stage = StageFrom(at, milestones);
    const StarSearch::Plan plan =
        PlanTo(coarse_[stage.end].star, 1 + haste * (stage.stretch - 0.99) + greed, kNarrowCap);
    const auto limit = static_cast<std::uint64_t>(kStepsPerHop / haste * (stage.hops + 8));
    const std::size_t stops_before = route_.size();
    if (stage.end == at + 1) {
      const bool arrived = co_await Widen(plan, 4 * limit);
      if (!arrived) co_return false;
    } else if (const bool arrived = co_await TryLeg(plan, limit); !arrived) {
      milestones = (stage.end - at) / 2;
      greed = 2 * greed + 0.03;
      continue;
    }
    // The next leg starts a little before the milestone, which cuts the corner there.
    if (stage.end < last) route_.resize(route_.size() - (route_.size() - stops_before) / 4);
    milestones = std::min(2 * (stage.end - at), kLongestStage);
    greed = 0;
    at = stage.end;
  }
  co_return true;
}

StarPlanner::Stage StarPlanner::StageFrom(std::size_t start, std::size_t most_milestones) const {
  Stage stage{.end = start};
  double straight = 0;
  double winding = 0;
  double difficulty = 0;
  const Position origin = tree_.At(coarse_[start].star);
  for (Position at = origin; stage.end + 1 < coarse_.size();) {
    const Milestone& next = coarse_[stage.end + 1];
    const Position there = tree_.At(next.star);
    const double distance = Distance(at, there);
    difficulty += next.stretch - 1;
    if (stage.end > start && (stage.end - start == most_milestones || difficulty > kHardestStage))
      break;
    straight += distance;
    winding += distance * next.stretch;
    at = there;
    ++stage.end;
  }
  if (straight > 0) stage.stretch = winding / straight;
  // With the wrong sectors of a forged file, `winding` can be anything, NaN included.
  stage.hops = std::fmin(winding / query_.range, static_cast<double>(tree_.size()));
  return stage;
}

StarSearch::Plan StarPlanner::PlanTo(StarNo star, double weight, std::size_t cap) const {
  return {.from = route_.back(),
          .to = star,
          .range = query_.range,
          .weight = std::max(weight, query_.least_weight),
          .cap = cap};
}

Task<bool> StarPlanner::TryLeg(StarSearch::Plan plan, std::uint64_t limit) {
  leg_.Begin(plan);
  on_leg_ = true;
  const Progress progress = co_await leg_.RunUpTo(pacer_, limit);
  on_leg_ = false;
  if (progress == Progress::kReachedGoal) leg_.AppendTo(route_);
  co_return progress == Progress::kReachedGoal;
}

// For a star that is known to be reachable: raises the cap by stages, up to none at all.
Task<bool> StarPlanner::Widen(StarSearch::Plan plan, std::uint64_t limit) {
  constexpr std::size_t kWidestCap = 1024;
  for (; plan.cap <= kWidestCap; plan.cap *= 4, limit *= 4) {
    const bool arrived = co_await TryLeg(plan, limit);
    if (arrived) co_return true;
    plan.weight += 2 * (plan.weight - 1);
  }
  plan.cap = kNoCap;
  co_return co_await TryLeg(plan, Budget::kNoLimit);
}

// Legs meet at milestones that may lie off the way, which leaves spurs and loops.
void StarPlanner::DropNeedlessStops() {
  constexpr std::size_t kLookAhead = 48;
  std::vector<Position> places;
  places.reserve(route_.size());
  for (const StarNo stop : route_) places.push_back(tree_.At(stop));
  const double reach = SquaredReach(query_.range);
  std::size_t kept = 1;
  for (std::size_t at = 0; at + 1 < route_.size();) {
    std::size_t next = std::min(at + kLookAhead, route_.size() - 1);
    while (next > at + 1 && SquaredDistance(places[at], places[next]) > reach) --next;
    route_[kept++] = route_[next];
    at = next;
  }
  route_.resize(kept);
}

StarUpdate StarPlanner::Report() const {
  std::vector<StarNo> stops = route_;
  if (on_leg_) leg_.AppendTo(stops);
  if (status_ == Status::kPartial && route_.size() == 1) {
    const Position goal = tree_.At(query_.to);
    if (Distance(tree_.At(first_try_.back()), goal) < Distance(tree_.At(stops.back()), goal)) {
      stops = first_try_;
    }
  }
  StarUpdate update;
  update.status = status_;
  if (status_ == Status::kInvalid) {
    update.reason = Damaged("its sectors or boxes contradict its stars").message;
    return update;
  }
  for (std::size_t i = 0; i < stops.size(); ++i) {
    update.stops.push_back(IndexOf(stops[i]));
    if (i > 0) update.length += Distance(tree_.At(stops[i - 1]), tree_.At(stops[i]));
  }
  update.cost = update.length;
  if (status_ == Status::kUnreachable) update.closest = update.stops.back();
  return update;
}

}  // namespace tusk::internal
