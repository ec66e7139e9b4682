// What the C API's opaque handles hold.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tusk/c_api.h"
#include "tusk/crowd.h"
#include "tusk/grid.h"
#include "tusk/service.h"

struct tusk_config {
  tusk::Config config{};
};

struct tusk_body {
  tusk::Body body = tusk::Disc{};
  std::vector<std::string> profiles{};
};

struct tusk_path {
  tusk::PathUpdate update{};
};

struct tusk_service {
  tusk_service(tusk::World world, const tusk::Config& config) : paths(std::move(world), config) {}

  tusk::Service paths;
  std::optional<tusk::Crowd> crowd;  // Made on first need.
  tusk::World* editing = nullptr;    // Set inside tusk_edit.
  std::map<std::string, tusk::PlacedGrid> grids;

  // Of the last tick.
  std::span<const tusk::PathUpdate> updates;
  std::span<const tusk::AgentEvent> events;

  // From the map, and constant from then on. The projections are empty unless it was in degrees.
  std::map<std::string, std::vector<tusk::ObstacleId>> named;
  std::function<tusk::Point(tusk::Point)> to_metres;
  std::function<tusk::Point(tusk::Point)> to_degrees;
};
