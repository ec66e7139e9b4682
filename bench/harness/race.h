// Times several runners side by side, and scores their answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bench/harness/runner.h"
#include "bench/harness/samples.h"

namespace tusk::bench {

// One runner and the trips that it is timed on, each once.
struct Lane {
  Runner* runner = nullptr;
  std::span<const Trip> trips;
  Samples micros{};
  std::vector<Answer> answers{};

  double ShareSolved() const;
  // Over the trips that are known to have a way: 1 for each that is solved and 0 for the others,
  // and the length over the shortest for those that are solved.
  Samples SolvedOfKnown() const;
  Samples Stretch() const;
  // Its length over the other lane's, on the trips that both solved.
  Samples LengthOver(const Lane& other) const;
  // Of every answer's points. It changes if any path does.
  std::uint64_t Hash() const;
};

// Answers trips without timing them.
void Warm(Runner& runner, std::span<const Trip> trips);

// The lanes take turns, a block of trips at a time and with a new leader each round, so that a
// machine's changing load falls on all alike. `before` runs, untimed, ahead of each lane's trip.
void Race(std::span<Lane> lanes,
          const std::function<void(std::size_t lane, std::size_t trip)>& before = {});

}  // namespace tusk::bench
