// One version of the world.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/world/quadtree.h"

namespace tusk::internal {

// Immutable, so any thread may read one while the game edits on.
class Snapshot {
 public:
  // Version 0: nothing, not even the floor.
  explicit Snapshot(const Box& bounds);

  // The next version. The resolution follows the content, but only in large jumps, since a change
  // voids every survey.
  std::shared_ptr<const Snapshot> Edited(std::span<const ShapePtr> added,
                                         std::span<const ShapePtr> removed) const;
  // This version, with exactly the resolution that a new world would have.
  std::shared_ptr<const Snapshot> WithFreshResolution() const;

  Version version() const { return version_; }
  const Box& bounds() const { return bounds_; }
  const Node& root() const { return *root_; }
  // The resolution: gaps under twice this are shut.
  double epsilon() const { return epsilon_; }
  // A typical length of an obstacle's edge, for defaults that follow the map.
  double grain() const;
  std::size_t bytes() const { return root_->bytes + shape_bytes_; }

  // In an order that their history has no part in.
  std::span<const ShapePtr> links() const { return *links_; }
  // How many features have this tag.
  std::int64_t CountOf(Tag tag) const;

  // These may report more than happened, never less. Boxes are the features' own.
  bool ChangedSince(Version version, const Box& box) const;
  bool OpenedSince(Version version, const Box& box) const;
  std::vector<Change> ChangesSince(Version version) const;

 private:
  using TagCounts = std::map<Tag, std::int64_t>;
  static constexpr int kOctaves = 96;

  void CountSizes(std::span<const ShapePtr> shapes, int sign);
  void CountTags(std::span<const ShapePtr> added, std::span<const ShapePtr> removed);
  void ListLinks(std::span<const ShapePtr> added, std::span<const ShapePtr> removed);
  double FreshEpsilon() const;

  Version version_ = 0;
  Box bounds_;
  NodePtr root_;
  double epsilon_ = 0;
  Version epsilon_since_ = 0;  // A new resolution is a change everywhere.
  std::size_t shape_bytes_ = 0;
  std::array<std::int32_t, kOctaves> edges_by_octave_{};
  std::shared_ptr<const std::vector<ShapePtr>> links_;
  std::shared_ptr<const TagCounts> tag_counts_;
};

}  // namespace tusk::internal
