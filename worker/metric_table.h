// The names of the metrics that are single numbers.
#pragma once

#include <string_view>
#include <vector>

#include "tusk/metrics.h"

namespace tusk::internal {

struct NamedMetric {
  std::string_view name;
  bool counter;  // Only ever grows.
  double value;
  std::string_view meaning;
};

// All but the updates by status and the latency.
std::vector<NamedMetric> TableOf(const Metrics& metrics);

}  // namespace tusk::internal
