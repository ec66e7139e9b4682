// Many sizes and shapes of body in one world.
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness/race.h"
#include "bench/harness/table.h"

namespace tusk::bench {
namespace {

// Agents that take turns to ask.
struct Troop {
  std::string name;
  std::vector<Body> bodies;
};

std::vector<Trip> TripsOf(const Troop& troop, std::vector<Trip> trips) {
  for (std::size_t i = 0; i < trips.size(); ++i) {
    trips[i].body = troop.bodies[i % troop.bodies.size()];
  }
  return trips;
}

// Each troop gets a service of its own and the same ends, at which a disc of `room` fits.
Result<> CompareBodies(const NamedMap& map, const Settings& settings,
                       const std::vector<Troop>& troops, double room, std::size_t warm_ups,
                       std::size_t count) {
  Result<TripSource> source = TripSource::On(map.map, Disc{room}, settings.seed);
  if (!source) return source.error();
  const std::vector<Trip> warm_up = source->Uniform(warm_ups);
  const std::vector<Trip> ends = source->Uniform(count);
  std::vector<std::unique_ptr<TuskRunner>> runners;
  std::vector<std::vector<Trip>> trips(troops.size());
  std::vector<Lane> lanes;
  for (std::size_t i = 0; i < troops.size(); ++i) {
    auto runner = TuskRunner::Open(map.map, settings.config);
    if (!runner) return runner.error();
    Warm(**runner, TripsOf(troops[i], warm_up));
    trips[i] = TripsOf(troops[i], ends);
    lanes.push_back({runner->get(), trips[i]});
    runners.push_back(*std::move(runner));
  }
  Race(lanes);
  Table table({"bodies", "total ms", "mean µs", "p99 µs", "time", "MiB", "found"});
  for (std::size_t i = 0; i < troops.size(); ++i) {
    const Samples& micros = lanes[i].micros;
    table.Add({troops[i].name, Figure(micros.Sum() / 1000), Figure(micros.Mean()),
               Figure(micros.P99()), Times(micros.Sum() / lanes[0].micros.Sum()),
               Mebibytes(static_cast<double>(runners[i]->Retire())),
               Percent(lanes[i].ShareSolved())});
  }
  table.Print(std::to_string(count) + " requests on " + map.name +
              (warm_ups == 0 ? ", from cold: surveys count." : ", after a warm-up on others."));
  return {};
}

Result<> RunBodies(const Settings& settings) {
  constexpr double kLeast = 0.3;
  constexpr double kMost = 2;
  const Result<NamedMap> map = LoadMap(settings, "mp_4p_03");
  if (!map) return map.error();
  Troop mixed{"radii from 0.3 to 2, a thousand", {}};
  internal::Random random(settings.seed);
  while (mixed.bodies.size() < 1000) mixed.bodies.emplace_back(Disc{random.Between(kLeast, kMost)});
  const Troop middling{"radius 1.15", {Disc{(kLeast + kMost) / 2}}};
  const Troop small{"radius 0.5", {Disc{0.5}}};
  Result<> radii =
      CompareBodies(*map, settings, {middling, small, mixed}, kMost, 0, settings.Scaled(20000));
  if (!radii) return radii;

  const Troop box{"box 2.4 by 1", {Convex{{{-1.2, -0.5}, {1.2, -0.5}, {1.2, 0.5}, {-1.2, 0.5}}}}};
  const Troop enclosing{"radius 1.3, which encloses it", {Disc{1.3}}};
  return CompareBodies(*map, settings, {small, box, enclosing}, 1.3, settings.Scaled(4000),
                       settings.queries);
}

const Benchmark kBodies("bodies", "A thousand radii against one; a box against a disc", &RunBodies);

}  // namespace
}  // namespace tusk::bench
