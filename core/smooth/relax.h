// Smoothing where the ground has a price.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/task.h"
#include "core/collision/terrain.h"
#include "core/smooth/refraction.h"
#include "core/smooth/string_puller.h"

namespace tusk::internal {

// The least is to drop bends.
enum class Effort : std::uint8_t { kLeast, kFull };

// Lowers the cost of a clear walk until it settles. It pins the walk where it crosses from one
// factor to another, pulls it taut between the pins, and refracts it at them. Every change is swept
// and priced, so none raises the cost. Keeps its memory from walk to walk.
class Relaxer {
 public:
  // It pauses when time is up.
  Task<bool> Relax(Pacer& pacer, Stepper stepper, StringPuller& puller, Effort effort,
                   std::vector<Point>& walk);

 private:
  bool PinToEdges();
  void GoRound(const Bend& entry, const Bend& exit, double factor_outside);
  Task<bool> TightenRuns();
  void AppendTightened(std::span<const Point> run, double least_cost, std::vector<Point>& out);
  void ListCostlyCorners(std::span<const Point> run);
  Task<bool> RefractChains();
  void AppendRefracted(std::span<const Bend> chain, std::vector<Point>& out);
  bool AppendMoved(std::span<const Bend> chain, std::vector<Point>& out);
  Task<bool> DropBends();
  void Descend(std::size_t i);
  void CutCorner(std::size_t i);

  Terrain& terrain() const { return stepper_->terrain; }

  Pacer* pacer_ = nullptr;
  std::optional<Stepper> stepper_;
  StringPuller* puller_ = nullptr;
  double offset_ = 0;
  double cell_ = 0;       // The finest of any cost grid near the walk; infinite with none.
  double saved_ = 0;      // By moving bends, in this round.
  bool is_taut_ = false;  // The last tightening took every run whole.
  std::vector<Point> walk_;
  std::vector<Point> next_;
  std::vector<std::uint8_t> is_held_;  // For each point of the walk: a corner holds it taut.
  std::vector<Bend> bends_;
  std::vector<Bend> moved_;
  std::vector<Point> run_;
  std::vector<Corner> costly_;
  Refraction refraction_;
};

}  // namespace tusk::internal
