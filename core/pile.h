// Obstacles of about one size in about one place, most of which the rest hide.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <vector>

#include "core/cover.h"

namespace tusk::internal {

// The figures that it shows have the same union as all that it was given.
class Pile {
 public:
  // `hub` should lie inside most of them.
  explicit Pile(Point hub) : hub_(hub) {}

  bool empty() const { return members_.empty(); }
  void Add(const FigurePtr& figure);
  void Remove(const Figure& figure);
  // After Add and Remove: appends what is now to be shown, and what no longer is.
  void Settle(std::vector<FigurePtr>& shown, std::vector<FigurePtr>& hidden);
  const std::vector<FigurePtr>& shown() const { return shown_; }

 private:
  // One figure stands for all that are equal to it.
  struct Member {
    FigurePtr figure;
    std::size_t count = 0;
  };

  void Consider(const FigurePtr& figure);
  void Thin();
  // By the covers other than its own.
  bool IsHidden(const Figure& figure);
  template <class Curve>
  bool IsHeld(const Curve& curve, const Figure& own, int halvings);

  Point hub_;
  absl::flat_hash_map<Digest, Member> members_;
  std::vector<FigurePtr> shown_;  // In the order of their digests, once settled.
  std::vector<Cover> covers_;     // Among those shown.
  std::size_t cover_count_ = 0;   // When it last settled.
  std::size_t covers_when_thinned_ = 0;
  Outline outline_;

  // Since it last settled.
  std::vector<FigurePtr> new_;
  std::vector<Digest> gone_;
};

}  // namespace tusk::internal
