#include "core/world/world_state.h"

#include <string>
#include <utility>

namespace tusk::internal {
namespace {

// An id is a slot's generation above its index.
std::uint32_t IndexOf(ObstacleId id) { return static_cast<std::uint32_t>(id.value); }
std::uint32_t GenerationOf(ObstacleId id) { return static_cast<std::uint32_t>(id.value >> 32U); }

}  // namespace

Result<World> WorldState::OnFloor(const std::vector<Polygon>& floor, bool has_ground) {
  Result<ShapePtr> shape = CollisionShape::OfFloor(floor);
  if (!shape) return shape.error();
  return Import({.floor = *std::move(shape), .version = 1, .has_ground = has_ground});
}

Result<World> WorldState::Import(Contents contents) {
  const ShapePtr& floor = contents.floor;
  if (!floor || floor->role() != Role::kFloor) return Error{"the world has no floor"};
  if (contents.version == 0 || contents.version >> 62U != 0)
    return Error{"no world has that version"};
  const Point size = floor->box().max - floor->box().min;
  const double magnitude = std::max(Length(floor->box().max), 1e-3);
  if (std::min(size.x, size.y) <= magnitude * 1e-10) {
    return Error{"the world must have a width and a height"};
  }
  auto state = std::make_unique<WorldState>(floor);
  for (std::uint32_t i = 0; i < contents.slots.size(); ++i) {
    Slot& slot = contents.slots[i];
    if (slot.shape && slot.shape->role() == Role::kFloor) return Error{"the world has two floors"};
    slot.published = nullptr;
    slot.edited = slot.shape != nullptr;
    if (!slot.edited) continue;
    slot.shape->set_id({std::uint64_t{slot.generation} << 32U | i});
    state->edited_slots_.push_back(i);
  }
  std::vector<bool> listed(contents.slots.size());
  for (const std::uint32_t i : contents.free_slots) {
    if (i >= listed.size() || listed[i] || contents.slots[i].shape)
      return Error{"a free id is in use"};
    listed[i] = true;
  }
  state->slots_ = std::move(contents.slots);
  state->free_slots_ = std::move(contents.free_slots);
  state->cells_ = std::move(contents.cells);
  state->first_version_ = contents.version;
  state->has_ground_ = contents.has_ground;
  return World(std::move(state));
}

WorldState::WorldState(ShapePtr floor) : floor_(std::move(floor)) {}

const std::shared_ptr<const Snapshot>& WorldState::Publish() {
  if (snapshot_ && edited_slots_.empty() && !repriced_) return snapshot_;
  std::vector<ShapePtr> added;
  std::vector<ShapePtr> removed;
  for (const std::uint32_t index : edited_slots_) {
    const Slot& slot = slots_[index];
    if (slot.wanted() == slot.published) continue;
    if (slot.published) removed.push_back(slot.published);
    if (slot.wanted()) added.push_back(slot.shape);
  }
  const bool changed = std::exchange(repriced_, false) || !added.empty() || !removed.empty();
  clusters_.Sift(added, removed);
  if (!snapshot_) {
    added.push_back(floor_);
    snapshot_ = Snapshot(bounds(), first_version_ - 1, has_ground_).Edited(added, {}, CostGrids());
  } else if (changed) {
    snapshot_ = snapshot_->Edited(added, removed, CostGrids());
  }
  for (const std::uint32_t index : edited_slots_) {
    Slot& slot = slots_[index];
    slot.published = slot.wanted();
    slot.edited = false;
  }
  edited_slots_.clear();
  return snapshot_;
}

void WorldState::ForgetHistory() {
  Publish();
  std::vector<ShapePtr> shapes;
  for (const Slot& slot : slots_) {
    if (slot.published) shapes.push_back(slot.published);
  }
  std::vector<ShapePtr> removed;
  clusters_.SiftAfresh(shapes, removed);
  if (!shapes.empty() || !removed.empty())
    snapshot_ = snapshot_->Edited(shapes, removed, CostGrids());
  snapshot_ = snapshot_->WithFreshResolution();
}

Result<ShapePtr> WorldState::Find(ObstacleId id) const {
  if (!id) return Error{"the obstacle id is null"};
  if (IndexOf(id) >= slots_.size() || slots_[IndexOf(id)].generation != GenerationOf(id) ||
      !slots_[IndexOf(id)].shape) {
    return Error{"obstacle " + std::to_string(id.value) + " was removed, or is not of this world"};
  }
  return slots_[IndexOf(id)].shape;
}

ObstacleId WorldState::Add(ShapePtr shape) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = free_slots_.back();
  free_slots_.pop_back();
  const ObstacleId id{std::uint64_t{slots_[index].generation} << 32U | index};
  Replace(id, std::move(shape));
  slots_[index].enabled = true;
  return id;
}

