#include "hierarchy/router.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdlib>

#include "hierarchy/landmark_keeper.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxTilesNear = 24;

// The search and the flood from the goal take turns, with these many steps each.
constexpr std::size_t kSearchTurn = 128;
constexpr std::size_t kFloodTurn = 16;

// Until a large world's cells are surveyed, a greedier search keeps down the number of tiles that
// it must survey. Gates alone stretch a path by nearly this much, so little length is lost.
constexpr double kColdWeight = 1.2;
// In a large world, the tiles alone get this long to settle a trip within a few cells.
constexpr std::size_t kStepsBeforeLevels = 1024;
constexpr int kWidenings = 2;

// A search gives landmarks about as much time as this many surveys take.
constexpr std::size_t kSurveysToMake = 4;
constexpr std::size_t kSurveysToMend = 16;

constexpr std::size_t kAnyNumber = ~std::size_t{0};

}  // namespace

void Router::Begin(Pacer& pacer, GraphView& view, Collider& collider, const Query& query,
                   Point start) {
  pacer_ = &pacer;
  view_ = &view;
  collider_ = &collider;
  query_ = &query;
  start_ = start;
  landmarks_ = nullptr;
  asked_for_landmarks_ = seeking_closest_ = wants_survey_ahead_ = start_flooded_ = false;
  stage_ = Stage::kNone;
  found_.Clear();
  unreachable_.Clear();
  start_joined_ = start_flood_seeded_ = false;
}

bool Router::JoinStart() {
  const Survey* tile = view_->TileWithin(view_->SlotAt(start_), pacer_->budget());
  if (tile == nullptr) return false;
  start_join_.Reset(*tile);
  start_join_.AddPoint(view_->StepperIn(*tile), start_);
  FindIslands();
  start_joined_ = true;
  return true;
}

Task<bool> Router::Find(Aim aim) {
  target_ = &aim.target;
  shortcuts_ = aim.shortcuts;
  stage_ = Stage::kNone;
  found_.Clear();
  cost_ = aim.limit;
  goal_proof_ = Proof::kUnknown;
  goal_flood_seeded_ = confirmed_suspicion_ = on_other_islands_ = false;
  while (!start_joined_ && !JoinStart()) co_await pacer_->Pause();
  exits_.Reset(*view_, aim.target);
  for (const Slot* slot : exits_.tiles()) {
    const std::size_t surveyed = view_->surveyed();
    const Survey* tile = nullptr;
    while ((tile = view_->TileWithin(*slot, pacer_->budget())) == nullptr) co_await pacer_->Pause();
    exits_.For(*tile);
    const bool was_slow = view_->surveyed() != surveyed || exits_.size() > 1;
    if (was_slow && pacer_->budget().OutOfTime()) co_await pacer_->Pause();
  }
  if (!exits_.is_wide()) exits_.Close();

  const Survey& start_tile = start_join_.survey();
  if (MayMeetInStartTile()) co_await SearchStartTile(aim);
  if (found_.points.empty()) {
    if (query_->suspected_seal && !seeking_closest_) {
      confirmed_suspicion_ = co_await ConfirmSuspicion(*query_->suspected_seal);
      if (confirmed_suspicion_) co_return false;
    }
    if (IsKnownSealed() || IsOnOtherIslands()) co_return false;
  }
  if (!start_join_.empty()) {
    co_await SearchGates(aim);
  } else {
    SealStart(start_tile.slot->quad.box());
  }
  co_return !found_.points.empty();
}

// Two places in a tile are connected within it only if they reach the same gates, or none.
bool Router::MayMeetInStartTile() {
  const Survey& tile = start_join_.survey();
  const Join* exit = exits_.For(tile);
  if (exit == nullptr) return false;
  if (start_join_.empty()) return exit->empty() || !target_->is_one_point();
  for (std::size_t gate = 0; gate < tile.gate_count(); ++gate) {
    if (start_join_.Reaches(gate) && exit->Reaches(gate)) return true;
  }
  return false;
}

