// Obstacles of about one size in about one place, most of which the rest hide.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <vector>

#include "core/geometry/cover.h"

namespace tusk::internal {

// The shapes that it shows have the same union as all that it was given.
class OverlapCluster {
 public:
  // `hub` should lie inside most of them.
  explicit OverlapCluster(Point hub) : hub_(hub) {}

  bool empty() const { return members_.empty(); }
  void Add(const ShapePtr& shape);
  void Remove(const CollisionShape& shape);
  // After Add and Remove: appends what is now to be shown, and what no longer is.
  void Settle(std::vector<ShapePtr>& shown, std::vector<ShapePtr>& hidden);
  const std::vector<ShapePtr>& shown() const { return shown_; }

 private:
  // One shape stands for all that are equal to it.
  struct Member {
    ShapePtr shape;
    std::size_t count = 0;
  };

  void Consider(const ShapePtr& shape);
  void Thin();
  // By the covers other than its own.
  bool IsHidden(const CollisionShape& shape);
  template <class Curve>
  bool IsHeld(const Curve& curve, const CollisionShape& own, int halvings);

  Point hub_;
  absl::flat_hash_map<Hash, Member> members_;
  std::vector<ShapePtr> shown_;  // In the order of their hashes, once settled.
  std::vector<Cover> covers_;    // Among those shown.
  std::size_t cover_count_ = 0;  // When it last settled.
  std::size_t covers_when_thinned_ = 0;
  Outline outline_;

  // Since it last settled.
  std::vector<ShapePtr> new_;
  std::vector<Hash> gone_;
};

}  // namespace tusk::internal
