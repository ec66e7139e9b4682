// The HierarchicalSearch's part for trips that have no raw path: proving that, and finding the
// closest point.

#include <utility>

#include "core/collision/boundary_scan.h"
#include "hierarchy/search/hierarchical_search.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kToTheEnd = ~std::size_t{0};

}  // namespace

void HierarchicalSearch::ProofGoal(const Box& flooded) {
  Box box = flooded;
  for (const Box& own : target_->boxes()) box = Union(box, own);
  proof_ = {UnreachabilityProof::Side::kGoal, Grown(box, collider_->body().reach())};
}

void HierarchicalSearch::ProofStart(const Box& flooded) {
  proof_ = {UnreachabilityProof::Side::kStart, Grown(flooded, collider_->body().reach())};
}

// Settles it with no search if the target meets no portal, or only those already ruled out.
bool HierarchicalSearch::IsKnownUnreachable() {
  if (goals_.is_wide()) return false;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    const bool ruled_out = start_flooded_ ? !start_flood_.regions().HoldsAny(goals_[i])
                                          : unreachable_.HoldsAll(goals_[i]);
    if (!ruled_out) return false;
    box = Union(box, goals_[i].survey().slot->quad.box());
  }
  ProofGoal(box);
  return true;
}

// Islands' boxes leave out the far ends of blocked links, so they serve only where there are none.
void HierarchicalSearch::FindIslands() {
  const Landmarks* landmarks = view_->landmarks().get();
  const bool current = landmarks != nullptr &&
                       landmarks->version() == view_->snapshot()->version() &&
                       !query_->options.lockstep && view_->snapshot()->links().empty();
  islands_ = current ? landmarks->islands() : nullptr;
  const std::optional<Islands::Id> island =
      islands_ != nullptr ? islands_->Of(start_connection_) : std::nullopt;
  if (!island) islands_ = nullptr;
  start_island_ = island.value_or(0);
}

bool HierarchicalSearch::IsOnOtherIslands() {
  if (islands_ == nullptr || goals_.is_wide()) return false;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < goals_.size(); ++i) {
    const TileCosts& tile = goals_[i].survey();
    box = Union(box, tile.slot->quad.box());
    for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
      if (!goals_[i].Reaches(portal)) continue;
      if (islands_->Of(tile, portal) == start_island_) return false;
      box = Union(box, islands_->boxes[islands_->Of(tile, portal)]);
    }
  }
  // The smaller side's proof outlasts more edits.
  const Box& own = islands_->boxes[start_island_];
  if (LongerSide(own) < LongerSide(box)) {
    ProofStart(own);
  } else {
    ProofGoal(box);
  }
  on_other_islands_ = true;
  return true;
}

void HierarchicalSearch::SeedGoalFlood() {
  goal_flood_seeded_ = true;
  goal_flood_.Begin(*view_, true);
  for (std::size_t i = 0; i < goals_.size(); ++i) goal_flood_.Seed(goals_[i]);
}

Task<HierarchicalSearch::Proof> HierarchicalSearch::FloodGoal(std::size_t steps, Box within) {
  if (goal_proof_ != Proof::kUnknown || goals_.is_wide() || !found_.points.empty() ||
      start_flooded_)
    co_return goal_proof_;
  if (!goal_flood_seeded_) SeedGoalFlood();
  for (; steps > 0 && !goal_flood_.closed() && Contains(within, goal_flood_.box()); --steps) {
    while (!pacer_->budget().TakeStep()) co_await pacer_->Pause();
    while (!goal_flood_.Step(pacer_->budget())) co_await pacer_->Pause();
  }
  if (goal_flood_.regions().HoldsAny(start_connection_)) {
    goal_proof_ = Proof::kConnected;
  } else if (goal_flood_.closed()) {
    goal_proof_ = Proof::kUnreachable;
    unreachable_.Add(goal_flood_.regions());
    ProofGoal(goal_flood_.box());
  }
  co_return goal_proof_;
}

Task<HierarchicalSearch::Proof> HierarchicalSearch::FloodStart(std::size_t steps, Box within) {
  if (!std::exchange(start_flood_seeded_, true)) {
    start_flood_.Begin(*view_, false);
    start_flood_.Seed(start_connection_);
  }
  for (; !start_flood_.closed(); --steps) {
    if (steps == 0 || !Contains(within, start_flood_.box())) co_return Proof::kUnknown;
    while (!pacer_->budget().TakeStep()) co_await pacer_->Pause();
    while (!start_flood_.Step(pacer_->budget())) co_await pacer_->Pause();
  }
  start_flooded_ = true;
  co_return Proof::kUnreachable;
}

Task<bool> HierarchicalSearch::ConfirmSuspicion(UnreachabilityProof suspected) {
  if (suspected.side == UnreachabilityProof::Side::kGoal) {
    co_return co_await FloodGoal(kToTheEnd, suspected.box) == Proof::kUnreachable;
  }
  // GCC 12 miscompiles a coroutine that awaits in a condition and has no local variable.
  const Proof of_start = co_await FloodStart(kToTheEnd, suspected.box);
  if (of_start != Proof::kUnreachable || !IsKnownUnreachable()) co_return false;
  ProofStart(start_flood_.box());
  co_return true;
}

bool HierarchicalSearch::MayReachInto(const Node& node) const {
  const Box box = node.quad.box();
  if (start_connection_.empty()) return Contains(box, start_connection_.survey().slot->quad.center);
  return (!start_flooded_ || Overlap(box, start_flood_.box())) &&
         (islands_ == nullptr || Overlap(box, islands_->boxes[start_island_]));
}

