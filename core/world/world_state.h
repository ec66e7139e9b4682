// What a World holds: its features by id, and the snapshots made from them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "core/geometry/collision_shape.h"
#include "core/world/overlap_clusters.h"
#include "core/world/snapshot.h"
#include "tusk/world.h"

namespace tusk::internal {

// Edits collect until Publish applies them all in one pass, as one version.
class WorldState {
 public:
  struct Slot {
    ShapePtr shape;      // Null while the slot is free.
    ShapePtr published;  // What the latest snapshot holds for this slot.
    std::uint32_t generation = 1;
    bool enabled = true;
    bool edited = false;

    ShapePtr wanted() const { return enabled ? shape : nullptr; }
  };

  // All that a saved game needs to make the world again, with the same ids and version.
  struct Contents {
    ShapePtr floor{};
    std::vector<Slot> slots{};
    std::vector<std::uint32_t> free_slots{};
    Version version = 0;
    std::map<std::uint32_t, CostCells::Ptr> cells{};  // For just the slots that hold cost grids.
    bool has_ground = true;
  };

  static WorldState& Of(World& world) { return *world.state_; }
  static Result<World> OnFloor(const std::vector<Polygon>& floor, bool has_ground = true);
  // Fails on contents that Export cannot have given.
  static Result<World> Import(Contents contents);
  // Every edit must have been published.
  Contents Export() const {
    return {floor_, slots_, free_slots_, snapshot_->version(), cells_, has_ground_};
  }

  explicit WorldState(ShapePtr floor);

  // The world as it now is. Makes a new version only if something was edited.
  const std::shared_ptr<const Snapshot>& Publish();
  // Makes the resolution and the overlap clusters what a world built afresh with the same features
  // would have.
  void ForgetHistory();

  // Fails on an id that is null, removed or from nowhere. What is switched off is found too.
  Result<ShapePtr> Find(ObstacleId id) const;
  ObstacleId Add(ShapePtr shape);
  // Gives the null id for a shape that was refused, with the reason in `why`.
  ObstacleId Add(Result<ShapePtr> shape, Error* why);
  // These take an id that Find has found.
  void Remove(ObstacleId id);
  void Replace(ObstacleId id, ShapePtr shape);
  void SetEnabled(ObstacleId id, bool enabled);
  Result<> SetCosts(ObstacleId id, int x, int y, int width, std::span<const float> multipliers);

  Result<ObstacleId> AddCostGrid(const CostGrid& grid);

  const Box& bounds() const { return floor_->box(); }

 private:
  Slot& Edit(ObstacleId id);
  std::vector<PlacedCells> CostGrids() const;
  Version next_version() const { return snapshot_ ? snapshot_->version() + 1 : first_version_; }

  ShapePtr floor_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<std::uint32_t> edited_slots_;
  std::map<std::uint32_t, CostCells::Ptr> cells_;  // By the slot of each cost grid.
  bool repriced_ = false;                          // Since Publish.
  Version first_version_ = 1;
  bool has_ground_ = true;
  OverlapClusters clusters_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace tusk::internal
