// The queries that benchmarks ask.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bench/harness/maps.h"
#include "core/base/hash.h"
#include "tusk/service.h"

namespace tusk::bench {

struct Trip {
  Point from;
  Point to;
  Body body;
  std::optional<double> shortest{};  // Where it is known. Negative if there is no way.
};

// Draws places where a body fits, from a world of its own so that no timed service learns of them.
class TripSource {
 public:
  // Fails on a bad map or body, or if the body fits almost nowhere.
  static Result<TripSource> On(const Map& map, const Body& body, std::uint64_t seed);

  Point Anywhere();
  // Within `reach` of `place`, where the body must fit.
  Point Near(Point place, double reach);
  std::vector<Trip> Uniform(std::size_t count);

  internal::Random& random() { return random_; }

 private:
  TripSource(BodyView view, Body body, const Box& bounds, std::uint64_t seed);

  BodyView view_;
  Body body_;
  Box bounds_;
  internal::Random random_;
};

// `count` uniform trips for a disc, of which the first have their shortest lengths. These come from
// NAME.rRADIUS.tsv beside the map. Without that file, `searched` of them get the length that tusk
// finds with no hierarchy and no cache.
Result<std::vector<Trip>> TripsWithAnswers(const NamedMap& map, double radius, TripSource& source,
                                           std::size_t count, std::size_t searched);

}  // namespace tusk::bench
