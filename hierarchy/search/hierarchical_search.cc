#include "hierarchy/search/hierarchical_search.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "hierarchy/graph/levels.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxTilesNear = 24;

// The search and the flood from the goal take turns, with these many steps each.
constexpr std::size_t kSearchTurn = 128;
constexpr std::size_t kFloodTurn = 16;

// Until a large world's clusters are built, a greedier search keeps down the number of tiles that
// it must build. Portals alone stretch a path by nearly this much, so little length is lost.
constexpr double kColdWeight = 1.2;
// In a large world, the tiles alone get this long to settle a trip within a few clusters.
constexpr std::size_t kStepsBeforeLevels = 1024;
constexpr int kWidenings = 2;

// A search works on landmarks for about as long as it takes to build this many tiles.
constexpr std::size_t kTilesForNewLandmarks = 4;
constexpr std::size_t kTilesForMending = 16;

constexpr std::size_t kAnyNumber = ~std::size_t{0};

}  // namespace

void HierarchicalSearch::Begin(const Setting& setting) {
  setting_ = setting;
  state_ = {};
  found_.Clear();
  landmarks_ = setting.landmarks != nullptr ? setting.landmarks->For(*view().snapshot()) : nullptr;
}

bool HierarchicalSearch::ConnectStart() {
  const TileCosts* tile = view().TileWithin(view().SlotAt(setting_.start), pacer().budget());
  if (tile == nullptr) return false;
  start_.Reset(*tile);
  start_.AddPoint(view().StepperIn(*tile), setting_.start);
  reachability_.Begin(pacer(), view(), start_, setting_.collider->body().reach(),
                      landmarks_ ? landmarks_->islands() : nullptr);
  return state_.start_connected = true;
}

Task<bool> HierarchicalSearch::Find(Aim aim) {
  state_.shortcuts = aim.shortcuts;
  state_.stage = Stage::kNone;
  state_.cost = aim.limit;
  state_.confirmed_suspicion = false;
  found_.Clear();
  while (!state_.start_connected && !ConnectStart()) co_await pacer().Pause();
  goals_.Reset(view(), aim.target);
  reachability_.AimAt(aim.target, goals_);
  for (const Slot* slot : goals_.tiles()) {
    const std::size_t built = view().tiles_built();
    const TileCosts* tile = nullptr;
    while ((tile = view().TileWithin(*slot, pacer().budget())) == nullptr) co_await pacer().Pause();
    goals_.For(*tile);
    const bool was_slow = view().tiles_built() != built || goals_.size() > 1;
    if (was_slow && pacer().budget().OutOfTime()) co_await pacer().Pause();
  }
  if (!goals_.is_wide()) goals_.Close();

  if (MayMeetInStartTile(aim.target)) co_await SearchStartTile(aim);
  if (!has_path()) {
    if (setting_.query->suspected_proof && !state_.seeking_closest)
      state_.confirmed_suspicion = co_await reachability_.Confirm(*setting_.query->suspected_proof);
    if (state_.confirmed_suspicion || reachability_.RulesOutGoal()) co_return false;
  }
  if (start_.empty()) {
    reachability_.NoteExhausted(start_.tile().box());
  } else {
    co_await SearchPortals(aim);
  }
  co_return has_path();
}

// Two places in a tile are connected within it only if they reach the same portals, or none.
bool HierarchicalSearch::MayMeetInStartTile(const Target& target) {
  const EndpointConnection* goal = goals_.For(start_.tile());
  if (goal == nullptr) return false;
  const std::optional<std::size_t> portal = start_.FirstReached();
  return portal ? goal->Reaches(*portal) : goal->empty() || !target.is_one_point();
}

Task<bool> HierarchicalSearch::SearchStartTile(Aim aim) {
  const TileCosts& tile = start_.tile();
  sites_.Clear();
  tile.AppendWaypoints(sites_.waypoints);
  corners_.BeginAmong({view().StepperIn(tile), aim.target, aim.heuristic, setting_.start,
                       options().heuristic_weight},
                      sites_, tile.box(), state_.cost);
  state_.stage = Stage::kAmongWaypoints;
  if (co_await RunToEnd(pacer(), corners_) != Progress::kReachedGoal) co_return false;
  corners_.Trace(found_);
  state_.cost = corners_.cost();
  co_return true;
}

double HierarchicalSearch::TilesCrossed(double length) {
  double half = start_.tile().slot->quad.half;
  for (std::size_t i = 0; i < goals_.size(); ++i)
    half = std::max(half, goals_[i].tile().slot->quad.half);
  return length / (2 * half);
}

