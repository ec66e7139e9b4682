#include "hierarchy/search/hierarchical_search.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdlib>

#include "hierarchy/landmarks/landmark_upkeep.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxTilesNear = 24;

// The search and the flood from the goal take turns, with these many steps each.
constexpr std::size_t kSearchTurn = 128;
constexpr std::size_t kFloodTurn = 16;

// Until a large world's clusters are surveyed, a greedier search keeps down the number of tiles
// that it must survey. Portals alone stretch a path by nearly this much, so little length is lost.
constexpr double kColdWeight = 1.2;
// In a large world, the tiles alone get this long to settle a trip within a few clusters.
constexpr std::size_t kStepsBeforeLevels = 1024;
constexpr int kWidenings = 2;

// A search gives landmarks about as much time as this many surveys take.
constexpr std::size_t kSurveysToMake = 4;
constexpr std::size_t kSurveysToMend = 16;

constexpr std::size_t kAnyNumber = ~std::size_t{0};

}  // namespace

void HierarchicalSearch::Begin(Pacer& pacer, GraphView& view, Collider& collider,
                               const Query& query, Point start) {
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
  start_connected_ = start_flood_seeded_ = false;
}

bool HierarchicalSearch::ConnectionStart() {
  const TileCosts* tile = view_->TileWithin(view_->SlotAt(start_), pacer_->budget());
  if (tile == nullptr) return false;
  start_connection_.Reset(*tile);
  start_connection_.AddPoint(view_->StepperIn(*tile), start_);
  FindIslands();
  start_connected_ = true;
  return true;
}

Task<bool> HierarchicalSearch::Find(Aim aim) {
  target_ = &aim.target;
  shortcuts_ = aim.shortcuts;
  stage_ = Stage::kNone;
  found_.Clear();
  cost_ = aim.limit;
  goal_proof_ = Proof::kUnknown;
  goal_flood_seeded_ = confirmed_suspicion_ = on_other_islands_ = false;
  while (!start_connected_ && !ConnectionStart()) co_await pacer_->Pause();
  goals_.Reset(*view_, aim.target);
  for (const Slot* slot : goals_.tiles()) {
    const std::size_t surveyed = view_->surveyed();
    const TileCosts* tile = nullptr;
    while ((tile = view_->TileWithin(*slot, pacer_->budget())) == nullptr) co_await pacer_->Pause();
    goals_.For(*tile);
    const bool was_slow = view_->surveyed() != surveyed || goals_.size() > 1;
    if (was_slow && pacer_->budget().OutOfTime()) co_await pacer_->Pause();
  }
  if (!goals_.is_wide()) goals_.Close();

  const TileCosts& start_tile = start_connection_.survey();
  if (MayMeetInStartTile()) co_await SearchStartTile(aim);
  if (found_.points.empty()) {
    if (query_->suspected_proof && !seeking_closest_) {
      confirmed_suspicion_ = co_await ConfirmSuspicion(*query_->suspected_proof);
      if (confirmed_suspicion_) co_return false;
    }
    if (IsKnownUnreachable() || IsOnOtherIslands()) co_return false;
  }
  if (!start_connection_.empty()) {
    co_await SearchPortals(aim);
  } else {
    ProofStart(start_tile.slot->quad.box());
  }
  co_return !found_.points.empty();
}

// Two places in a tile are connected within it only if they reach the same portals, or none.
bool HierarchicalSearch::MayMeetInStartTile() {
  const TileCosts& tile = start_connection_.survey();
  const EndpointConnection* goal = goals_.For(tile);
  if (goal == nullptr) return false;
  if (start_connection_.empty()) return goal->empty() || !target_->is_one_point();
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    if (start_connection_.Reaches(portal) && goal->Reaches(portal)) return true;
  }
  return false;
}

