// Runs requests through a service and the judge, and shrinks what fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/paths/draws.h"
#include "tusk/service.h"

namespace tusk::test {

// Requests that one service answers in order: at once, or over many ticks if it has no threads.
struct Trial {
  Map map;
  Config config{};
  std::vector<PathRequest> requests{};  // ToObstacle names a feature by its index plus one.
  scenes::Similarity disguise{};        // tusk gets everything through this; the judge does not.
  // Likewise: gives tusk another map with the same solids, to well within what the judge allows.
  std::function<Map(Map)> redraw{};
};

// Throws if the map is refused.
Service Open(const Map& map, const Config& config = {});

struct Tally {
  std::size_t requests = 0;
  std::size_t reachable = 0;
  std::size_t found = 0;  // Of those.
  std::size_t unreachable = 0;
  std::size_t measured = 0;
  double stretch_sum = 0;

  double MeanStretch() const { return stretch_sum / static_cast<double>(measured); }
};

// Judges the trial that `draw` makes for each of Seeds(usual). A fault fails the test, and the
// first few are shown with the fewest features and requests that still give them.
Tally RunTrials(std::uint64_t usual, const std::function<Trial(Random&)>& draw);

// Judges one request, failing the test on a fault, and returns its answer.
PathUpdate Judged(const Service& service, const Map& map, const PathRequest& request);

}  // namespace tusk::test
