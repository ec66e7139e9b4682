// Holds one answer to the promises that tusk makes.
#pragma once

#include <optional>
#include <string>

#include "tests/support/roadmap.h"
#include "tests/support/terrain.h"
#include "tusk/path.h"

namespace tusk::test {

struct Verdict {
  std::string fault{};              // Empty if there is none.
  bool reachable = false;           // Whether the oracle knows of a way.
  std::optional<double> stretch{};  // The cost over the oracle's, where both found a way.
};

// Judges requests that share their start, body and profiles, which is what the oracles' work
// depends on. `map` and `config` must outlive it.
class Judge {
 public:
  Judge(const Map& map, const Config& config, const PathRequest& first);

  bool Serves(const PathRequest& request) const;
  Verdict Weigh(const PathRequest& request, const PathUpdate& answer) const;

 private:
  // Each returns a fault, or nothing.
  std::string CheckStart(const PathRequest& request, const PathUpdate& answer) const;
  std::string CheckPath(const PathRequest& request, const PathUpdate& answer) const;
  std::string CheckClosest(const PathRequest& request, const PathUpdate& answer) const;
  double BestCost(const PathRequest& request) const;

  const Map& map_;
  const Config& config_;
  PathRequest first_;
  oracle::Terrain terrain_;
  oracle::Roadmap inner_;
  oracle::Roadmap outer_;
};

}  // namespace tusk::test
