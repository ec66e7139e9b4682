#include "hierarchy/exits.h"

#include <algorithm>

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxTilesAtOnce = 24;

}  // namespace

void Exits::Reset(GraphView& view, const Target& target) {
  view_ = &view;
  target_ = &target;
  count_ = 0;
  tiles_.clear();
  wide_ = false;
  if (target.is_one_point() && target.Touches(view.tiling().root().quad.box())) {
    tiles_.push_back(&view.SlotAt(target.boxes()[0].min));
    return;
  }
  const Tiling& tiling = view.tiling();
  const auto is_stop = [&](const Node& node) { return wide_ || tiling.IsTile(node); };
  for (const Box& box : target.boxes()) {
    ForEachNodeIn(tiling.root(), box, is_stop, [&](const Node& tile) {
      if (wide_ || !target.Touches(tile.quad.box())) return;
      Slot* slot = &view.graph()->SlotOf(tile.quad);
      if (std::find(tiles_.begin(), tiles_.end(), slot) == tiles_.end()) tiles_.push_back(slot);
      wide_ = tiles_.size() > kMaxTilesAtOnce;
    });
  }
  if (wide_) tiles_.clear();
}

Join& Exits::Add(const Survey& survey) {
  if (count_ == joins_.size()) joins_.emplace_back();
  if (count_ == 0) first_join_ = 0;
  Join& join = joins_[count_++];
  join.Reset(survey);
  return join;
}

const Join& Exits::Make(const Survey& tile) {
  const bool is_only = count_ == 0 && target_->is_one_point();
  const Digest inputs =
      is_only ? MixPoint(MixPoint(view_->digest(), tile.slot->quad.center), target_->boxes()[0].min)
              : 0;
  // Agents that are bound for one place tend to ask one after another.
  if (is_only && inputs == first_join_) {
    joins_[count_++].Rebind(tile);
    return joins_[0];
  }
  Join& join = Add(tile);
  target_->FindPart(tile.slot->quad.box(), part_);
  join.AddTarget(view_->StepperIn(tile), *target_, part_);
  if (is_only) first_join_ = inputs;
  return join;
}

}  // namespace tusk::internal
