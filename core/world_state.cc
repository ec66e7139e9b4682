#include "core/world_state.h"

#include <string>
#include <utility>

namespace tusk::internal {
namespace {

// An id is a slot's generation above its index.
std::uint32_t IndexOf(ObstacleId id) { return static_cast<std::uint32_t>(id.value); }
std::uint32_t GenerationOf(ObstacleId id) { return static_cast<std::uint32_t>(id.value >> 32U); }

}  // namespace

Result<World> WorldState::OnFloor(const std::vector<Polygon>& floor) {
  Result<FigurePtr> figure = Figure::OfFloor(floor);
  if (!figure) return figure.error();
  const Point size = (*figure)->box().max - (*figure)->box().min;
  const double magnitude = std::max(Length((*figure)->box().max), 1e-3);
  if (std::min(size.x, size.y) <= magnitude * 1e-10) {
    return Error{"the world must have a width and a height"};
  }
  return World(std::make_unique<WorldState>(*std::move(figure)));
}

WorldState::WorldState(FigurePtr floor) : floor_(std::move(floor)) {}

const std::shared_ptr<const Snapshot>& WorldState::Publish() {
  if (snapshot_ && edited_slots_.empty()) return snapshot_;
  std::vector<FigurePtr> added;
  std::vector<FigurePtr> removed;
  for (const std::uint32_t index : edited_slots_) {
    const Slot& slot = slots_[index];
    if (slot.wanted() == slot.published) continue;
    if (slot.published) removed.push_back(slot.published);
    if (slot.wanted()) added.push_back(slot.figure);
  }
  const bool changed = !added.empty() || !removed.empty();
  piles_.Sift(added, removed);
  if (!snapshot_) {
    added.push_back(floor_);
    snapshot_ = Snapshot(bounds()).Edited(added, {});
  } else if (changed) {
    snapshot_ = snapshot_->Edited(added, removed);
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
  std::vector<FigurePtr> figures;
  for (const Slot& slot : slots_) {
    if (slot.published) figures.push_back(slot.published);
  }
  std::vector<FigurePtr> removed;
  piles_.SiftAfresh(figures, removed);
  if (!figures.empty() || !removed.empty()) snapshot_ = snapshot_->Edited(figures, removed);
  snapshot_ = snapshot_->WithFreshResolution();
}

Result<FigurePtr> WorldState::Find(ObstacleId id) const {
  if (!id) return Error{"the obstacle id is null"};
  if (IndexOf(id) >= slots_.size() || slots_[IndexOf(id)].generation != GenerationOf(id) ||
      !slots_[IndexOf(id)].figure) {
    return Error{"obstacle " + std::to_string(id.value) + " was removed, or is not of this world"};
  }
  return slots_[IndexOf(id)].figure;
}

ObstacleId WorldState::Add(FigurePtr figure) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = free_slots_.back();
  free_slots_.pop_back();
  const ObstacleId id{std::uint64_t{slots_[index].generation} << 32U | index};
  Slot& slot = Edit(id);
  slot.figure = std::move(figure);
  slot.enabled = true;
  return id;
}

void WorldState::Remove(ObstacleId id) {
  Slot& slot = Edit(id);
  slot.figure = nullptr;
  // A slot that has run through its generations is never used again.
  if (++slot.generation != 0) free_slots_.push_back(IndexOf(id));
}

void WorldState::Replace(ObstacleId id, FigurePtr figure) { Edit(id).figure = std::move(figure); }

void WorldState::SetEnabled(ObstacleId id, bool enabled) { Edit(id).enabled = enabled; }

WorldState::Slot& WorldState::Edit(ObstacleId id) {
  Slot& slot = slots_[IndexOf(id)];
  if (!std::exchange(slot.edited, true)) edited_slots_.push_back(IndexOf(id));
  return slot;
}

}  // namespace tusk::internal
