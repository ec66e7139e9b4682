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
  Changes(const Service& service, std::uint64_t since) : since_(since) {
    for (const WorldChange& change : service.ChangesSince(since)) {
      Add(all_, change.box);
      if (change.opens) Add(openings_, change.box);
    }
  }
  // For when the rules have changed, and so anything may have.
  static Changes Everything() { return {}; }

  std::uint64_t since() const { return since_; }
  bool Touch(const Box& area) const {
    return std::any_of(all_.begin(), all_.end(),
                       [&](const Box& box) { return Overlap(box, area); });
  }
  // Those that may have opened a way or made one cheaper.
  std::span<const Box> openings() const { return openings_; }
  double DistanceTo(Point p) const { return Nearest(all_, p); }
  double DistanceToOpening(Point p) const { return Nearest(openings_, p); }

 private:
  static constexpr std::size_t kMostBoxes = 32;

  Changes() : all_{kEverywhere}, openings_{kEverywhere} {}

  // Beyond the limit, a box is merged with the one that it stretches least.
  static void Add(std::vector<Box>& boxes, const Box& box) {
    if (boxes.size() < kMostBoxes) return boxes.push_back(box);
    Box& nearest = *std::min_element(boxes.begin(), boxes.end(), [&](const Box& a, const Box& b) {
      return LongerSide(Union(a, box)) < LongerSide(Union(b, box));
    });
    nearest = Union(nearest, box);
  }

  static double Nearest(std::span<const Box> boxes, Point p) {
    double distance = kInfinity;
    for (const Box& box : boxes) distance = std::min(distance, DistanceToBox(p, box));
    return distance;
  }

  std::uint64_t since_ = 0;
  std::vector<Box> all_;
  std::vector<Box> openings_;
};

}  // namespace tusk::internal::crowd
