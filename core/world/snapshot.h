// One version of the world.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/world/cost_cells.h"
#include "core/world/quadtree.h"

namespace tusk::internal {

class Sheets;

// Immutable, so any thread may read one while the game edits on.
class Snapshot {
 public:
  // Nothing, not even the floor.
  explicit Snapshot(const Box& bounds, Version version = 0, bool has_ground = true);

  // The next version. Its resolution follows the content, but only in large jumps, since a new one
  // makes all tile costs stale.
  std::shared_ptr<const Snapshot> Edited(std::span<const ShapePtr> added,
                                         std::span<const ShapePtr> removed,
                                         std::vector<PlacedCells> cost_grids = {}) const;
  // The same for an atlas. Within the `touched` boxes anything may have changed, and opened.
  std::shared_ptr<const Snapshot> EditedAtlas(std::shared_ptr<const Sheets> sheets,
                                              std::span<const ShapePtr> added,
                                              std::span<const ShapePtr> removed,
                                              std::span<const Box> touched,
                                              std::vector<PlacedCells> cost_grids) const;
  // This version, with exactly the resolution that a new world would have.
  std::shared_ptr<const Snapshot> WithFreshResolution() const;

  Version version() const { return version_; }
  const Box& bounds() const { return bounds_; }
  const Node& root() const { return *root_; }
  // The resolution: gaps under twice this are shut.
  double epsilon() const { return epsilon_; }
  // A typical length of an obstacle's edge, for defaults that follow the map.
  double grain() const;
  std::size_t bytes() const;

  bool has_ground() const { return has_ground_; }
  // Whether heights matter. Searches then run on an atlas of this world, and not on it.
  bool has_floors() const { return !has_ground_ || elevated_shapes_ > 0; }

  // Null unless this is an atlas.
  const Sheets* sheets() const { return sheets_.get(); }

  // Whether it has any, or seams.
  bool has_links() const { return !links_->empty() || sheets_; }
  // Sorted by hash, and without those of seams.
  std::span<const ShapePtr> links() const { return *links_; }
  std::span<const PlacedCells> cost_grids() const { return cost_grids_; }

  struct Difference {
    std::vector<ShapePtr> added;
    std::vector<ShapePtr> removed;
  };
  // The shapes that it has gained and lost since an earlier version, or since nothing. They come in
  // no fixed order.
  Difference DifferenceFrom(const Snapshot* earlier) const;

  // These may report more than happened, never less. Boxes are the features' own.
  bool ChangedSince(Version version, const Box& box) const;
  bool OpenedSince(Version version, const Box& box) const;
  std::vector<Change> ChangesSince(Version version) const;
  // Those three leave out the cells of cost grids, which are the subject of these two. With
  // `rules`, only the grids that they price count.
  bool RepricedSince(Version version, const Box& box, const Rules* rules = nullptr) const;
  std::vector<Box> RepricingsSince(Version version, const Rules* rules = nullptr) const;

 private:
  static constexpr int kOctaves = 96;

  std::shared_ptr<Snapshot> Next(Version version, std::span<const ShapePtr> added,
                                 std::span<const ShapePtr> removed,
                                 std::vector<PlacedCells> cost_grids) const;
  void CountSizes(std::span<const ShapePtr> shapes, int sign);
  void ListLinks(std::span<const ShapePtr> added, std::span<const ShapePtr> removed);
  double FreshEpsilon() const;

  Version version_ = 0;
  Box bounds_;
  NodePtr root_;
  std::shared_ptr<const Sheets> sheets_;
  double epsilon_ = 0;
  Version epsilon_since_ = 0;  // A new resolution is a change everywhere.
  std::size_t shape_bytes_ = 0;
  bool has_ground_ = true;
  std::int64_t elevated_shapes_ = 0;
  std::array<std::int32_t, kOctaves> edges_by_octave_{};
  std::shared_ptr<const std::vector<ShapePtr>> links_;
  std::vector<PlacedCells> cost_grids_;
};

}  // namespace tusk::internal