Task<bool> Router::SearchStartTile(Aim aim) {
  const Survey& tile = start_join_.survey();
  waypoints_.clear();
  tile.AppendWaypoints(waypoints_);
  corners_.BeginAmong(
      {view_->StepperIn(tile), aim.target, aim.estimate, start_, query_->options.heuristic_weight},
      waypoints_, tile.slot->quad.box(), cost_);
  stage_ = Stage::kAmongWaypoints;
  if (co_await RunToEnd(*pacer_, corners_) != Progress::kReachedGoal) co_return false;
  corners_.Trace(found_);
  cost_ = corners_.cost();
  co_return true;
}

double Router::TilesCrossed(double cost) {
  double half = start_join_.survey().slot->quad.half;
  for (std::size_t i = 0; i < exits_.size(); ++i)
    half = std::max(half, exits_[i].survey().slot->quad.half);
  return cost / (2 * half * view_->terrain().GroundAt(start_).factor);
}

Task<bool> Router::SurveyNear(Box box) {
  near_.clear();
  if (Contains(start_join_.survey().slot->quad.box(), box)) co_return false;
  absl::InlinedVector<const Slot*, kMaxTilesNear + 1> slots;
  view_->tiling().ForEachTileIn(box, [&](const Node& node) {
    if (slots.size() <= kMaxTilesNear) slots.push_back(&view_->graph()->SlotOf(node.quad));
  });
  if (slots.size() > kMaxTilesNear) co_return false;
  for (const Slot* slot : slots) {
    const Survey* tile = nullptr;
    while ((tile = view_->TileWithin(*slot, pacer_->budget())) == nullptr) co_await pacer_->Pause();
    near_.push_back(tile);
  }
  co_return true;
}

void Router::ListNear(const Box& /*box*/, std::vector<Waypoint>& waypoints,
                      std::vector<Segment>& shut) const {
  for (const Survey* tile : near_) {
    tile->AppendWaypoints(waypoints);
    shut.insert(shut.end(), tile->shut.begin(), tile->shut.end());
  }
}

// Landmarks come and go with timing, so lockstep does without them.
const Landmarks* Router::CurrentLandmarks() {
  if (query_->options.lockstep || exits_.is_wide()) return nullptr;
  const std::shared_ptr<const Landmarks>& shared = view_->landmarks();
  if (shared && shared->version() == view_->snapshot()->version()) return shared.get();
  if (!asked_for_landmarks_) {
    asked_for_landmarks_ = true;
    const std::shared_ptr<LandmarkKeeper> keeper = view_->graph()->KeeperFor(view_->rules());
    if (keeper->IsWanted(*view_)) {
      landmarks_ = keeper->Work(*view_, shared ? kSurveysToMend : kSurveysToMake, pacer_->budget());
      wants_survey_ahead_ = landmarks_ == nullptr;
      pacer_->budget().NoteSlowWork();
    }
  }
  return landmarks_.get();
}

Task<bool> Router::SearchGates(Aim aim) {
  if (aim.shortcuts != nullptr)
    aim.shortcuts->HeadFor(Center(aim.target.boxes()[0]), aim.target.is_one_point());
  const Levels levels(*view_, query_->options);
  GateSearch::Plan plan{.exits = &exits_,
                        .estimate = &aim.estimate,
                        .shortcuts = aim.shortcuts,
                        .weight = query_->options.heuristic_weight,
                        .limit = cost_};
  if (levels.small()) plan.landmarks = CurrentLandmarks();

  if ((seeking_closest_ && islands_ == nullptr) || levels.top().level > 0) {
    if (co_await FloodGoal(kFloodTurn, kEverywhere) == Proof::kSealed) co_return false;
  }
  if (levels.top().level > 0 && !exits_.is_wide()) {
    if (co_await SearchByLevels(aim, plan, levels.top())) co_return !found_.points.empty();
  }
  const Progress progress = co_await SearchGatesIn(plan, kAnyNumber);
  if (levels.small() && plan.landmarks == nullptr && !query_->options.lockstep) {
    view_->graph()->KeeperFor(view_->rules())->NoteUnguided(gates_.expanded());
  }
  co_return progress == Progress::kReachedGoal;
}

