// The one route that the page shows, kept up to date as its ends and the world change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tusk/service.h"

namespace tusk::tools::view {

class RouteWatch {
 public:
  // The service must outlive it.
  explicit RouteWatch(Service& service) : service_(service) {}

  // With `repeat` it asks again as soon as it is answered, as a stubborn agent would.
  void Set(std::optional<PathRequest> request, bool repeat);
  void AskAgain() { stale_ = true; }

  // Once a tick, with that tick's updates.
  void Follow(const std::vector<PathUpdate>& updates);

  // "null" until there is something to show.
  std::string Json() const;
  // The waypoints that the search has expanded.
  const std::vector<Point>& Visited();

 private:
  void Show(const PathUpdate& update);

  Service& service_;
  std::optional<PathRequest> request_;
  bool repeat_ = false;
  bool stale_ = false;
  Ticket ticket_;  // Null once it is answered.
  std::uint64_t asked_tick_ = 0;
  std::uint64_t asked_version_ = 0;
  int partials_ = 0;
  std::optional<PathUpdate> shown_;
  std::vector<Point> visited_;
  bool visited_is_whole_ = false;
};

}  // namespace tusk::tools::view
