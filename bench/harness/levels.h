// The 3D levels that benchmarks run on, and the trips that they ask there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/harness/benchmark.h"
#include "tusk/level.h"
#include "tusk/path.h"

namespace tusk::bench {

struct LevelTrip {
  Point3 from;
  Point3 to;
  std::optional<double> length{};  // Detour's, where a table gives it. Negative if there is no way.
};

struct NamedLevel {
  PathRequest RequestFor(const LevelTrip& trip) const;

  std::string name;
  Mesh mesh;
  double radius = 0;
  Walker walker{};  // With the cell that `tusk route` would choose.
  std::vector<LevelTrip> trips{};
};

// The levels that `settings` names, or else those in ../shared/data/levels, or else a generated
// one, which is also called "storeys". NAME.tsv beside a level gives its walker and its trips.
Result<std::vector<NamedLevel>> LoadLevels(const Settings& settings);

}  // namespace tusk::bench
