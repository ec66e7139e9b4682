// Ways for a test to drive a service without depending on time.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <initializer_list>
#include <map>
#include <ostream>
#include <string_view>
#include <utility>
#include <vector>

#include "tusk/config.h"
#include "tusk/executor.h"
#include "tusk/update.h"

namespace tusk {

inline void PrintTo(Status status, std::ostream* out) { *out << ToString(status); }

inline Config ConfigWith(std::initializer_list<std::string_view> options, Config config = {}) {
  for (const std::string_view option : options) {
    const Result<> set = SetOption(config, option);
    EXPECT_TRUE(set) << set.error().message;
  }
  return config;
}

// Runs tasks only when told to, on the test's own thread.
class ManualExecutor : public Executor {
 public:
  int concurrency() const override { return 1; }
  void Post(std::function<void()> task) override {
    ++posted_;
    tasks_.push_back(std::move(task));
  }

  bool RunOne() {
    if (tasks_.empty()) return false;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    task();
    return true;
  }
  void RunAll() {
    while (RunOne()) {
    }
  }
  int posted() const { return posted_; }

 private:
  std::deque<std::function<void()>> tasks_;
  int posted_ = 0;
};

// Ticks until nothing is open, and checks that no request ends twice. Returns the final updates.
template <class AnyService>
auto Drain(AnyService& service) {
  std::map<Ticket, typename std::decay_t<decltype(service.Tick())>::value_type> finals;
  do {
    service.Wait();
    for (const auto& update : service.Tick()) {
      EXPECT_FALSE(finals.contains(update.ticket));
      if (update.final()) finals[update.ticket] = update;
    }
  } while (service.open_requests() > 0);
  return finals;
}

template <class AnyService, class Request>
auto Ask(AnyService& service, const Request& request) {
  const Ticket ticket = service.Request(request);
  return Drain(service).at(ticket);
}

// Ticks until the request has ended. Returns all its updates.
template <class AnyService, class Request>
auto UpdatesFor(AnyService& service, const Request& request) {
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

template <class AnyService, class Request>
Status StatusOf(AnyService& service, const Request& request) {
  return Ask(service, request).status;
}

inline Config InSteps(std::int64_t steps_per_tick) {
  Config config;
  config.service.lockstep = true;
  config.service.steps_per_tick = steps_per_tick;
  return config;
}

}  // namespace tusk
