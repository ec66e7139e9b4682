// What the tests of the star and room services share.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "tusk/config.h"
#include "tusk/update.h"

namespace tusk {

// Ticks until the request has ended. Returns all its updates.
template <class Service, class Request>
auto UpdatesFor(Service& service, const Request& request) {
  const auto ticket = service.Request(request);
  std::vector<decltype(service.FindNow(request))> updates;
  while (updates.empty() || !updates.back().final()) {
    service.Wait();
    for (const auto& update : service.Tick()) {
      if (update.ticket == ticket) updates.push_back(update);
    }
  }
  return updates;
}

template <class Service, class Request>
Status StatusFor(Service& service, const Request& request) {
  return UpdatesFor(service, request).back().status;
}

inline Config InSteps(std::int64_t steps_per_tick) {
  Config config;
  config.service.lockstep = true;
  config.service.steps_per_tick = steps_per_tick;
  return config;
}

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
