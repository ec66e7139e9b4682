// Turns a search's raw path into the path that is handed out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/collision/terrain.h"
#include "core/search/raw_path.h"
#include "core/search/target.h"
#include "core/smooth/relax.h"
#include "core/smooth/string_puller.h"
#include "tusk/path.h"

namespace tusk::internal {

// Keeps its memory from path to path.
class Smoother {
 public:
  struct Setting {
    Stepper stepper;
    // The disc that the raw path was found for, if that is smaller than the stepper's.
    Collider* smaller = nullptr;
    // If the raw path ends in a target with room in it: the end may then move.
    const Target* target = nullptr;
    double margin = 0;
    Effort effort = Effort::kFull;  // With the least, what is slow is left as it is.
  };

  // Sets the update's points, links, length and cost. Fails only when a raw path of a smaller disc
  // cannot be widened. It pauses when time is up, and costs no steps.
  Task<bool> Smooth(Pacer& pacer, Setting setting, const RawPath& raw_path, PathUpdate& update);
  // What the last path cost before its margin.
  double taut_cost() const { return taut_cost_; }
  // For a partial path, which must be quick however long it is: smooths only as much as an agent
  // walks before the next one comes. The rest of a smaller disc's raw path is left out.
  bool SmoothStart(Setting setting, const RawPath& raw_path, PathUpdate& update);

 private:
  // These leave their result in `walk_`.
  Task<bool> SmoothWalk(Collider* smaller, std::span<const Point> walk);
  Task<bool> SmoothEnds(const RawPath& raw_path);
  bool WidenWindow(Collider& smaller);
  bool IsPricedNear(std::span<const Point> walk) const;
  bool GoesStraight(std::span<const Point> walk);
  Task<bool> AimEnd();
  std::vector<Point> ShorterEnd() const;
  std::vector<Point> WedgedEnd() const;
  static void Measure(const Stepper& stepper, PathUpdate& update);

  Pacer* pacer_ = nullptr;
  std::optional<Setting> setting_;
  StringPuller puller_;
  double taut_cost_ = 0;
  Relaxer relaxer_;
  mutable Target::Part part_;
  std::vector<Point> window_;
  std::vector<Point> walk_;
  std::vector<Point> head_;
  std::vector<Point> tail_;
};

}  // namespace tusk::internal