Task<bool> HierarchicalSearch::ListNear(Box box, Sites& sites) {
  if (Contains(start_.tile().box(), box)) co_return false;
  absl::InlinedVector<const Slot*, kMaxTilesNear + 1> slots;
  view().tiling().ForEachTileIn(box, [&](const Node& node) {
    if (slots.size() <= kMaxTilesNear) slots.push_back(&view().SlotOf(node));
  });
  if (slots.size() > kMaxTilesNear) co_return false;
  for (const Slot* slot : slots) {
    const TileCosts* tile = nullptr;
    while ((tile = view().TileWithin(*slot, pacer().budget())) == nullptr) co_await pacer().Pause();
    tile->AppendWaypoints(sites.waypoints);
    std::ranges::copy(tile->bottlenecks.shut(), std::back_inserter(sites.shut));
  }
  co_return true;
}

Task<bool> HierarchicalSearch::ListAlong(Aim aim, Box /*box*/, Sites& sites) {
  aim.heuristic.AllowForLinks(view().collider());
  return detours_.List(
      {pacer(), view(), start_, goals_, setting_.start, aim.heuristic, state_.cost}, sites);
}

const Landmarks* HierarchicalSearch::CurrentLandmarks() {
  LandmarkUpkeep* upkeep = setting_.landmarks;
  if (upkeep == nullptr || goals_.is_wide()) return nullptr;
  if (!landmarks_ && !std::exchange(state_.worked_on_landmarks, true) && upkeep->IsWanted(view())) {
    landmarks_ = upkeep->Work(view(), upkeep->has_any() ? kTilesForMending : kTilesForNewLandmarks,
                              pacer().budget());
    state_.wants_prewarming = landmarks_ == nullptr;
    pacer().budget().NoteSlowWork();
  }
  return landmarks_.get();
}

Task<bool> HierarchicalSearch::SearchPortals(Aim aim) {
  if (aim.shortcuts != nullptr)
    aim.shortcuts->HeadFor(Center(aim.target.boxes()[0]), aim.target.is_one_point());
  const Levels levels(view(), options());
  PortalSearch::Plan plan{.goals = &goals_,
                          .heuristic = &aim.heuristic,
                          .landmarks = levels.small() ? CurrentLandmarks() : nullptr,
                          .shortcuts = aim.shortcuts,
                          .weight = options().heuristic_weight,
                          .limit = state_.cost};

  if (plan.landmarks == nullptr) aim.heuristic.AllowForLinks(view().collider());

  // In these cases a search in vain is likely or slow, so the flood has the first turn.
  const bool has_levels = levels.top().index > 0;
  if (!has_path() &&
      (has_levels || (state_.seeking_closest && !reachability_.knows_start_side()))) {
    if (co_await reachability_.FloodGoal(kFloodTurn)) co_return false;
  }
  if (has_levels && !goals_.is_wide()) {
    if (co_await SearchByLevels(aim, plan, levels.top())) co_return has_path();
  }
  co_await RunPortalSearch(plan, kAnyNumber);
  if (levels.small() && plan.landmarks == nullptr && setting_.landmarks != nullptr)
    setting_.landmarks->demand().NoteUnguided(portals_.expanded());
  co_return has_path();
}

// Returns true if that settled it. Otherwise leaves the plan for a search with no corridor.
Task<bool> HierarchicalSearch::SearchByLevels(Aim aim, PortalSearch::Plan& plan, Level top) {
  if (aim.target.Gap(setting_.start) < 24 * start_.tile().slot->quad.half) {
    if (co_await RunPortalSearch(plan, kStepsBeforeLevels) != Progress::kPaused) co_return true;
  }
  const LevelGuide::Setting setting{pacer(), view(), top, options().lockstep};
  if (!co_await guide_.Guide(setting, start_, goals_, aim)) {
    plan.weight = std::max(plan.weight, kColdWeight);
    state_.wants_prewarming = !view().graph()->cramped();
    co_return false;
  }
  PortalSearch::Plan confined = plan;
  confined.corridor = &guide_.corridor();
  confined.weight = std::max(plan.weight, LevelGuide::kWeight);
  for (int widenings = 0; widenings <= kWidenings; ++widenings) {
    if (widenings > 0) guide_.Widen(view());
    if (co_await RunPortalSearch(confined, kAnyNumber) == Progress::kReachedGoal) co_return true;
  }
  co_return false;
}

