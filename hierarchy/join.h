// The costs between one end of a trip and the gates of its tile or cell.
#pragma once

#include <algorithm>
#include <vector>

#include "core/fan_sweep.h"
#include "core/row_kernels.h"
#include "core/target.h"
#include "hierarchy/survey.h"

namespace tusk::internal {

class Join {
 public:
  void Reset(const Survey& survey) {
    survey_ = &survey;
    costs_.assign((survey.gate_count() + kRowLanes - 1) / kRowLanes * kRowLanes, kNoWay);
    ways_.clear();
  }

  // To a survey that is equal to its own, which may be gone.
  void Rebind(const Survey& survey) { survey_ = &survey; }

  // Each lowers the costs to those of one more end, where they are less.
  void AddPoint(const Stepper& stepper, Point end);
  void AddTarget(const Stepper& stepper, const Target& target, const Target::Part& part);
  // For a cell, whose costs come from a search of the level below.
  void Set(std::size_t gate, float cost) { costs_[gate] = cost; }

  const Survey& survey() const { return *survey_; }
  const float* costs() const { return costs_.data(); }
  bool Reaches(std::size_t gate) const { return costs_[gate] != kNoWay; }
  bool empty() const {
    return std::all_of(costs_.begin(), costs_.end(), [](float cost) { return cost == kNoWay; });
  }
  // Appends the end that is cheapest for a gate, the waypoints from there, and the gate.
  void AppendWay(std::size_t gate, std::vector<Point>& points) const;

 private:
  // A clear step between an end and a site.
  struct Way {
    Point end;
    std::size_t site;
    float cost;
  };

  void Add(Way way);

  const Survey* survey_ = nullptr;
  std::vector<float> costs_;  // Padded with kNoWay to whole blocks.
  std::vector<Way> ways_;
  std::vector<std::uint32_t> chosen_;
  FanSweep fan_;
};

}  // namespace tusk::internal
