#include "hierarchy/planner/plane_search.h"

#include <algorithm>

#include "core/collision/boundary_scan.h"
#include "hierarchy/search/lattice_guide.h"

namespace tusk::internal {
namespace {

constexpr double kDefaultSnap = 0.1;  // Of the body's radius.
constexpr int kWanderTries = 48;
// A wanderer passes over places that are near only as the crow flies.
constexpr double kWanderDetour = 4;

}  // namespace

bool MayShareGraph(const Query& query, const Terrain& terrain) {
  return !query.options.lockstep && query.options.steps == StepKind::kCorners &&
         terrain.uniform() && query.snapshot->links().empty();
}

void PlaneSearch::Begin(const Query& query) {
  query_ = &query;
  outcome_ = {};
  start_.reset();
  last_partial_.reset();
  finder_ = nullptr;
  on_lattice_ = false;
  body_ = BodyShape(query.request.body, query.snapshot->epsilon());
  collider_.emplace(*query.snapshot, body_, *query.rules, query.options.vector_sweeps);
  terrain_.emplace(*collider_);
  pacer_.Reset();
  task_ = Answer();
}

void PlaneSearch::End() {
  task_ = {};
  finder_ = nullptr;
  hierarchical_.End();
  shortcuts_.End();
  view_.reset();
  store_.Trim();
}

bool PlaneSearch::Run(Budget& budget) {
  if (!pacer_.Run(task_, budget)) return false;
  outcome_.update.status = task_.await_resume();
  outcome_.update.world_version = query_->snapshot->version();
  return true;
}

Task<Status> PlaneSearch::Answer() {
  if (!PlaceStart()) co_return Status::kStartBlocked;
  may_share_ = MayShareGraph(*query_, *terrain_);
  for (;; may_share_ = false) {
    smoothed_ = true;
    const auto* wander = std::get_if<Wander>(&query_->request.goal);
    Task<Status> stage = wander != nullptr ? Roam(*wander) : Reach();
    const Status status = co_await stage;
    if (smoothed_) co_return status;

    // Rare: the body gets a graph of its own after all.
    finder_ = nullptr;
    outcome_ = {};
  }
}

bool PlaneSearch::PlaceStart() {
  const PathRequest& request = query_->request;
  start_ =
      NearestFit(*collider_, request.from, request.snap.value_or(kDefaultSnap * body_.reach()));
  return start_.has_value();
}

void PlaneSearch::SetTarget(const PathRequest& request) {
  target_.Set(*collider_, request, query_->target.get());
  heuristic_.Set(target_, *collider_, *terrain_);
}

Task<Status> PlaneSearch::Reach() {
  PathRequest const& request = query_->request;
  SetTarget(request);
  const bool on_lattice = query_->options.steps == StepKind::kLattice;
  const bool straight = GoStraight();
  if (!straight) {
    if (on_lattice && !query_->options.hierarchy) co_return co_await StepOnLattice(false);
    if (!co_await FindRawPath(kInfinity)) co_return co_await GetClose();
    if (on_lattice) co_return co_await StepOnLattice(true);
  }
  smoothed_ = co_await Smooth(true, outcome_.update);
  if (!smoothed_) co_return Status::kFound;
  if (!straight) {
    PrepareCacheUpdate();
    const CornerSearch::Setting setting{
        IsSharing() ? Stepper{view_->collider(), view_->terrain()} : stepper(), target_, heuristic_,
        *start_};
    const bool better = co_await refinement_.Look(pacer_, *finder_, setting, outcome_.update.cost);
    if (better) co_await TakeRefinement();
  }
  outcome_.update.goal_index = target_.IndexNear(outcome_.update.points.back());
  co_return Status::kFound;
}

void PlaneSearch::PrepareCacheUpdate() {
  if (!uses_shortcuts_) return;
  // A path with a margin is longer than others need.
  if (query_->request.margin > 0) raw_path_.portals.clear();
  outcome_.cache_update = shortcuts_.UpdateFor(raw_path_, outcome_.update.points,
                                               outcome_.update.cost, terrain_->least_factor());
}

Task<bool> PlaneSearch::TakeRefinement() {
  refinement_.Trace(raw_path_);
  PathUpdate other;
  const bool smoothed = co_await Smooth(true, other);
  if (smoothed && other.cost < outcome_.update.cost) outcome_.update = std::move(other);
  co_return true;
}

// One sweep settles it, if nothing could be cheaper.
bool PlaneSearch::GoStraight() {
  raw_path_.Clear();
  raw_path_.WalkTo(*start_);
  std::optional<Point> end;
  if (target_.is_points()) {
    end = target_.StandNear(*start_);
  } else {
    target_.FindRim(Around(*start_, target_.Gap(*start_) + body_.reach()), part_);
    end = target_.Approach(part_, *start_);
  }
  if (!end ||
      stepper().Cost(*start_, *end) > heuristic_(*start_) + 2 * TouchingReach(*query_->snapshot))
    return false;
  raw_path_.WalkTo(*end);
  return true;
}

void PlaneSearch::ChooseFinder() {
  const SearchOptions& options = query_->options;
  if (!options.hierarchy) {
    flat_.Begin(pacer_, *collider_, *terrain_, *start_, options.heuristic_weight);
    finder_ = &flat_;
    return;
  }
  view_.emplace(store_.GraphFor(body_, query_->snapshot, may_share_), query_->snapshot,
                *query_->rules, options.vector_sweeps);
  finder_ = &hierarchical_;
  if (IsSharing()) view_->set_radius(body_.inner_radius());
  hierarchical_.Begin(pacer_, *view_, *collider_, *query_, *start_);
}

Task<bool> PlaneSearch::FindRawPath(double limit) {
  if (finder_ == nullptr) ChooseFinder();
  // The portals of a shared graph may be too tight for this body.
  uses_shortcuts_ = query_->shortcuts != nullptr && limit == kInfinity && !IsSharing() &&
                    target_.boxes().size() == 1 && query_->options.steps == StepKind::kCorners &&
                    !std::holds_alternative<AwayFrom>(query_->request.goal);
  if (uses_shortcuts_) shortcuts_.Begin(*query_, *collider_);
  const Aim aim{target_, heuristic_, limit, uses_shortcuts_ ? &shortcuts_ : nullptr};
  const bool found = co_await finder_->Find(aim);
  if (found) finder_->Trace(raw_path_);
  co_return found;
}

Task<Status> PlaneSearch::GetClose() {
  outcome_.proof = finder_->proof();
  // What blocks the view may lie far from anywhere that the body can go.
  if (query_->request.clear_line) {
    for (const Box& box : target_.boxes()) outcome_.proof->box = Union(outcome_.proof->box, box);
  }
  if (finder_ == &hierarchical_ && hierarchical_.confirmed_suspicion())
    co_return Status::kBackedOff;
  // With nothing to get close to, the most promising place is the farthest from the threat.
  const std::optional<Point> focus = target_.Focus(*start_);
  bool moves = !focus;
  if (focus) moves = co_await finder_->FindClosest(*focus);
  raw_path_.Clear();
  raw_path_.WalkTo(*start_);
  if (moves) finder_->Trace(raw_path_);
  smoothed_ = co_await Smooth(false, outcome_.update);
  if (!smoothed_) co_return Status::kUnreachable;
  outcome_.update.closest = outcome_.update.points.back();
  PrepareCacheUpdate();
  co_return Status::kUnreachable;
}

// Tries seeded places in range. Later ones are drawn toward the start, in case that is shut in.
Task<Status> PlaneSearch::Roam(const Wander& wander) {
  const PathRequest& request = query_->request;
  const bool starts_in_range = Distance(*start_, request.to) <= request.range;
  Random random(wander.seed);
  for (int tried = 0; tried < kWanderTries; ++tried) {
    Point offset;
    do {
      offset = random.In({{-1, -1}, {1, 1}});
    } while (Length2(offset) > 1);
    const double share = starts_in_range ? std::min(1.0, std::ldexp(1.0, 3 - tried / 6)) : 1;
    const Point place = Lerp(*start_, request.to + offset * request.range, share);
    if (!collider_->Fits(place)) continue;
    target_.SetPoint(*collider_, place);
    heuristic_.Set(target_, *collider_, *terrain_);
    const double limit = kWanderDetour * (terrain_->Cost(*start_, place) + request.range);
    bool found = GoStraight();
    if (!found) found = co_await FindRawPath(limit);
    if (!found) continue;
    smoothed_ = co_await Smooth(false, outcome_.update);
    co_return Status::kFound;
  }
  finder_ = nullptr;
  co_return co_await Reach();
}

Task<Status> PlaneSearch::StepOnLattice(bool guided) {
  const SearchOptions& options = query_->options;
  LatticeSearch::Heuristic heuristic = std::cref(heuristic_);
  if (guided) heuristic = LatticeGuide(view_->tiling(), stepper(), raw_path_, heuristic_);
  lattice_.Begin({stepper(), target_, heuristic_, *start_, options.heuristic_weight},
                 options.lattice_directions, std::move(heuristic));
  on_lattice_ = true;
  const bool found = co_await RunToEnd(pacer_, lattice_) == Progress::kReachedGoal;
  lattice_.Trace(raw_path_);
  co_await Smooth(found, outcome_.update);
  if (!found) {
    outcome_.update.reason = "the lattice's steps found no way, and may have missed a narrow one";
    co_return Status::kGaveUp;
  }
  outcome_.update.goal_index = target_.IndexNear(outcome_.update.points.back());
  co_return Status::kFound;
}

Smoother::Setting PlaneSearch::SmoothingFor(bool ends_in_target) {
  return {stepper(), IsSharing() ? &view_->collider() : nullptr,
          ends_in_target && !target_.is_points() ? &target_ : nullptr, query_->request.margin};
}

std::optional<PathUpdate> PlaneSearch::Partial() {
  if (!start_) return std::nullopt;
  RawPath raw_path;
  if (on_lattice_) {
    lattice_.Trace(raw_path);
  } else if (finder_ != nullptr) {
    finder_->Trace(raw_path);
  }
  // A link with no way back is not to be taken on a guess.
  const auto one_way =
      std::find_if(raw_path.links.begin(), raw_path.links.end(), [&](std::size_t i) {
        return CheapestLink(*collider_, raw_path.points[i + 1], raw_path.points[i]) == kInfinity;
      });
  if (one_way != raw_path.links.end()) raw_path.EndAt(*one_way);

  // The raw path stays the same through all the time boxes that a survey or smoothing takes.
  if (last_partial_ && raw_path.points == partial_raw_path_.points &&
      raw_path.links == partial_raw_path_.links)
    return last_partial_;
  PathUpdate update;
  if (raw_path.points.empty() ||
      !partial_smoother_.SmoothStart(SmoothingFor(false), raw_path, update)) {
    update = {};
    update.points.push_back(*start_);
  }
  update.status = Status::kPartial;
  update.world_version = query_->snapshot->version();
  partial_raw_path_ = std::move(raw_path);
  last_partial_ = update;
  return update;
}

std::vector<Point> PlaneSearch::Visited() const {
  std::vector<Point> points;
  if (on_lattice_) {
    lattice_.AddVisited(points);
  } else if (finder_ != nullptr) {
    finder_->AddVisited(points);
  }
  return points;
}

std::shared_ptr<TileGraph> PlaneSearch::GraphToSurveyAhead() const {
  return finder_ == &hierarchical_ && hierarchical_.wants_survey_ahead() ? view_->graph() : nullptr;
}

}  // namespace tusk::internal
