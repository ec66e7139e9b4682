#include "hierarchy/search/reachability.h"

namespace tusk::internal {
namespace {

using Side = UnreachabilityProof::Side;

std::uint64_t RegionOf(const TileCosts& tile, std::size_t portal) {
  return std::uint64_t{tile.slot->id} << 16U | tile.portals[portal].region;
}

}  // namespace

void Flood::Begin(GraphView& view, bool backward) {
  view_ = &view;
  backward_ = backward;
  regions_.clear();
  queue_.clear();
  next_ = 0;
  box_ = kEmptyBox;
}

void Flood::Seed(const EndpointConnection& end) {
  box_ = Union(box_, end.tile().box());
  for (std::size_t portal = 0; portal < end.tile().portal_count(); ++portal) {
    if (end.Reaches(portal)) Add(end.tile(), portal);
  }
}

void Flood::Add(const TileCosts& tile, std::size_t portal) {
  if (regions_.insert(RegionOf(tile, portal)).second)
    queue_.push_back({&tile, tile.portals[portal].region});
}

bool Flood::Step(Budget& budget) {
  const auto [tile, region] = queue_[next_];
  for (std::size_t portal = 0; portal < tile->portal_count(); ++portal) {
    const TileCosts::Border& border = tile->BorderOf(portal);
    if (tile->portals[portal].region != region || !GraphView::MayCross(border, backward_)) continue;
    const TileCosts* beyond = view_->TileWithin(view_->Beyond(border, {}), budget);
    if (beyond == nullptr) return false;
    // Even if a link's far end is blocked, since clearing that would open a way.
    box_ = Union(box_, beyond->box());
    if (const auto twin = GraphView::Twin(*tile, portal, *beyond)) Add(*beyond, *twin);
  }
  ++next_;
  return true;
}

Task<bool> Flood::Spread(Pacer& pacer, std::size_t steps, Box within) {
  for (; steps > 0 && next_ < queue_.size() && Contains(within, box_); --steps) {
    while (!pacer.budget().TakeStep()) co_await pacer.Pause();
    while (!Step(pacer.budget())) co_await pacer.Pause();
  }
  co_return next_ == queue_.size();
}

void Reachability::Begin(Pacer& pacer, GraphView& view, const EndpointConnection& start,
                         double reach, const Islands* islands) {
  pacer_ = &pacer;
  view_ = &view;
  start_ = &start;
  reach_ = reach;
  start_seeded_ = start_flooded_ = exhausted_ = false;
  if (!ruled_out_.empty()) ruled_out_.clear();
  const std::optional<std::size_t> portal = start.FirstReached();
  islands_ = portal ? islands : nullptr;
  if (islands_ != nullptr) start_island_ = islands_->Of(start.tile(), *portal);
}

void Reachability::AimAt(const Target& target, const GoalConnections& goals) {
  target_ = &target;
  goals_ = &goals;
  goal_ = Goal::kNotFlooded;
}

void Reachability::Prove(Side side, Box enclosure) {
  if (side == Side::kGoal) {
    for (const Box& own : target_->boxes()) enclosure = Union(enclosure, own);
  }
  proof_ = {side, Grown(enclosure, reach_)};
  exhausted_ = false;
}

void Reachability::NoteExhausted(const Box& entered) {
  Prove(Side::kStart, entered);
  exhausted_ = true;
}

bool Reachability::MayReach(const TileCosts& tile, std::size_t portal) const {
  if (islands_ != nullptr && islands_->Of(tile, portal) != start_island_) return false;
  return start_flooded_ ? start_flood_.regions().contains(RegionOf(tile, portal))
                        : !ruled_out_.contains(RegionOf(tile, portal));
}

bool Reachability::MayReachInto(const Box& box) const {
  if (starts_in_pocket()) return Contains(box, start_->tile().slot->quad.center);
  return (!start_flooded_ || Overlap(box, start_flood_.box())) &&
         (islands_ == nullptr || Overlap(box, islands_->boxes[start_island_]));
}

bool Reachability::RulesOutGoal() {
  if (goals_->is_wide()) return false;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < goals_->size(); ++i) {
    const TileCosts& tile = (*goals_)[i].tile();
    box = Union(box, tile.box());
    for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
      if (!(*goals_)[i].Reaches(portal)) continue;
      if (MayReach(tile, portal)) return false;
      if (islands_ != nullptr) box = Union(box, islands_->boxes[islands_->Of(tile, portal)]);
    }
  }
  // The smaller side's proof outlasts more edits.
  if (islands_ != nullptr && LongerSide(islands_->boxes[start_island_]) < LongerSide(box)) {
    Prove(Side::kStart, islands_->boxes[start_island_]);
  } else {
    Prove(Side::kGoal, box);
  }
  return true;
}

Task<bool> Reachability::FloodGoal(std::size_t steps, Box within) {
  if (goal_ > Goal::kFlooding || goals_->is_wide() || start_flooded_) co_return has_flooded_goal();
  if (std::exchange(goal_, Goal::kFlooding) == Goal::kNotFlooded) {
    goal_flood_.Begin(*view_, true);
    for (std::size_t i = 0; i < goals_->size(); ++i) goal_flood_.Seed((*goals_)[i]);
  }
  const bool complete = co_await goal_flood_.Spread(*pacer_, steps, within);
  const std::optional<std::size_t> portal = start_->FirstReached();
  if (portal && goal_flood_.regions().contains(RegionOf(start_->tile(), *portal))) {
    goal_ = Goal::kConnected;
  } else if (complete) {
    goal_ = Goal::kEnclosed;
    ruled_out_.insert(goal_flood_.regions().begin(), goal_flood_.regions().end());
    Prove(Side::kGoal, goal_flood_.box());
  }
  co_return has_flooded_goal();
}

Task<bool> Reachability::FloodStart(std::size_t steps, Box within) {
  if (!std::exchange(start_seeded_, true)) {
    start_flood_.Begin(*view_, false);
    start_flood_.Seed(*start_);
  }
  start_flooded_ = co_await start_flood_.Spread(*pacer_, steps, within);
  co_return start_flooded_;
}

Task<bool> Reachability::Confirm(UnreachabilityProof suspected) {
  if (suspected.side == Side::kGoal) co_return co_await FloodGoal(kToTheEnd, suspected.box);
  // GCC 12 miscompiles a coroutine that awaits in a condition and has no local variable.
  const bool enclosed = co_await FloodStart(kToTheEnd, suspected.box);
  if (!enclosed || !RulesOutGoal()) co_return false;
  Prove(Side::kStart, start_flood_.box());
  co_return true;
}

}  // namespace tusk::internal