Task<bool> HierarchicalSearch::SearchStartTile(Aim aim) {
  const TileCosts& tile = start_connection_.survey();
  waypoints_.clear();
  tile.AppendWaypoints(waypoints_);
  corners_.BeginAmong(
      {view_->StepperIn(tile), aim.target, aim.heuristic, start_, query_->options.heuristic_weight},
      waypoints_, tile.slot->quad.box(), cost_);
  stage_ = Stage::kAmongWaypoints;
  if (co_await RunToEnd(*pacer_, corners_) != Progress::kReachedGoal) co_return false;
  corners_.Trace(found_);
  cost_ = corners_.cost();
  co_return true;
}

double HierarchicalSearch::TilesCrossed(double cost) {
  double half = start_connection_.survey().slot->quad.half;
  for (std::size_t i = 0; i < goals_.size(); ++i)
    half = std::max(half, goals_[i].survey().slot->quad.half);
  return cost / (2 * half * view_->terrain().GroundAt(start_).factor);
}

Task<bool> HierarchicalSearch::SurveyNear(Box box) {
  near_.clear();
  if (Contains(start_connection_.survey().slot->quad.box(), box)) co_return false;
  absl::InlinedVector<const Slot*, kMaxTilesNear + 1> slots;
  view_->tiling().ForEachTileIn(box, [&](const Node& node) {
    if (slots.size() <= kMaxTilesNear) slots.push_back(&view_->graph()->SlotOf(node.quad));
  });
  if (slots.size() > kMaxTilesNear) co_return false;
  for (const Slot* slot : slots) {
    const TileCosts* tile = nullptr;
    while ((tile = view_->TileWithin(*slot, pacer_->budget())) == nullptr) co_await pacer_->Pause();
    near_.push_back(tile);
  }
  co_return true;
}

void HierarchicalSearch::ListNear(const Box& /*box*/, std::vector<Waypoint>& waypoints,
                                  std::vector<Segment>& shut) const {
  for (const TileCosts* tile : near_) {
    tile->AppendWaypoints(waypoints);
    shut.insert(shut.end(), tile->shut.begin(), tile->shut.end());
  }
}

// Landmarks come and go with timing, so lockstep does without them.
const Landmarks* HierarchicalSearch::CurrentLandmarks() {
  if (query_->options.lockstep || goals_.is_wide()) return nullptr;
  const std::shared_ptr<const Landmarks>& shared = view_->landmarks();
  if (shared && shared->version() == view_->snapshot()->version()) return shared.get();
  if (!asked_for_landmarks_) {
    asked_for_landmarks_ = true;
    const std::shared_ptr<LandmarkUpkeep> cache = view_->graph()->LandmarksFor(view_->rules());
    if (cache->IsWanted(*view_)) {
      landmarks_ = cache->Work(*view_, shared ? kSurveysToMend : kSurveysToMake, pacer_->budget());
      wants_survey_ahead_ = landmarks_ == nullptr;
      pacer_->budget().NoteSlowWork();
    }
  }
  return landmarks_.get();
}

Task<bool> HierarchicalSearch::SearchPortals(Aim aim) {
  if (aim.shortcuts != nullptr)
    aim.shortcuts->HeadFor(Center(aim.target.boxes()[0]), aim.target.is_one_point());
  const Levels levels(*view_, query_->options);
  PortalSearch::Plan plan{.goals = &goals_,
                          .heuristic = &aim.heuristic,
                          .shortcuts = aim.shortcuts,
                          .weight = query_->options.heuristic_weight,
                          .limit = cost_};
  if (levels.small()) plan.landmarks = CurrentLandmarks();

  if ((seeking_closest_ && islands_ == nullptr) || levels.top().index > 0) {
    if (co_await FloodGoal(kFloodTurn, kEverywhere) == Proof::kUnreachable) co_return false;
  }
  if (levels.top().index > 0 && !goals_.is_wide()) {
    if (co_await SearchByLevels(aim, plan, levels.top())) co_return !found_.points.empty();
  }
  const Progress progress = co_await SearchPortalsIn(plan, kAnyNumber);
  if (levels.small() && plan.landmarks == nullptr && !query_->options.lockstep) {
    view_->graph()->LandmarksFor(view_->rules())->NoteUnguided(portals_.expanded());
  }
  co_return progress == Progress::kReachedGoal;
}

