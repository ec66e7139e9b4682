#include "hierarchy/flood.h"

namespace tusk::internal {

bool Regions::HoldsAll(const Join& join) const {
  for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
    if (join.Reaches(gate) && !Holds(join.survey(), gate)) return false;
  }
  return true;
}

bool Regions::HoldsAny(const Join& join) const {
  for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
    if (join.Reaches(gate) && Holds(join.survey(), gate)) return true;
  }
  return false;
}

void Flood::Begin(GraphView& view, bool backward) {
  view_ = &view;
  backward_ = backward;
  regions_.Clear();
  queue_.clear();
  next_ = 0;
  box_ = kEmptyBox;
}

void Flood::Seed(const Join& join) {
  box_ = Union(box_, join.survey().slot->quad.box());
  for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
    if (join.Reaches(gate)) Add(join.survey(), gate);
  }
}

void Flood::Add(const Survey& tile, std::size_t gate) {
  if (!regions_.Add(tile, gate)) return;
  queue_.push_back({&tile, tile.gates[gate].region});
  box_ = Union(box_, tile.slot->quad.box());
}

bool Flood::Step(Budget& budget) {
  const auto [tile, region] = queue_[next_];
  for (const Survey::Border& border : tile->borders) {
    if (!GraphView::MayCross(border, backward_)) continue;
    const Survey* beyond = nullptr;
    for (std::size_t gate = border.first_gate; gate < border.first_gate + border.gate_count;
         ++gate) {
      if (tile->gates[gate].region != region) continue;
      if (beyond == nullptr) beyond = view_->TileWithin(view_->Beyond(border, {}), budget);
      if (beyond == nullptr) return false;
      if (const std::optional<std::size_t> twin = GraphView::Twin(*tile, gate, *beyond)) {
        Add(*beyond, *twin);
      } else {  // Clearing the far end of this link would open a way.
        box_ = Union(box_, beyond->slot->quad.box());
      }
    }
  }
  ++next_;
  return true;
}

}  // namespace tusk::internal
