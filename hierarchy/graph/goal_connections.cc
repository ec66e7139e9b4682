#include "hierarchy/graph/goal_connections.h"

#include <algorithm>

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxTilesAtOnce = 24;

}  // namespace

void GoalConnections::Reset(GraphView& view, const Target& target) {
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

EndpointConnection& GoalConnections::Add(const TileCosts& survey) {
  if (count_ == connections_.size()) connections_.emplace_back();
  if (count_ == 0) first_connection_ = 0;
  EndpointConnection& connection = connections_[count_++];
  connection.Reset(survey);
  return connection;
}

const EndpointConnection& GoalConnections::Make(const TileCosts& tile) {
  const bool is_only = count_ == 0 && target_->is_one_point();
  const Hash inputs =
      is_only ? MixPoint(MixPoint(view_->hash(), tile.slot->quad.center), target_->boxes()[0].min)
              : 0;
  // Agents that are bound for one place tend to ask one after another.
  if (is_only && inputs == first_connection_) {
    connections_[count_++].Rebind(tile);
    return connections_[0];
  }
  EndpointConnection& connection = Add(tile);
  target_->FindPart(tile.slot->quad.box(), part_);
  connection.AddTarget(view_->StepperIn(tile), *target_, part_);
  if (is_only) first_connection_ = inputs;
  return connection;
}

}  // namespace tusk::internal
