// What the tests of the star and room services share.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/driving.h"

namespace tusk {

inline std::filesystem::path RealGraphs() { return TUSK_SOURCE_DIR "/../shared/data"; }

struct KnownRoute {
  std::string from;
  std::string to;
  double best = -1;  // -1: there is no way.
};

inline std::vector<KnownRoute> ReadKnownRoutes(const std::filesystem::path& path) {
  std::vector<KnownRoute> routes;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    KnownRoute route;
    if (line[0] != '#' && std::istringstream(line) >> route.from >> route.to >> route.best) {
      routes.push_back(route);
    }
  }
  return routes;
}

}  // namespace tusk
