// What is solid in each column of the plan, for one walker and bodies of any width.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/geometry/collision_shape.h"
#include "core/world/sheets.h"

namespace tusk::internal {

// The heights that a layer or mesh spans.
Heights HeightsOfFloors(const CollisionShape& source);

// Makes tiles on first use. Each layer and mesh is rasterised by itself, so an edit costs only its
// own triangles. Safe from any thread.
class SolidStore {
 public:
  SolidStore(const Gait& gait, bool has_ground) : gait_(gait), has_ground_(has_ground) {}

  const Gait& gait() const { return gait_; }
  // `sources` has every layer and mesh that touches the tile, in order of hash.
  std::shared_ptr<const SolidTile> Tile(CellIndex index, std::span<const ShapePtr> sources);
  // How many times a layer or mesh has been rasterised for a tile.
  std::uint64_t rasterised() const { return rasterised_; }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Span {
    std::uint16_t column;
    Surface top;
    float low;
    float high;
  };
  struct Part {
    Hash source;
    std::vector<Span> spans;
  };
  struct Entry {
    std::vector<Part> parts;
    std::shared_ptr<const SolidTile> merged;

    std::size_t bytes() const;
  };

  std::vector<Span> RasteriseLayer(const CollisionShape& layer, Point corner) const;
  std::vector<Span> RasteriseMesh(const CollisionShape& shape, const Box& box) const;
  SolidTile Merge(std::span<const Part> parts) const;

  const Gait gait_;
  const bool has_ground_;
  std::atomic<std::uint64_t> rasterised_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  std::mutex mutex_;
  absl::flat_hash_map<CellIndex, Entry> entries_;
};

}  // namespace tusk::internal
