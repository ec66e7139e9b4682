#include "bench/harness/race.h"

#include <algorithm>

#include "bench/harness/meters.h"
#include "core/base/hash.h"

namespace tusk::bench {

double Lane::ShareSolved() const {
  Samples solved;
  for (const Answer& answer : answers) solved.Add(answer.solved ? 1 : 0);
  return solved.Mean();
}

Samples Lane::SolvedOfKnown() const {
  Samples solved;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (trips[i].shortest.value_or(-1) >= 0) solved.Add(answers[i].solved ? 1 : 0);
  }
  return solved;
}

Samples Lane::Stretch() const {
  Samples stretch;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const double shortest = trips[i].shortest.value_or(-1);
    if (answers[i].solved && shortest > 0) stretch.Add(answers[i].length / shortest);
  }
  return stretch;
}

Samples Lane::LengthOver(const Lane& other) const {
  Samples ratios;
  for (std::size_t i = 0; i < std::min(answers.size(), other.answers.size()); ++i) {
    const Answer& theirs = other.answers[i];
    if (answers[i].solved && theirs.solved && theirs.length > 0) {
      ratios.Add(answers[i].length / theirs.length);
    }
  }
  return ratios;
}

std::uint64_t Lane::Hash() const {
  internal::Hash hash = 0;
  for (const Answer& answer : answers) {
    hash = internal::Mix(hash, answer.solved ? 1 : 0);
    for (const Point p : answer.points) hash = internal::MixPoint(hash, p);
  }
  return hash;
}

void Warm(Runner& runner, std::span<const Trip> trips) {
  for (const Trip& trip : trips) runner.Find(trip);
}

void Race(std::span<Lane> lanes, const std::function<void(std::size_t, std::size_t)>& before) {
  // Long enough that refilling the processor's caches after a turn hardly counts.
  constexpr std::size_t kBlock = 200;
  std::size_t most = 0;
  for (const Lane& lane : lanes) most = std::max(most, lane.trips.size());
  for (std::size_t first = 0; first < most; first += kBlock) {
    for (std::size_t turn = 0; turn < lanes.size(); ++turn) {
      const std::size_t index = (turn + first / kBlock) % lanes.size();
      Lane& lane = lanes[index];
      for (std::size_t i = first; i < std::min(first + kBlock, lane.trips.size()); ++i) {
        if (before) before(index, i);
        lane.micros.Add(MicrosIn([&] { lane.runner->Find(lane.trips[i]); }));
        lane.answers.push_back(lane.runner->LastAnswer());
      }
    }
  }
}

}  // namespace tusk::bench
