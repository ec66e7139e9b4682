// What sharing earns: the shortcut cache, and many agents bound for one place.
#include <array>
#include <functional>

#include "bench/harness/race.h"
#include "bench/harness/table.h"

namespace tusk::bench {
namespace {

// A service of its own for one side of a comparison.
struct Side {
  Config config;
  std::vector<Trip> warm_up;
  std::vector<Trip> trips;
};

struct Comparison {
  std::string name;
  std::array<Samples, 2> micros{};  // For each side, a mean for each map.
  Samples hit_share{};              // The first side's.
  Samples length{};                 // The first side's over the second's, if on the same trips.
};

Result<> CompareTraffic(const Map& map, const std::array<Side, 2>& sides, bool same_trips,
                        Comparison& comparison) {
  std::vector<std::unique_ptr<TuskRunner>> runners;
  std::vector<Lane> lanes;
  for (const Side& side : sides) {
    auto runner = TuskRunner::Open(map, side.config);
    if (!runner) return runner.error();
    Warm(**runner, side.warm_up);
    lanes.push_back({runner->get(), side.trips});
    runners.push_back(*std::move(runner));
  }
  const Metrics before = runners[0]->service().metrics();
  Race(lanes);
  const Metrics after = runners[0]->service().metrics();
  const auto hits = static_cast<double>(after.shortcut_hits - before.shortcut_hits);
  const auto misses = static_cast<double>(after.shortcut_misses - before.shortcut_misses);
  if (hits + misses > 0) comparison.hit_share.Add(hits / (hits + misses));
  for (std::size_t i = 0; i < lanes.size(); ++i) comparison.micros[i].Add(lanes[i].micros.Mean());
  if (same_trips) comparison.length.Add(lanes[0].LengthOver(lanes[1]));
  return {};
}

std::array<Side, 2> CacheOnAndOff(const Settings& settings,
                                  const std::function<std::vector<Trip>(std::size_t)>& draw) {
  Side on{settings.config, draw(settings.Scaled(4000)), draw(settings.queries)};
  on.config.cache.enabled = true;
  Side off = on;
  off.config.cache.enabled = false;
  return {std::move(on), std::move(off)};
}

std::array<Side, 2> Commuters(const Settings& settings, TripSource& source) {
  constexpr std::size_t kPlaces = 20;
  constexpr double kScatter = 10;
  const std::vector<Trip> places = source.Uniform(kPlaces);
  return CacheOnAndOff(settings, [&](std::size_t count) {
    std::vector<Trip> trips;
    while (trips.size() < count) {
      const Trip& home = places[source.random().Below(kPlaces)];
      const Trip& work = places[source.random().Below(kPlaces)];
      if (&home == &work) continue;
      trips.push_back(
          {source.Near(home.from, kScatter), source.Near(work.from, kScatter), home.body});
    }
    return trips;
  });
}

// Several waves, each with a goal not seen before, so that no one goal's luck decides.
std::array<Side, 2> OneGoalAndMany(const Settings& settings, TripSource& source) {
  constexpr std::size_t kWaves = 5;
  const std::size_t agents = settings.Scaled(1000);
  Side many{settings.config, source.Uniform(settings.Scaled(4000)),
            source.Uniform(kWaves * agents)};
  Side one = many;
  for (std::size_t i = 0; i < one.trips.size(); ++i)
    one.trips[i].to = many.trips[i - i % agents].to;
  return {std::move(one), std::move(many)};
}

Result<> RunTraffic(const Settings& settings) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings);
  if (!maps) return maps.error();
  Comparison commuter{"commuters: cache on, off"};
  Comparison uniform{"uniform: cache on, off"};
  Comparison goals{"one goal, a goal each"};
  for (const NamedMap& named : *maps) {
    const Map& map = named.map;
    Result<TripSource> source = TripSource::On(map, Disc{settings.radius}, settings.seed);
    if (!source) return source.error();
    const auto anywhere = [&](std::size_t count) { return source->Uniform(count); };
    Result<> done = CompareTraffic(map, Commuters(settings, *source), true, commuter);
    if (done) done = CompareTraffic(map, CacheOnAndOff(settings, anywhere), true, uniform);
    if (done) done = CompareTraffic(map, OneGoalAndMany(settings, *source), false, goals);
    if (!done) return done;
  }
  Table table({"traffic: first, second", "first µs", "second µs", "second over first",
               "first's cache hits", "first's length over second's", "worst"});
  for (const Comparison& c : {commuter, uniform, goals}) {
    const double first = c.micros[0].GeometricMean();
    const double second = c.micros[1].GeometricMean();
    table.Add({c.name, Figure(first), Figure(second), Times(second / first),
               Percent(c.hit_share.Mean()), Fixed(c.length.Mean(), 4), Fixed(c.length.Max(), 3)});
  }
  table.Print("Mean time for a query, as a geometric mean over " + std::to_string(maps->size()) +
              " maps. Commuters go among 20 places,\nwith ends scattered within 10 units. " +
              std::to_string(settings.Scaled(1000)) + " agents share each single goal.");
  return {};
}

const Benchmark kTraffic("traffic", "The shortcut cache on and off; one goal against many",
                         &RunTraffic);

}  // namespace
}  // namespace tusk::bench