ObstacleId WorldState::Add(Result<ShapePtr> shape, Error* why) {
  if (shape) return Add(*std::move(shape));
  if (why != nullptr) *why = shape.error();
  return {};
}

void WorldState::Remove(ObstacleId id) {
  Slot& slot = Edit(id);
  slot.shape = nullptr;
  cells_.erase(IndexOf(id));
  // A slot that has run through its generations is never used again.
  if (++slot.generation != 0) free_slots_.push_back(IndexOf(id));
}

void WorldState::Replace(ObstacleId id, ShapePtr shape) {
  if (shape->role() != Role::kCostGrid) cells_.erase(IndexOf(id));
  shape->set_id(id);
  Edit(id).shape = std::move(shape);
}

void WorldState::SetEnabled(ObstacleId id, bool enabled) { Edit(id).enabled = enabled; }

Result<ObstacleId> WorldState::AddCostGrid(const CostGrid& grid) {
  const std::int64_t count = std::int64_t{grid.width} * grid.height;
  if (grid.width <= 0 || grid.height <= 0 || count > CostCells::kMostCells)
    return Error{"a cost grid must have from 1 to " + std::to_string(CostCells::kMostCells) +
                 " cells"};
  if (!grid.multipliers.empty() && std::ssize(grid.multipliers) != count) {
    return Error{"a cost grid of " + std::to_string(count) + " cells cannot have " +
                 std::to_string(grid.multipliers.size()) + " multipliers"};
  }
  Result<ShapePtr> shape = CollisionShape::OfCostGrid(grid);
  if (!shape) return shape.error();
  const CostCells ones(grid.width, grid.height);
  const Result<CostCells::Ptr> cells = ones.Written(0, 0, grid.width, grid.multipliers, 0);
  if (!cells) return cells.error();
  const ObstacleId id = Add(*std::move(shape));
  cells_[IndexOf(id)] = *cells ? *cells : std::make_shared<const CostCells>(ones);
  return id;
}

Result<> WorldState::SetCosts(ObstacleId id, int x, int y, int width,
                              std::span<const float> multipliers) {
  const auto cells = cells_.find(IndexOf(id));
  if (cells == cells_.end())
    return Error{"feature " + std::to_string(id.value) + " is not a cost grid"};
  const Result<CostCells::Ptr> written =
      cells->second->Written(x, y, width, multipliers, next_version());
  if (!written) return written.error();
  if (*written) cells->second = *written;
  repriced_ = repriced_ || *written;
  return {};
}

std::vector<PlacedCells> WorldState::CostGrids() const {
  std::vector<PlacedCells> grids;
  for (const auto& [index, cells] : cells_) {
    if (slots_[index].enabled) grids.push_back({slots_[index].shape, cells});
  }
  return grids;
}

WorldState::Slot& WorldState::Edit(ObstacleId id) {
  Slot& slot = slots_[IndexOf(id)];
  if (!std::exchange(slot.edited, true)) edited_slots_.push_back(IndexOf(id));
  return slot;
}

}  // namespace tusk::internal
