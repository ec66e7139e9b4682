#include "hierarchy/search/flood.h"

namespace tusk::internal {

bool Regions::HoldsAll(const EndpointConnection& connection) const {
  for (std::size_t portal = 0; portal < connection.survey().portal_count(); ++portal) {
    if (connection.Reaches(portal) && !Holds(connection.survey(), portal)) return false;
  }
  return true;
}

bool Regions::HoldsAny(const EndpointConnection& connection) const {
  for (std::size_t portal = 0; portal < connection.survey().portal_count(); ++portal) {
    if (connection.Reaches(portal) && Holds(connection.survey(), portal)) return true;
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

void Flood::Seed(const EndpointConnection& connection) {
  box_ = Union(box_, connection.survey().slot->quad.box());
  for (std::size_t portal = 0; portal < connection.survey().portal_count(); ++portal) {
    if (connection.Reaches(portal)) Add(connection.survey(), portal);
  }
}

void Flood::Add(const TileCosts& tile, std::size_t portal) {
  if (!regions_.Add(tile, portal)) return;
  queue_.push_back({&tile, tile.portals[portal].region});
  box_ = Union(box_, tile.slot->quad.box());
}

bool Flood::Step(Budget& budget) {
  const auto [tile, region] = queue_[next_];
  for (const TileCosts::Border& border : tile->borders) {
    if (!GraphView::MayCross(border, backward_)) continue;
    const TileCosts* beyond = nullptr;
    for (std::size_t portal = border.first_portal;
         portal < border.first_portal + border.portal_count; ++portal) {
      if (tile->portals[portal].region != region) continue;
      if (beyond == nullptr) beyond = view_->TileWithin(view_->Beyond(border, {}), budget);
      if (beyond == nullptr) return false;
      if (const std::optional<std::size_t> twin = GraphView::Twin(*tile, portal, *beyond)) {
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
