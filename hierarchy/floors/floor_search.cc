#include "hierarchy/floors/floor_search.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"
#include "core/floors/props.h"

namespace tusk::internal {
namespace {

// A first try takes in walks this much longer than the straight line, and each failure this much
// more.
constexpr double kFirstDetour = 1.05;
constexpr double kWidening = 1.5;
constexpr double kWidestIsland = 192;  // In cells, of those that are looked for cell by cell.

// Whether a path from a point that costs less than this could take a link that beats walking.
bool HasCheapLink(const Snapshot& world, const Rules& rules, Point from, double cost) {
  const double factor = CheapGround::Of(world, rules).factor;
  bool found = false;
  ForEachCheapLink(world, rules, [&](Point entry, Point /*exit*/, double own) {
    found = found || factor * Distance(from, entry) + own < cost;
  });
  return found;
}

}  // namespace

bool FloorSearch::Run(Budget& budget) {
  if (!path_) {
    path_ = paths_.Borrow();
    const auto* wander = std::get_if<Wander>(&query_.request.goal);
    task_ = wander != nullptr ? WanderOff(wander->seed) : Reach(true);
  }
  if (!pacer_.Run(task_, budget)) return false;
  outcome_.update.status = task_.await_resume();
  outcome_.update.world_version = (atlas_ ? atlas_->sheets()->world() : *query_.snapshot).version();
  return true;
}

Task<bool> FloorSearch::Load(PlanRegion region) {
  std::shared_ptr<const Snapshot> atlas = ref_.pinned;
  while (!atlas) {
    auto covered = ref_.atlas->Cover(query_.snapshot, region, pacer_.budget());
    if (!covered) {
      outcome_.update = {};
      outcome_.update.reason = covered.error().message;
      co_return false;
    }
    atlas = *std::move(covered);
    if (!atlas) co_await pacer_.Pause();
  }
  if (atlas == atlas_) co_return true;
  const PathRequest& request = query_.request;
  goal_.reset();
  probe_.emplace(*atlas, request.body, *query_.rules, query_.options.vector_sweeps);
  atlas_ = std::move(atlas);
  start_ =
      probe_->Snap(AtHeight(request.from, request.from_height),
                   SnapOf(request, probe_->collider().body()) + probe_->CellErrorAt(request.from));
  co_return true;
}

// Holds every walk of this length that meets the goal, and all that the goal is measured from.
PlanRegion FloorSearch::RegionOfWalks(double length) const {
  const PathRequest& request = query_.request;
  const Box from = Around(request.from, request.snap.value_or(0));
  if (std::holds_alternative<AwayFrom>(request.goal)) return {from, from, 2 * length};
  return {from, BoxOfGoal(request, query_.target.get()), length + request.range};
}

// A proof counts if none of what it encloses is shut only for want of slicing.
bool FloorSearch::IsProved() const {
  const Sheets& sheets = *atlas_->sheets();
  if (sheets.is_complete() || (!has_stands_ && !goal_->is_region())) return true;
  if (!sheets.world().links().empty()) return false;
  // The proof's box is made of whole tiles of the tree, which in an atlas can be vast.
  const auto is_cut_off = [&sheets](const Footing& footing) {
    FloorSet cells;
    return IsCutOff(sheets, footing, kWidestIsland * sheets.gait().cell, cells);
  };
  if (is_cut_off(*start_) || (only_stand_ && is_cut_off(*only_stand_))) return true;
  return outcome_.proof &&
         (!goal_->is_region() || outcome_.proof->side == UnreachabilityProof::Side::kStart) &&
         ref_.atlas->Holds(sheets, PlanRegion::Of(sheets.InPlan(outcome_.proof->box)));
}

Task<Status> FloorSearch::Reach(bool wants_closest) {
  const PathRequest& request = query_.request;
  const Box goal = BoxOfGoal(request, query_.target.get());
  const bool flees = std::holds_alternative<AwayFrom>(request.goal);
  double length = kFirstDetour * (DistanceToBox(request.from, goal) + Distance(goal.min, goal.max) +
                                  (flees ? request.range : 0));
  for (bool is_proved = false;;) {
    const bool loaded = co_await Load(RegionOfWalks(length));
    if (!loaded) co_return Status::kInvalid;
    outcome_ = {};
    if (!start_) co_return Status::kStartBlocked;
    const Sheets& sheets = *atlas_->sheets();
    const bool is_all = sheets.is_complete() || ref_.pinned;
    const bool is_last = is_proved || is_all;
    const Status status = co_await SearchAtlas(wants_closest && is_last);
    if (is_all) co_return status;
    const auto holds = [&] { return ref_.atlas->Holds(sheets, RegionOfWalks(length)); };
    if (status == Status::kFound) {
      length = HasCheapLink(sheets.world(), *query_.rules, start_->at, outcome_.update.cost)
                   ? kInfinity
                   : std::max(length, outcome_.update.cost /
                                          CheapGround::Of(sheets.world(), *query_.rules).factor);
      if (holds()) co_return status;
    } else if (status == Status::kUnreachable && IsProved()) {
      if (is_last || !wants_closest) co_return status;
      // The closest point may lie well aside from the straight line.
      is_proved = true;
      length = 2 * length + 2 * FloorTile::kSide * sheets.gait().cell;
    } else {
      if (ref_.atlas->Holds(sheets, {})) throw std::logic_error("a tile cannot be sliced");
      while (holds()) length = kWidening * length + FloorTile::kSide * sheets.gait().cell / 4;
    }
  }
}

Task<Status> FloorSearch::WanderOff(std::uint64_t seed) {
  PathRequest& request = query_.request;
  const PathRequest asked = request;
  const Box zone = Around(asked.to, asked.range);
  request.goal = ToPoint();
  Random random(seed);
  for (int tried = 0; tried < kWanderTries; ++tried) {
    const bool loaded = co_await Load(PlanRegion::Of(Union(zone, asked.from)));
    if (!loaded || !start_) break;
    const Point3 center = FloorGoal(*probe_, asked, nullptr).Focus({});
    const Point place = WanderingPlace(random, tried, start_->at, asked);
    const CellIndex cell = probe_->sheets().CellAt(place);
    const FloorTile* tile = probe_->sheets().TileOf(cell);
    std::vector<double> heights;
    for (const Floor& floor : tile->floors[cell.Within(FloorTile::kBits)]) {
      const Footing footing{place, cell, tile, &floor};
      if (Distance3(footing.position(), center) <= asked.range && probe_->Fits(footing))
        heights.push_back(floor.height);
    }
    if (heights.empty()) continue;
    request.to = place;
    request.to_height = heights[random.Below(heights.size())];
    request.range = 0;
    const Status status = co_await Reach(false);
    if (status == Status::kFound &&
        outcome_.update.length <= kWanderDetour * (Distance(asked.from, place) + asked.range))
      co_return status;
  }
  request = asked;
  request.goal = ToPoint();
  const Status status = co_await Reach(true);
  co_return status;
}

// Takes the straight line if it is clear and nothing could be cheaper.
bool FloorSearch::GoStraight(const Footing& stand) {
  if (!probe_->terrain().is_plain() || query_.request.margin > 0 ||
      query_.options.steps == StepKind::kLattice)
    return false;
  const std::optional<Footing> end = probe_->Walk(*start_, stand.at);
  if (!end || end->floor != stand.floor ||
      HasCheapLink(probe_->sheets().world(), *query_.rules, start_->at,
                   Distance(start_->at, stand.at)))
    return false;
  path_->Set(*probe_, *start_);
  path_->stops().push_back({*end});
  return true;
}

Query FloorSearch::QueryInAtlas(const std::vector<Footing>& stands) {
  const Sheets& sheets = *atlas_->sheets();
  Query inner = query_;
  inner.snapshot = atlas_;
  const auto in_atlas = [this](const Footing& stand) {
    return probe_->StandOf(stand).value_or(Point());
  };
  inner.request.from = in_atlas(*start_);
  inner.request.snap = 0;
  inner.flees = std::holds_alternative<AwayFrom>(query_.request.goal);
  // A lid would seem to confirm it.
  if (!sheets.is_complete()) inner.suspected_proof.reset();
  if (!is_sampled_) return inner;
  inner.target = nullptr;
  inner.request.range = 0;
  inner.request.clear_line = false;
  // With nowhere to stand, any point off the floors makes the search fail at once.
  inner.request.to = stands.empty() ? sheets.bounds().min : in_atlas(stands[0]);
  inner.request.goal = ToPoint();
  if (stands.size() > 1) {
    auto& any = inner.request.goal.emplace<ToAnyOf>();
    for (const Footing& stand : stands) any.points.push_back(in_atlas(stand));
  }
  return inner;
}

Task<Status> FloorSearch::SearchAtlas(bool wants_closest) {
  goal_.emplace(*probe_, query_.request, query_.target.get());
  is_sampled_ = !goal_->IsOnBareGround();
  const bool is_met = is_sampled_ && goal_->is_region() && goal_->Meets(*start_);
  const std::vector<Footing> stands =
      is_sampled_ && !is_met ? goal_->Stands() : std::vector<Footing>();
  has_stands_ = !stands.empty();
  only_stand_ = stands.size() == 1 && !goal_->is_region() ? std::optional(stands[0]) : std::nullopt;
  Status status = Status::kFound;
  if (is_met) {
    path_->Set(*probe_, *start_);
  } else if (!only_stand_ || !GoStraight(*only_stand_)) {
    Query inner = QueryInAtlas(stands);
    if (wants_closest) inner.closest_to = goal_->Focus(start_->position());
    inner_.emplace(ref_.atlas->planner, std::move(inner));
    while (!inner_->Run(pacer_.budget())) co_await pacer_.Pause();
    outcome_ = inner_->TakeOutcome();
    inner_.reset();
    status = outcome_.update.status;
    if (outcome_.update.points.empty()) co_return status;
    // Samples can miss a sliver of the goal that the way to the closest point enters.
    if (BringBack(outcome_.update)) status = Status::kFound;
  }
  PathUpdate& update = outcome_.update;
  Describe(update);
  update.closest.reset();
  if (status == Status::kUnreachable) {
    update.closest = update.points.back();
    outcome_.atlas = atlas_;
    if (!has_stands_ && is_sampled_)
      outcome_.proof = {UnreachabilityProof::Side::kGoal, kEverywhere};
  }
  if (is_sampled_) {
    const bool has_index =
        status == Status::kFound && std::holds_alternative<ToAnyOf>(query_.request.goal);
    update.goal_index = has_index ? goal_->IndexNear(path_->stops().back().footing.position()) : 0;
  }
  co_return status;
}

bool FloorSearch::BringBack(const PathUpdate& in_atlas) {
  path_->Set(*probe_, in_atlas);
  path_->stops()[0].footing = *start_;
  // Offsets round the end, which should be exactly the point that was asked for.
  Footing& end = path_->stops().back().footing;
  const Point asked = PlanOf(goal_->Focus(end.position()));
  if (Distance(end.at, asked) < atlas_->epsilon() / 64)
    probe_->sheets().Follow(end, asked, [](double) { return true; });
  path_->Straighten(query_.request.margin > 0 || query_.options.steps == StepKind::kLattice);
  return is_sampled_ && goal_->is_region() && goal_->Cut(path_->stops());
}

void FloorSearch::Describe(PathUpdate& update) {
  const PathRequest& request = query_.request;
  path_->Describe(AtHeight(request.from, request.from_height),
                  AtHeight(request.to, request.to_height), update);
}

std::optional<PathUpdate> FloorSearch::Partial() {
  if (!start_) return std::nullopt;
  std::optional<PathUpdate> update = inner_ ? inner_->Partial() : std::nullopt;
  if (update) {
    BringBack(*update);
  } else if (outcome_.update.points.size() > 1 && outcome_.update.links.empty()) {
    update = outcome_.update;  // The last try's, while more tiles are sliced.
    update->closest.reset();
  } else {
    path_->Set(*probe_, *start_);
    update.emplace();
  }
  if (update->heights.empty()) Describe(*update);
  update->status = Status::kPartial;
  update->world_version = atlas_->sheets()->world().version();
  return update;
}

std::vector<Point> FloorSearch::Visited() const {
  std::vector<Point> points = inner_ ? inner_->Visited() : std::vector<Point>();
  for (Point& point : points) point = atlas_->sheets()->InPlan(point);
  return points;
}

}  // namespace tusk::internal
