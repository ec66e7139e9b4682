// What `tusk stars route` and `tusk rooms route` share: trips between places that have names.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tusk/update.h"

namespace tusk::tools {

struct NamedTrip {
  std::string from;
  std::string to;
};

struct TripArguments {
  void AddTo(Command& command, const std::string& place);
  Result<std::vector<NamedTrip>> Read() const;
  bool wants_json() const { return json || queries; }

  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> queries;
  bool json = false;
};

// Asks the service, unless the request could not be made: the update is then invalid, and says why.
template <class Service, class Request>
auto TimedFind(const Service& service, const Result<Request>& request, double& micros) {
  const auto began = std::chrono::steady_clock::now();
  auto update = request ? service.FindNow(*request) : decltype(service.FindNow(*request)){};
  micros =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
  if (!request) update.reason = request.error().message;
  return update;
}

// Ends `line` with "micros", and prints it.
void PrintJson(JsonLine& line, double micros);

// Such as "found: length 16.649, 4 jumps".
std::string TripSummary(const Update& update, std::size_t stops, const std::string& step);

}  // namespace tusk::tools
