// What each part earns, and what a heuristic weight trades.
#include <string>
#include <vector>

#include "bench/harness/race.h"
#include "bench/harness/table.h"

namespace tusk::bench {
namespace {

struct Variant {
  std::vector<std::string> options;  // As for --set.
  Samples mean{};                    // One for each map.
  Samples p99{};
  Samples solved{};  // One for each trip.
  Samples stretch{};

  std::string Name() const {
    std::string name;
    for (const std::string& option : options) name += (name.empty() ? "" : ", ") + option;
    return name.empty() ? "as configured" : name;
  }
};

Result<> MeasureParts(const NamedMap& map, const Settings& settings, std::size_t count,
                      std::vector<Variant>& variants) {
  Result<TripSource> source = TripSource::On(map.map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  const std::vector<Trip> warm_up = source->Uniform(settings.Scaled(2000));
  const auto trips = TripsWithAnswers(map, settings.radius, *source, count, settings.Scaled(200));
  if (!trips) return trips.error();
  std::vector<std::unique_ptr<TuskRunner>> runners;
  std::vector<Lane> lanes;
  for (const Variant& variant : variants) {
    Config config = settings.config;
    for (const std::string& option : variant.options) {
      if (Result<> set = SetOption(config, option); !set) return set;
    }
    auto runner = TuskRunner::Open(map.map, config);
    if (!runner) return runner.error();
    // With no hierarchy there is nothing to warm, and each query is slow.
    Warm(**runner, std::span(warm_up).first(warm_up.size() / (config.hierarchy.enabled ? 1 : 100)));
    lanes.push_back({runner->get(), *trips});
    runners.push_back(*std::move(runner));
  }
  Race(lanes);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    variants[i].mean.Add(lanes[i].micros.Mean());
    variants[i].p99.Add(lanes[i].micros.P99());
    variants[i].solved.Add(lanes[i].SolvedOfKnown());
    variants[i].stretch.Add(lanes[i].Stretch());
  }
  return {};
}

// Each variant is set against the first.
Result<> CompareParts(const Settings& settings, std::size_t count, std::vector<Variant> variants) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings, 2);
  if (!maps) return maps.error();
  for (const NamedMap& map : *maps) {
    if (Result<> done = MeasureParts(map, settings, count, variants); !done) return done;
  }
  Table table({"setting", "mean µs", "p99 µs", "time", "solved", "length", "p99", "worst"});
  for (const Variant& v : variants) {
    table.Add({v.Name(), Figure(v.mean.GeometricMean()), Figure(v.p99.GeometricMean()),
               Times(v.mean.GeometricMean() / variants[0].mean.GeometricMean()),
               Percent(v.solved.Mean()), Fixed(v.stretch.Mean(), 4), Fixed(v.stretch.P99(), 3),
               Fixed(v.stretch.Max(), 3)});
  }
  table.Print("Geometric means over " + std::to_string(maps->size()) + " maps, " +
              std::to_string(count) + " uniform pairs on each. Lengths are over the shortest.");
  return {};
}

Result<> RunParts(const Settings& settings) {
  return CompareParts(settings, settings.Scaled(200),
                      {Variant{},
                       {{"cache.enabled=false"}},
                       {{"search.vector_sweeps=false"}},
                       {{"hierarchy.enabled=false"}},
                       {{"search.steps=lattice"}},
                       {{"search.steps=lattice", "hierarchy.enabled=false"}}});
}

Result<> RunWeights(const Settings& settings) {
  std::vector<Variant> variants;
  for (const char* weight : {"1", "1.05", "1.1", "1.25", "1.5", "2", "3"}) {
    variants.push_back({{std::string("search.heuristic_weight=") + weight}});
  }
  return CompareParts(settings, settings.queries, variants);
}

const Benchmark kParts("parts", "Each part switched off in turn, and lattice steps", &RunParts);
const Benchmark kWeights("weights", "Length against speed, by heuristic weight", &RunWeights);

}  // namespace
}  // namespace tusk::bench