// Returns true if that settled it. Otherwise leaves the plan for a search with no corridor.
Task<bool> Router::SearchByLevels(Aim aim, GateSearch::Plan& plan, Cut top) {
  const double tile_side = 2 * start_join_.survey().slot->quad.half;
  if (aim.target.Gap(start_) < 12 * tile_side) {
    if (co_await SearchGatesIn(plan, kStepsBeforeLevels) != Progress::kPaused) co_return true;
  }
  const LevelGuide::Setting setting{*pacer_, *view_, top, query_->options.lockstep};
  if (!co_await guide_.Guide(setting, start_join_, exits_, aim)) {
    plan.weight = std::max(plan.weight, kColdWeight);
    wants_survey_ahead_ = !view_->graph()->cramped();
    co_return false;
  }
  GateSearch::Plan confined = plan;
  confined.corridor = &guide_.corridor();
  confined.weight = std::max(plan.weight, LevelGuide::kWeight);
  for (int widenings = 0; widenings <= kWidenings; ++widenings) {
    if (widenings > 0) guide_.Widen(*view_);
    if (co_await SearchGatesIn(confined, kAnyNumber) == Progress::kReachedGoal) co_return true;
    if (goal_proof_ == Proof::kSealed) co_return true;
  }
  co_return false;
}

// kPaused means that it ran out of `most_steps`.
Task<Progress> Router::SearchGatesIn(GateSearch::Plan plan, std::size_t most_steps) {
  gates_.Begin(*view_, plan);
  gates_.Seed(start_join_);
  stage_ = Stage::kOverGates;
  // Landmarks put two ends that are not connected very far apart, and then the flood leads.
  const bool seems_apart =
      plan.landmarks != nullptr && gates_.lower_bound() > plan.landmarks->apart();
  const std::size_t search_turn = seems_apart ? kFloodTurn / 2 : kSearchTurn;
  for (std::size_t turn_ends = search_turn;;) {
    const Progress progress = gates_.Run(pacer_->budget(), turn_ends - gates_.expanded());
    if (progress == Progress::kReachedGoal) {
      gates_.Trace(start_join_, found_);
      cost_ = gates_.cost();
    } else if (progress == Progress::kExhausted && plan.corridor == nullptr) {
      SealStart(gates_.EnteredBox());
    }
    if (progress != Progress::kPaused) co_return progress;
    if (!gates_.was_interrupted() || gates_.missing() != nullptr) {
      co_await pacer_->Pause();
      continue;
    }
    if (gates_.expanded() >= most_steps) co_return Progress::kPaused;
    // In a corridor the ends are all but known to be connected.
    if (plan.corridor == nullptr) {
      if (co_await FloodGoal(seems_apart ? kFloodTurn : kFloodTurn / 2, kEverywhere) ==
          Proof::kSealed)
        co_return Progress::kExhausted;
    }
    turn_ends += search_turn;
  }
}

void Router::Trace(Track& track) {
  track.Clear();
  if (!found_.points.empty()) {
    track = found_;
  } else if (stage_ == Stage::kAmongWaypoints) {
    corners_.Trace(track);
  } else if (stage_ == Stage::kOverGates) {
    gates_.Trace(start_join_, track);
  }
  if (track.points.empty()) track.WalkTo(start_);
}

void Router::AddVisited(std::vector<Point>& points) const {
  if (stage_ == Stage::kAmongWaypoints) corners_.AddVisited(points);
  if (stage_ == Stage::kOverGates) gates_.AddVisited(points);
}

}  // namespace tusk::internal
