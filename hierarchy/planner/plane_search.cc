#include "hierarchy/planner/plane_search.h"

#include <algorithm>

#include "core/collision/boundary_scan.h"
#include "hierarchy/search/lattice_guide.h"

namespace tusk::internal {

bool MayShareGraph(const Query& query) {
  return !query.options.lockstep && query.options.steps == StepKind::kCorners;
}

void PlaneSearch::Begin(const Query& query) {
  query_ = &query;
  if (query.clock != nullptr) query.clock->Start();
  outcome_ = {};
  start_.reset();
  last_partial_.reset();
  finder_ = nullptr;
  on_lattice_ = is_refining_ = false;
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
  landmarks_ = nullptr;
  graph_ = nullptr;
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
  may_share_ = MayShareGraph(*query_);
  for (;; may_share_ = false) {
    smoothed_ = true;
    const auto* wander = std::get_if<Wander>(&query_->request.goal);
    Task<Status> stage = wander != nullptr ? WanderOff(*wander) : Reach();
    const Status status = co_await stage;
    if (smoothed_) co_return status;

    // The shared graph's path could not be widened, so the body gets a graph of its own.
    finder_ = nullptr;
    outcome_ = {};
  }
}

bool PlaneSearch::PlaceStart() {
  const PathRequest& request = query_->request;
  start_ = NearestFit(*collider_, request.from, SnapOf(request, body_));
  return start_.has_value();
}

void PlaneSearch::SetTarget(const PathRequest& request) {
  target_.Set(*collider_, request, query_->target.get());
  heuristic_.Set(target_, *terrain_);
}

Task<Status> PlaneSearch::Reach() {
  const PathRequest& request = query_->request;
  SetTarget(request);
  const bool on_lattice = query_->options.steps == StepKind::kLattice;
  const bool straight = GoStraight();
  EndPhase(Phase::kEnds);
  if (!straight) {
    if (request.clear_line) co_await target_.FindSightLines(pacer_);
    if (on_lattice && !query_->options.hierarchy) co_return co_await StepOnLattice(false);
    if (!co_await FindRawPath(kInfinity)) co_return co_await GetClose();
    if (on_lattice) co_return co_await StepOnLattice(true);
  }
  EndPhase(Phase::kSearch);
  smoothed_ = co_await Smooth(true, outcome_.update);
  EndPhase(Phase::kSmoothing);
  if (!smoothed_) co_return Status::kFound;
  outcome_.update.goal_index = target_.IndexNear(outcome_.update.points.back());
  if (straight) co_return Status::kFound;
  PrepareCacheUpdate();
  co_await Refine();
  co_return Status::kFound;
}

Task<bool> PlaneSearch::Refine() {
  const CornerSearch::Setting setting{
      IsSharing() ? Stepper{view_->collider(), view_->terrain()} : stepper(), target_, heuristic_,
      *start_};
  // A margin lengthens every path, so it is left out of the cost to beat.
  const bool better = co_await refinement_.Look(
      pacer_, *finder_, setting, smoother_.taut_cost(),
      outcome_.update.links.empty() ? outcome_.update.length : outcome_.update.cost);
  double cost = smoother_.taut_cost();
  if (better) cost = co_await TakeRefinement(cost);
  EndPhase(Phase::kSecondLook);
  if (!query_->request.refine) co_return true;
  is_refining_ = true;
  pacer_.budget().End();
  co_await pacer_.Pause();
  const bool shorter = co_await refinement_.Finish(pacer_, *finder_, setting, cost);
  if (shorter) co_await TakeRefinement(cost);
  EndPhase(Phase::kRefinement);
  co_return true;
}

void PlaneSearch::PrepareCacheUpdate() {
  if (!uses_shortcuts_) return;
  // A path with a margin is longer than others need, so it must not become a shortcut.
  if (query_->request.margin > 0) raw_path_.portals.clear();
  outcome_.cache_update = shortcuts_.UpdateFor(raw_path_, outcome_.update.points,
                                               outcome_.update.cost, heuristic_.least_factor());
}

// Returns the lower of the two costs.
Task<double> PlaneSearch::TakeRefinement(double cost) {
  refinement_.Trace(raw_path_);
  PathUpdate other;
  const bool smoothed = co_await Smooth(true, other);
  if (!smoothed || smoother_.taut_cost() >= cost) co_return cost;
  other.goal_index = target_.IndexNear(other.points.back());
  outcome_.update = std::move(other);
  co_return smoother_.taut_cost();
}

// Takes the straight line to the target if it is clear and nothing could be cheaper.
bool PlaneSearch::GoStraight() {
  raw_path_.Clear();
  raw_path_.WalkTo(*start_);
  std::optional<Point> end;
  if (target_.is_points()) {
    end = target_.StandNear(*start_);
  } else {
    target_.FindRim(Around(*start_, target_.Gap(*start_) + body_.reach()), part_);
    end = target_.Approach(part_, {*start_});
  }
  if (!end || !collider_->IsClear(*start_, *end)) return false;
  heuristic_.AllowForLinks(*collider_);
  if (terrain_->Cost(*start_, *end) > heuristic_(*start_) + 2 * TouchingReach(*query_->snapshot))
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
  graph_ = store_.GraphFor(body_, query_->snapshot, may_share_);
  landmarks_ = options.lockstep ? nullptr : graph_->LandmarksFor(*query_->rules);
  view_.emplace(graph_, query_->snapshot, *query_->rules, options.vector_sweeps);
  finder_ = &hierarchical_;
  if (IsSharing()) view_->set_own_radius(body_.inner_radius());
  hierarchical_.Begin({&pacer_, &*view_, &*collider_, query_, landmarks_.get(), *start_});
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
  raw_path_.Clear();
  raw_path_.WalkTo(*start_);
  const bool in_atlas = query_->snapshot->sheets() != nullptr;
  const std::vector<Segment> foci = in_atlas ? std::vector<Segment>() : target_.Foci(*start_);
  if (query_->closest_to && !query_->flees) {
    co_await GetCloseOnFloors(*query_->closest_to);
  } else if (foci.empty()) {
    // With nothing to get close to, the most promising place is the farthest from the threat.
    finder_->Trace(raw_path_);
  }
  double gap = foci.empty() ? 0 : Focus{foci[0], 0, {}}.Gap(*start_);
  for (const Segment& line : foci) {
    const Focus focus{line, gap - body_.slack(), *start_};
    const bool is_closer = co_await finder_->FindClosest(focus);
    if (is_closer) {
      finder_->Trace(raw_path_);
      gap = focus.Gap(raw_path_.points.back());
    }
    if (foci.size() > 1 && pacer_.budget().OutOfTime()) co_await pacer_.Pause();
  }
  // The shortcuts may last have been asked about another end.
  uses_shortcuts_ = uses_shortcuts_ && foci.size() == 1;
  smoothed_ = co_await Smooth(false, outcome_.update);
  if (!smoothed_) co_return Status::kUnreachable;
  outcome_.update.closest = outcome_.update.points.back();
  PrepareCacheUpdate();
  co_return Status::kUnreachable;
}

Task<Status> PlaneSearch::WanderOff(const Wander& wander) {
  const PathRequest& request = query_->request;

  Random random(wander.seed);
  for (int tried = 0; tried < kWanderTries; ++tried) {
    const Point place = WanderingPlace(random, tried, *start_, request);
    if (!collider_->Fits(place)) continue;
    target_.SetPoint(*collider_, place);
    heuristic_.Set(target_, *terrain_);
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
  heuristic_.AllowForLinks(*collider_);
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
  if (is_refining_) {
    PathUpdate whole = outcome_.update;
    whole.status = Status::kPartial;
    whole.world_version = query_->snapshot->version();
    return whole;
  }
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

  // The raw path stays the same while a tile is built or the path is smoothed.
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

std::shared_ptr<BodyGraph> PlaneSearch::GraphToPrewarm() const {
  return finder_ == &hierarchical_ && hierarchical_.wants_prewarming() ? graph_ : nullptr;
}

}  // namespace tusk::internal
