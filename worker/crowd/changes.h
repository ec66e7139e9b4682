// The edits since one version of the world, in a form that is quick to hold against many routes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/vec.h"
#include "tusk/service.h"

namespace tusk::internal::crowd {

// It may overstate what changed, and never understates it.
class Changes {
 public:
  // Leaves out the rewriting of cost grids, which concerns only those who price them.
  Changes(const Service& service, std::uint64_t since) : since_(since) {
    for (const WorldChange& change : service.ChangesSince(since)) {
      if (!change.price_only) Add(change);
    }
  }
  explicit Changes(std::span<const WorldChange> changes) {
    for (const WorldChange& change : changes) Add(change);
  }
  // For when the rules have changed, and so anything may have.
  static Changes Everything() { return {}; }

  std::uint64_t since() const { return since_; }
  std::span<const WorldChange> all() const { return all_; }
  bool Touch(const Box& area) const {
    return std::any_of(all_.begin(), all_.end(),
                       [&](const WorldChange& change) { return Overlap(change.box, area); });
  }
  bool Open() const {
    return std::any_of(all_.begin(), all_.end(), [](const WorldChange& c) { return c.opens; });
  }
  double DistanceTo(Point p) const {
    double distance = kInfinity;
    for (const WorldChange& change : all_)
      distance = std::min(distance, DistanceToBox(p, change.box));
    return distance;
  }

 private:
  static constexpr std::size_t kMostBoxes = 64;

  Changes() : all_{{kEverywhere, true}} {}

  // Beyond the limit, a box is merged with the one that it stretches least.
  void Add(const WorldChange& change) {
    if (all_.size() < kMostBoxes) return all_.push_back(change);
    WorldChange& nearest =
        *std::min_element(all_.begin(), all_.end(), [&](const auto& a, const auto& b) {
          return LongerSide(Union(a.box, change.box)) < LongerSide(Union(b.box, change.box));
        });
    nearest = {Union(nearest.box, change.box), nearest.opens || change.opens};
  }

  std::uint64_t since_ = 0;
  std::vector<WorldChange> all_;
};

}  // namespace tusk::internal::crowd