// Returns true if that settled it. Otherwise leaves the plan for a search with no corridor.
Task<bool> HierarchicalSearch::SearchByLevels(Aim aim, PortalSearch::Plan& plan, Level top) {
  const double tile_side = 2 * start_connection_.survey().slot->quad.half;
  if (aim.target.Gap(start_) < 12 * tile_side) {
    if (co_await SearchPortalsIn(plan, kStepsBeforeLevels) != Progress::kPaused) co_return true;
  }
  const LevelGuide::Setting setting{*pacer_, *view_, top, query_->options.lockstep};
  if (!co_await guide_.Guide(setting, start_connection_, goals_, aim)) {
    plan.weight = std::max(plan.weight, kColdWeight);
    wants_survey_ahead_ = !view_->graph()->cramped();
    co_return false;
  }
  PortalSearch::Plan confined = plan;
  confined.corridor = &guide_.corridor();
  confined.weight = std::max(plan.weight, LevelGuide::kWeight);
  for (int widenings = 0; widenings <= kWidenings; ++widenings) {
    if (widenings > 0) guide_.Widen(*view_);
    if (co_await SearchPortalsIn(confined, kAnyNumber) == Progress::kReachedGoal) co_return true;
    if (goal_proof_ == Proof::kUnreachable) co_return true;
  }
  co_return false;
}

// kPaused means that it ran out of `most_steps`.
Task<Progress> HierarchicalSearch::SearchPortalsIn(PortalSearch::Plan plan,
                                                   std::size_t most_steps) {
  portals_.Begin(*view_, plan);
  portals_.Seed(start_connection_);
  stage_ = Stage::kOverPortals;
  // Landmarks put two ends that are not connected very far apart, and then the flood leads.
  const bool seems_apart =
      plan.landmarks != nullptr && portals_.lower_bound() > plan.landmarks->apart();
  const std::size_t search_turn = seems_apart ? kFloodTurn / 2 : kSearchTurn;
  for (std::size_t turn_ends = search_turn;;) {
    const Progress progress = portals_.Run(pacer_->budget(), turn_ends - portals_.expanded());
    if (progress == Progress::kReachedGoal) {
      portals_.Trace(start_connection_, found_);
      cost_ = portals_.cost();
    } else if (progress == Progress::kExhausted && plan.corridor == nullptr) {
      ProofStart(portals_.EnteredBox());
    }
    if (progress != Progress::kPaused) co_return progress;
    if (!portals_.was_interrupted() || portals_.missing() != nullptr) {
      co_await pacer_->Pause();
      continue;
    }
    if (portals_.expanded() >= most_steps) co_return Progress::kPaused;
    // In a corridor the ends are all but known to be connected.
    if (plan.corridor == nullptr) {
      if (co_await FloodGoal(seems_apart ? kFloodTurn : kFloodTurn / 2, kEverywhere) ==
          Proof::kUnreachable)
        co_return Progress::kExhausted;
    }
    turn_ends += search_turn;
  }
}

void HierarchicalSearch::Trace(RawPath& raw_path) {
  raw_path.Clear();
  if (!found_.points.empty()) {
    raw_path = found_;
  } else if (stage_ == Stage::kAmongWaypoints) {
    corners_.Trace(raw_path);
  } else if (stage_ == Stage::kOverPortals) {
    portals_.Trace(start_connection_, raw_path);
  }
  if (raw_path.points.empty()) raw_path.WalkTo(start_);
}

void HierarchicalSearch::AddVisited(std::vector<Point>& points) const {
  if (stage_ == Stage::kAmongWaypoints) corners_.AddVisited(points);
  if (stage_ == Stage::kOverPortals) portals_.AddVisited(points);
}

}  // namespace tusk::internal