// kPaused means that it ran out of `most_steps`.
Task<Progress> HierarchicalSearch::RunPortalSearch(PortalSearch::Plan plan,
                                                   std::size_t most_steps) {
  portals_.Begin(view(), plan);
  portals_.Seed(start_);
  state_.stage = Stage::kOverPortals;
  // Landmarks put two ends that are not connected very far apart, and then the flood leads.
  const bool seems_apart =
      plan.landmarks != nullptr && portals_.lower_bound() > plan.landmarks->apart();
  const std::size_t search_turn = seems_apart ? kFloodTurn / 2 : kSearchTurn;
  const std::size_t flood_turn = seems_apart ? kFloodTurn : kFloodTurn / 2;
  for (std::size_t turn_ends = search_turn;;) {
    const Progress progress = portals_.Run(pacer().budget(), turn_ends - portals_.expanded());
    if (progress == Progress::kReachedGoal) {
      portals_.Trace(start_, found_);
      state_.cost = portals_.cost();
    } else if (progress == Progress::kExhausted && plan.corridor == nullptr) {
      reachability_.NoteExhausted(portals_.EnteredBox());
    }
    if (progress != Progress::kPaused) co_return progress;
    if (!portals_.Interrupts() || portals_.missing() != nullptr) {
      co_await pacer().Pause();
      continue;
    }
    if (portals_.expanded() >= most_steps) co_return Progress::kPaused;
    // In a corridor the ends are all but known to be connected.
    if (plan.corridor == nullptr && !has_path()) {
      if (co_await reachability_.FloodGoal(flood_turn)) co_return Progress::kExhausted;
    }
    turn_ends += search_turn;
  }
}

// Tries the places nearest the focus in turn. Each failure rules out a whole island, or shows that
// the start is enclosed and so where to look.
Task<bool> HierarchicalSearch::FindClosest(Focus focus) {
  state_.seeking_closest = true;
  Collider& collider = *setting_.collider;
  ReachableBoundary places(view(), reachability_, collider, focus);
  bool knows_pocket = false;
  for (std::size_t failures = 0; !places.done();) {
    if (reachability_.should_flood_start()) {
      co_await reachability_.FloodStart(Reachability::kToTheEnd);
      places.Reconsider();
    }
    const std::optional<Point> place = co_await places.Next(pacer());
    if (!place || (knows_pocket && !corners_.CanStepTo(*place))) continue;
    closest_.SetPoint(collider, *place);
    to_closest_.Set(closest_, view().terrain());
    const Aim aim{closest_, to_closest_, kInfinity, state_.shortcuts};
    if (co_await Find(aim)) co_return co_await TakeCheapestTie(places);
    pacer().budget().NoteSlowWork();
    // With no portal to leave by, one search that fails has been everywhere that there is to go.
    if (start_.empty() && !std::exchange(knows_pocket, true) &&
        state_.stage != Stage::kAmongWaypoints) {
      if (co_await SearchStartTile(aim)) co_return co_await TakeCheapestTie(places);
    }
    if (reachability_.has_flooded_goal()) places.Reconsider();
    // There may be countless islands in the way, and the start's own may be as small as they are.
    if (++failures > 1 && !reachability_.knows_start_side()) {
      if (co_await reachability_.FloodStart(1)) places.Reconsider();
    }
  }
  co_return false;
}

Task<bool> HierarchicalSearch::TakeCheapestTie(ReachableBoundary& places) {
  places.KeepTiesWith(found_.points.back());
  RawPath best = found_;
  double least = state_.cost;
  ShortcutUse* shortcuts = state_.shortcuts;
  for (int ties = 0; ties < kMostTies && !places.done();) {
    const std::optional<Point> place = co_await places.Next(pacer());
    // Round a smooth minimum, all that lies near it is as good as tied.
    if (!place || Distance(*place, best.points.back()) < least / 16) continue;
    closest_.SetPoint(*setting_.collider, *place);
    if (Distance(setting_.start, *place) * to_closest_.least_factor() >= least) continue;
    ++ties;
    to_closest_.Set(closest_, view().terrain());
    const bool found = co_await Find({closest_, to_closest_});
    if (!found || state_.cost >= least) continue;
    least = state_.cost;
    best = found_;
    best.portals.clear();  // The shortcuts were asked about another end.
  }
  found_ = std::move(best);
  state_.shortcuts = shortcuts;
  co_return true;
}

void HierarchicalSearch::Trace(RawPath& raw_path) {
  raw_path.Clear();
  if (has_path()) {
    raw_path = found_;
  } else if (state_.stage == Stage::kAmongWaypoints) {
    corners_.Trace(raw_path);
  } else if (state_.stage == Stage::kOverPortals) {
    portals_.Trace(start_, raw_path);
  }
  if (raw_path.points.empty()) raw_path.WalkTo(setting_.start);
}

void HierarchicalSearch::AddVisited(std::vector<Point>& points) const {
  if (state_.stage == Stage::kAmongWaypoints) corners_.AddVisited(points);
  if (state_.stage == Stage::kOverPortals) portals_.AddVisited(points);
}

}  // namespace tusk::internal
