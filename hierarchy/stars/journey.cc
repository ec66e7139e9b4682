#include "hierarchy/stars/journey.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr std::size_t kNarrowCap = 12;
constexpr std::size_t kCarefulCap = 48;
constexpr std::uint64_t kCarefulEffort = 400'000;  // In expansions.
// Costs at most 0.2% of length, and spares a dense catalog its many near ties.
constexpr double kCarefulWeight = 1.002;
constexpr std::size_t kLongestStage = 256;  // In milestones.
// A stage ends when its milestones' stretches, each less one, add up to this.
constexpr double kHardestStage = 5;
constexpr double kStepsPerHop = 8;  // What a leg may spend at a haste of one.

}  // namespace

Journey::Journey(TripScratch& scratch, const StarTrip& trip)
    : scratch_(scratch),
      tree_(scratch.catalog.tree),
      trip_(trip),
      scouted_{trip.from},
      route_{trip.from},
      task_(Travel()) {}

bool Journey::Run(Budget& budget) {
  if (!pacer_.Run(task_, budget)) return false;
  status_ = task_.await_resume();
  return true;
}

Task<Status> Journey::Travel() {
  on_leg_ = true;
  chart_ = co_await DrawChart(pacer_, scratch_, trip_);
  on_leg_ = false;
  scratch_.leg.AppendTo(scouted_);
  const StarNo end = chart_.guide.back().star;
  if (trip_.shortest) {
    co_await TryLeg({.from = trip_.from, .to = end, .range = trip_.range}, Budget::kNoLimit);
  } else if (tree_.size() <= trip_.small_catalog) {
    // A cap can hide the one sideways hop that the best route needs, so it is the second choice.
    const bool arrived = co_await TryLeg(PlanTo(end, kCarefulWeight, kNoCap), kCarefulEffort);
    if (!arrived) co_await Widen(PlanTo(end, kCarefulWeight, kCarefulCap), kCarefulEffort);
  } else {
    co_await FollowGuide();
    DropNeedlessStops();
  }
  // Only a catalog with false sectors or boxes under true checksums gets here.
  if (route_.back() != end) co_return Status::kInvalid;
  co_return chart_.island.empty() ? Status::kFound : Status::kUnreachable;
}

// How far the heuristic's weight exceeds 1, for each unit that the stretch does. A short journey
// can afford to look harder for a short route.
double Journey::Haste() const {
  double hops = 0;
  for (std::size_t at = 0; at + 1 < chart_.guide.size();) {
    const Stage stage = StageFrom(at, kLongestStage);
    hops += stage.hops;
    at = stage.end;
  }
  return std::clamp(hops / 150, 0.5, 2.0);
}

// Each leg heads for a milestone as far on as the going allows. One that takes too long is tried
// again, more greedily, with a nearer one; the very next is known to be reachable.
Task<bool> Journey::FollowGuide() {
  const std::size_t last = chart_.guide.size() - 1;
  const double haste = Haste();
  std::size_t milestones = kLongestStage;
  double greed = 0;
  for (std::size_t at = 0; at < last;) {
    const Stage stage = StageFrom(at, milestones);
    const StarLeg::Plan plan = PlanTo(chart_.guide[stage.end].star,
                                      1 + haste * (stage.stretch - 0.99) + greed, kNarrowCap);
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

Journey::Stage Journey::StageFrom(std::size_t start, std::size_t most_milestones) const {
  Stage stage{.end = start};
  double straight = 0;
  double winding = 0;
  double difficulty = 0;
  const Position origin = tree_.At(chart_.guide[start].star);
  for (Position at = origin; stage.end + 1 < chart_.guide.size();) {
    const Milestone& next = chart_.guide[stage.end + 1];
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
  // False sectors can make the way seem any length, or none that is a number.
  stage.hops = std::fmin(winding / trip_.range, static_cast<double>(tree_.size()));
  return stage;
}

StarLeg::Plan Journey::PlanTo(StarNo star, double weight, std::size_t cap) const {
  return {.from = route_.back(),
          .to = star,
          .range = trip_.range,
          .weight = std::max(weight, trip_.least_weight),
          .cap = cap};
}

Task<bool> Journey::TryLeg(StarLeg::Plan plan, std::uint64_t limit) {
  StarLeg& leg = scratch_.leg;
  leg.Begin(plan);
  on_leg_ = true;
  const Progress progress = co_await RunUpTo(pacer_, leg, limit);
  on_leg_ = false;
  if (progress == Progress::kReachedGoal) leg.AppendTo(route_);
  co_return progress == Progress::kReachedGoal;
}

// For a star that is known to be reachable: raises the cap by stages, up to none at all.
Task<bool> Journey::Widen(StarLeg::Plan plan, std::uint64_t limit) {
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
void Journey::DropNeedlessStops() {
  constexpr std::size_t kLookAhead = 48;
  std::vector<Position> places;
  places.reserve(route_.size());
  for (const StarNo stop : route_) places.push_back(tree_.At(stop));
  const double reach = SquaredReach(trip_.range);
  std::size_t kept = 1;
  for (std::size_t at = 0; at + 1 < route_.size();) {
    std::size_t next = std::min(at + kLookAhead, route_.size() - 1);
    while (next > at + 1 && SquaredDistance(places[at], places[next]) > reach) --next;
    route_[kept++] = route_[next];
    at = next;
  }
  route_.resize(kept);
}

StarUpdate Journey::Report() const {
  std::vector<StarNo> stops = route_;
  if (on_leg_) scratch_.leg.AppendTo(stops);
  if (status_ == Status::kPartial && route_.size() == 1) {
    const Position goal = tree_.At(trip_.to);
    if (Distance(tree_.At(scouted_.back()), goal) < Distance(tree_.At(stops.back()), goal)) {
      stops = scouted_;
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
