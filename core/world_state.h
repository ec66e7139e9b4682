// What a World holds: its features by id, and the snapshots made from them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/figure.h"
#include "core/piles.h"
#include "core/snapshot.h"
#include "tusk/world.h"

namespace tusk::internal {

// Edits pile up until Publish applies them all in one pass, as one version.
class WorldState {
 public:
  static WorldState& Of(World& world) { return *world.state_; }
  static Result<World> OnFloor(const std::vector<Polygon>& floor);

  explicit WorldState(FigurePtr floor);

  // The world as it now is. Makes a new version only if something was edited.
  const std::shared_ptr<const Snapshot>& Publish();
  // Makes the resolution and the piles what a world built afresh with the same features would have.
  void ForgetHistory();

  // Fails on an id that is null, removed or from nowhere. What is switched off is found too.
  Result<FigurePtr> Find(ObstacleId id) const;
  ObstacleId Add(FigurePtr figure);
  // These take an id that Find has found.
  void Remove(ObstacleId id);
  void Replace(ObstacleId id, FigurePtr figure);
  void SetEnabled(ObstacleId id, bool enabled);

  const Box& bounds() const { return floor_->box(); }

 private:
  struct Slot {
    FigurePtr figure;     // Null while the slot is free.
    FigurePtr published;  // What the latest snapshot holds for this slot.
    std::uint32_t generation = 1;
    bool enabled = true;
    bool edited = false;

    FigurePtr wanted() const { return enabled ? figure : nullptr; }
  };

  Slot& Edit(ObstacleId id);

  FigurePtr floor_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<std::uint32_t> edited_slots_;
  Piles piles_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace tusk::internal
