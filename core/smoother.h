// Turns a search's track into the path that is handed out.
#pragma once

#include <span>
#include <vector>

#include "core/stepper.h"
#include "core/target.h"
#include "core/tightener.h"
#include "core/track.h"
#include "tusk/path.h"

namespace tusk::internal {

// Keeps its memory from path to path.
class Smoother {
 public:
  struct Setting {
    Stepper stepper;
    // The disc that the track was found for, if that is smaller than the stepper's.
    Collider* smaller = nullptr;
    // If the track ends in a target with room in it: the end may then move.
    const Target* target = nullptr;
    double margin = 0;
  };

  // Sets the update's points, links, length and cost. Fails only when a track of a smaller disc
  // cannot be widened.
  bool Smooth(const Setting& setting, const Track& track, PathUpdate& update);

 private:
  bool SmoothWalk(const Setting& setting, Collider* smaller, std::span<const Point> walk);
  void SmoothEnds(const Setting& setting, const Track& track);
  void AimEnd(const Setting& setting);
  static void Measure(const Stepper& stepper, PathUpdate& update);

  Tightener tightener_;
  std::vector<Point> walk_;
  std::vector<Point> tail_;
};

}  // namespace tusk::internal
