// The one route that the page shows, kept up to date as its ends and the world change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/view/recorder.h"
#include "tusk/service.h"

namespace tusk::tools::view {

class RouteWatch {
 public:
  // They must outlive it.
  RouteWatch(Service& service, Recorder& recorder) : service_(service), recorder_(recorder) {}

  // With `repeat` it asks again as soon as it is answered, as a stubborn agent would.
  void Set(std::optional<PathRequest> request, bool repeat);

  // Once a tick, with that tick's updates.
  void Follow(const std::vector<PathUpdate>& updates);

  // "null" until there is something to show. While the answer to a new question is overdue, the
  // status is "searching" and the points are those of the old one.
  std::string Json() const;
  // The waypoints that the search has expanded.
  const std::vector<Point>& Visited();

 private:
  // What a request was made for. Each change of the request or the world makes another.
  struct Question {
    std::uint64_t request = 0;
    std::uint64_t world = 0;

    friend bool operator==(const Question&, const Question&) = default;
  };

  Question Present() const { return {requests_set_, service_.world_version()}; }
  void Show(const PathUpdate& update);
  bool IsQuickAnswer(const PathUpdate& update) const;

  Service& service_;
  Recorder& recorder_;
  std::optional<PathRequest> request_;
  std::uint64_t requests_set_ = 0;
  bool repeat_ = false;

  Ticket ticket_;  // Null once it is answered.
  Question asked_;
  std::uint64_t asked_tick_ = 0;
  int partials_ = 0;

  std::optional<PathUpdate> shown_;
  std::optional<PathUpdate> quick_;  // What refinement began with.
  Question answered_;
  int ticks_overdue_ = 0;
  std::vector<Point> visited_;
  bool visited_is_whole_ = false;
};

}  // namespace tusk::tools::view
