// Turns a search's track into the path that is handed out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/relax.h"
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
    Effort effort = Effort::kFull;  // With the least, what is slow is left as it is.
  };

  // Sets the update's points, links, length and cost. Fails only when a track of a smaller disc
  // cannot be widened. It pauses when time is up, and costs no steps.
  Task<bool> Smooth(Pacer& pacer, Setting setting, const Track& track, PathUpdate& update);
  // For a partial path, which must be quick however long it is: smooths only as much as an agent
  // walks before the next one comes. The rest of a smaller disc's track is left out.
  bool SmoothStart(Setting setting, const Track& track, PathUpdate& update);

 private:
  // These leave their result in `walk_`.
  Task<bool> SmoothWalk(Collider* smaller, std::span<const Point> walk);
  Task<bool> SmoothEnds(const Track& track);
  bool GoesStraight(std::span<const Point> walk);
  Task<bool> AimEnd();
  std::vector<Point> ShorterEnd() const;
  std::vector<Point> WedgedEnd() const;
  static void Measure(const Stepper& stepper, PathUpdate& update);

  Pacer* pacer_ = nullptr;
  std::optional<Setting> setting_;
  Tightener tightener_;
  std::vector<Point> window_;
  std::vector<Point> walk_;
  std::vector<Point> head_;
  std::vector<Point> tail_;
};

}  // namespace tusk::internal
