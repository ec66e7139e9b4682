// A long mix of everything that a game does to a service, with the answers audited.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/soak/fairground.h"

namespace tusk::soak {

struct Tally {
  std::uint64_t operations() const {
    return requests + cancels + edits + ticks + finds + small_queries + others;
  }

  std::uint64_t requests = 0;
  std::uint64_t cancels = 0;
  std::uint64_t edits = 0;
  std::uint64_t ticks = 0;
  std::uint64_t finds = 0;  // Calls of FindNow, on other threads.
  std::uint64_t small_queries = 0;
  std::uint64_t others = 0;  // Forgetting agents, prewarming, changing the config, resetting.
  std::uint64_t checked_paths = 0;
  std::uint64_t checked_partials = 0;  // Among them.
};

class Soak {
 public:
  // Lowers the limits of `config`, so that they are met often. With no executor, the service makes
  // its own.
  Soak(std::uint64_t seed, const Config& config, std::shared_ptr<Executor> executor = nullptr);

  // Goes on until this many operations have been made in all, and lets every request end. Fails
  // with the first fault: a request that does not end exactly once, or a path that collides.
  Result<> RunTo(std::uint64_t operations);

  const Tally& tally() const { return tally_; }
  Metrics metrics() const { return service_.metrics(); }

 private:
  struct Open {
    PathRequest request;
    std::uint64_t version = 0;
    bool cancelled = false;
  };
  struct Found {
    PathRequest request;
    PathUpdate update;
  };

  void PlayRound();
  // On another thread. Returns a sample of its answers.
  std::vector<Found> FindMany(std::uint64_t seed) const;

  void Operate();
  void Request();
  void Cancel();
  void Edit();
  void Tick();
  void AskSmallQuery();
  void Disturb();

  void Receive(const PathUpdate& update);
  void CheckPath(const PathRequest& request, const PathUpdate& update);
  void Fail(const std::string& fault);

  Random random_;
  Fairground ground_;
  Config config_;
  Service service_;
  std::map<Ticket, Open> open_;
  Ticket last_ticket_;
  std::vector<PathRequest> habits_;  // What each of the agents that are about asked last.
  std::uint64_t agents_ = 0;         // How many there have ever been.
  Tally tally_;
  Result<> verdict_;
};

}  // namespace tusk::soak
