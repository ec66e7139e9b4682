#include "tusk/world.h"

#include <utility>

#include "core/world/world_state.h"

namespace tusk {
namespace {

using internal::CollisionShape;
using internal::ShapePtr;

// Puts change(shape) under `id`, if the id is found and the change is accepted.
template <class Change>
Result<> Rework(internal::WorldState& state, ObstacleId id, const Change& change) {
  const Result<ShapePtr> before = state.Find(id);
  if (!before) return before.error();
  Result<ShapePtr> after = change(**before);
  if (!after) return after.error();
  state.Replace(id, *std::move(after));
  return {};
}

Result<std::vector<Polygon>> FloorOf(const Box& bounds) {
  for (const Point corner : {bounds.min, bounds.max}) {
    if (Result<> checked = internal::CheckPoint(corner, "the bounds"); !checked)
      return checked.error();
  }
  if (bounds.min.x >= bounds.max.x || bounds.min.y >= bounds.max.y) {
    return Error{"the bounds' min must be less than their max"};
  }
  return std::vector<Polygon>{
      {{bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}}}};
}

}  // namespace

Result<World> World::InBounds(const Box& bounds) {
  const Result<std::vector<Polygon>> floor = FloorOf(bounds);
  return floor ? OnFloor(*floor) : floor.error();
}

Result<World> World::WithNoGround(const Box& bounds) {
  const Result<std::vector<Polygon>> floor = FloorOf(bounds);
  return floor ? internal::WorldState::OnFloor(*floor, /*has_ground=*/false) : floor.error();
}

Result<World> World::OnFloor(const std::vector<Polygon>& floor) {
  return internal::WorldState::OnFloor(floor);
}

World::World(std::unique_ptr<internal::WorldState> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World::~World() = default;

ObstacleId World::Add(const Feature& feature, Error* why) {
  return state_->Add(CollisionShape::Of(feature), why);
}

ObstacleId World::AddLayer(const Layer& layer, Error* why) {
  return state_->Add(CollisionShape::OfLayer(layer), why);
}

ObstacleId World::Add(const Shape& shape, Error* why) { return Add(Feature{Obstacle{shape}}, why); }

Result<> World::Remove(ObstacleId id) {
  if (const Result<ShapePtr> found = state_->Find(id); !found) return found.error();
  state_->Remove(id);
  return {};
}

Result<> World::Move(ObstacleId id, Point by) {
  return Rework(*state_, id, [by](const CollisionShape& shape) { return shape.Moved(by); });
}

Result<> World::Raise(ObstacleId id, double by) {
  return Rework(*state_, id, [by](const CollisionShape& shape) { return shape.Raised(by); });
}

Result<> World::Replace(ObstacleId id, const Feature& feature) {
  return Rework(*state_, id,
                [&feature](const CollisionShape&) { return CollisionShape::Of(feature); });
}

Result<> World::SetEnabled(ObstacleId id, bool enabled) {
  if (const Result<ShapePtr> found = state_->Find(id); !found) return found.error();
  state_->SetEnabled(id, enabled);
  return {};
}

Result<> World::SetTags(ObstacleId id, const std::vector<std::string>& tags) {
  return Rework(*state_, id, [&tags](const CollisionShape& shape) { return shape.Retagged(tags); });
}

ObstacleId World::AddCostGrid(const CostGrid& grid, Error* why) {
  const Result<ObstacleId> id = state_->AddCostGrid(grid);
  if (!id && why != nullptr) *why = id.error();
  return id ? *id : ObstacleId();
}

Result<> World::SetCosts(ObstacleId grid, int x, int y, int width,
                         std::span<const float> multipliers) {
  if (const Result<ShapePtr> found = state_->Find(grid); !found) return found.error();
  return state_->SetCosts(grid, x, y, width, multipliers);
}

Box World::bounds() const { return state_->bounds(); }

}  // namespace tusk