bool HierarchicalSearch::IsReadyToScan(const Node& tile) {
  if (start_connection_.empty() || !MayReachInto(tile)) return true;
  const TileCosts* survey = view_->Find(view_->graph()->SlotOf(tile.quad), {});
  return survey != nullptr && (survey->boundary.load(std::memory_order_acquire) != nullptr ||
                               RegionsNotRuledOut(tile) == 0);
}

// Makes the survey and the boundary that the scan is about to ask for.
Task<bool> HierarchicalSearch::PrepareToScan(const Node& tile) {
  const Slot& slot = view_->graph()->SlotOf(tile.quad);
  const TileCosts* survey = nullptr;
  while ((survey = view_->TileWithin(slot, pacer_->budget())) == nullptr) co_await pacer_->Pause();
  if (IsReadyToScan(tile)) co_return true;
  pacer_->budget().NoteSlowWork();
  const Stepper stepper = view_->StepperIn(*survey);
  RegionBoundary boundary =
      co_await FindBoundary(*pacer_, stepper, *survey, view_->graph()->widest() > 0);
  view_->graph()->Attach(*survey, std::make_unique<RegionBoundary>(std::move(boundary)));
  co_return true;
}

std::uint64_t HierarchicalSearch::RegionsNotRuledOut(const Node& node) {
  if (!MayReachInto(node)) return 0;
  if (!view_->tiling().IsTile(node) || start_connection_.empty()) return kAnyRegion;
  const TileCosts& tile = view_->Tile(view_->graph()->SlotOf(node.quad));
  std::uint64_t regions = 0;
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    if (tile.portals[portal].region == portal &&
        (islands_ == nullptr || islands_->Of(tile, portal) == start_island_) &&
        (start_flooded_ ? start_flood_.regions().Holds(tile, portal)
                        : !unreachable_.Holds(tile, portal))) {
      regions |= RegionBoundary::BitOf(portal);
    }
  }
  return regions;
}

// A boundary leaves out the edges of pockets with no portal, and a start in no region is in one.
const TileEdges* HierarchicalSearch::BoundaryOf(const Node& node) {
  if (start_connection_.empty()) return nullptr;
  const TileCosts& tile = view_->Tile(view_->graph()->SlotOf(node.quad));
  const RegionBoundary* boundary = tile.boundary.load(std::memory_order_acquire);
  return boundary != nullptr && boundary->edges ? &*boundary->edges : nullptr;
}

Aim HierarchicalSearch::AimAt(Point place) {
  closest_.SetPoint(*collider_, place);
  to_closest_.Set(closest_, view_->collider(), view_->terrain());
  return {closest_, to_closest_, kInfinity, shortcuts_};
}

// An island has one closest point, whoever asks. Its number only says that this one is worth a try:
// there are no links, so a start that reaches the point is on its island.
Task<bool> HierarchicalSearch::FindClosest(Point focus) {
  seeking_closest_ = true;
  const Hash question = MixPoint(Mix(view_->hash(), start_island_), focus);
  const bool may_share = islands_ != nullptr;
  bool found = false;
  if (may_share && question == last_question_ &&
      Distance(last_closest_, focus) < Distance(start_, focus) - collider_->body().slack()) {
    found = co_await Find(AimAt(last_closest_));
  }
  if (!found) found = co_await ScanForClosest(focus);
  if (found && may_share) {
    last_question_ = question;
    last_closest_ = closest_.boxes()[0].min;
  }
  co_return found;
}

// Tries the places nearest the focus in turn. Each failure rules out a whole island, or shows that
// the start is shut in and so where to look.
Task<bool> HierarchicalSearch::ScanForClosest(Point focus) {
  ScanFilter filter;
  filter.wanted = [this](const Node& node) { return RegionsNotRuledOut(node); };
  filter.edges = [this](const Node& node) { return BoundaryOf(node); };
  BoundaryScan scan(*collider_, view_->tiling(), focus,
                    Distance(start_, focus) - collider_->body().slack(), filter);
  bool knows_start_tile = false;
  for (std::size_t failures = 0; !scan.done();) {
    if (proof_.side == UnreachabilityProof::Side::kStart && !start_flooded_ && !on_other_islands_) {
      co_await FloodStart(kToTheEnd, kEverywhere);
      scan.Reconsider();
    }
    while (!pacer_->budget().TakeStep()) co_await pacer_->Pause();
    const Node* tile = scan.NextTile();
    if (tile != nullptr && !IsReadyToScan(*tile)) co_await PrepareToScan(*tile);
    const std::optional<Point> place = scan.Step(pacer_->budget());
    if (!place || (knows_start_tile && !corners_.CanStepTo(*place))) continue;
    const Aim aim = AimAt(*place);
    if (co_await Find(aim)) co_return true;
    pacer_->budget().NoteSlowWork();
    // With no portal to leave by, one search that fails has been everywhere that there is to go.
    if (start_connection_.empty() && !std::exchange(knows_start_tile, true) &&
        stage_ != Stage::kAmongWaypoints) {
      if (co_await SearchStartTile(aim)) co_return true;
    }
    if (goal_proof_ == Proof::kUnreachable) scan.Reconsider();
    // There may be countless islands in the way, and the start's own may be as small as they are.
    if (++failures > 1 && !start_flooded_ && islands_ == nullptr) {
      co_await FloodStart(1, kEverywhere);
      if (start_flooded_) scan.Reconsider();
    }
  }
  co_return false;
}

}  // namespace tusk::internal
