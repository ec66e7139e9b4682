// The main comparison: tusk, Detour's static mesh and its tile cache on the same queries.
#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <utility>

#include "bench/harness/chart.h"
#include "bench/harness/meters.h"
#include "bench/harness/race.h"
#include "bench/harness/table.h"
#include "tests/support/solids.h"

namespace tusk::bench {
namespace {

constexpr std::array kNames{"tusk", "Detour static mesh", "Detour tile cache"};

// One contender's figures, with one value for each map so far.
struct Score {
  Samples first_ms;
  Samples mean;
  Samples p99;
  Samples mean_solved;  // On the trips that all contenders solved.
  Samples bytes;
  // These have a value for each trip.
  Samples solved;
  Samples stretch;
  Samples clearance;
  std::uint64_t hash = 0;

  void Add(const Score& more) {
    for (const auto figure : {&Score::first_ms, &Score::mean, &Score::p99, &Score::mean_solved,
                              &Score::bytes, &Score::solved, &Score::stretch, &Score::clearance}) {
      (this->*figure).Add(more.*figure);
    }
    hash = internal::Mix(hash, more.hash);
  }
};
using Scores = std::vector<Score>;  // In the order of kNames.

// Reads the file afresh, builds the world and answers one trip. Work on other threads counts.
Result<double> MillisToFirstPath(const NamedMap& map, const Config& config, const Trip& trip) {
  const double start = ProcessMicros();
  Result<MapWorld> built = map.file.empty() ? BuildWorld(map.map) : LoadWorld(map.file);
  if (!built) return built.error();
  const Service service(std::move(built->world), config);
  service.FindNow({.from = trip.from, .to = trip.to, .body = trip.body});
  return (ProcessMicros() - start) / 1000;
}

using Runners = std::vector<std::unique_ptr<Runner>>;

// Makes the contenders, and scores their time to a first path.
Result<Runners> Start(const NamedMap& map, const Settings& settings, TripSource& source,
                      Scores& scores) {
  const std::vector<Trip> trips = source.Uniform(5);
  Samples opening;
  for (const Trip& trip : trips) {
    const Result<double> millis = MillisToFirstPath(map, settings.config, trip);
    if (!millis) return millis.error();
    opening.Add(*millis);
  }
  scores.emplace_back().first_ms.Add(opening.Mean());
  Result<std::unique_ptr<TuskRunner>> tusk = TuskRunner::Open(map.map, settings.config);
  if (!tusk) return tusk.error();
  Runners runners;
  runners.push_back(*std::move(tusk));
  if (settings.alone) return runners;
  for (const MeshKind kind : {MeshKind::kStatic, MeshKind::kTileCache}) {
    const double start = ThreadMicros();
    auto peer = DetourRunner::Bake(map.map, settings.radius, kind);
    if (!peer) return peer.error();
    (*peer)->Find(trips[0]);
    scores.emplace_back().first_ms.Add((ThreadMicros() - start) / 1000);
    runners.push_back(*std::move(peer));
  }
  return runners;
}

double MeanWhereAllSolved(const Lane& lane, const std::vector<Lane>& lanes) {
  Samples micros;
  for (std::size_t i = 0; i < lane.trips.size(); ++i) {
    const auto solved = [i](const Lane& each) { return each.answers[i].solved; };
    if (std::all_of(lanes.begin(), lanes.end(), solved)) micros.Add(lane.micros[i]);
  }
  return micros.Mean();
}

// In radii, on the trips whose answers are known.
Samples ClearanceOf(const Lane& lane, const oracle::Solids& solids, double radius) {
  Samples clearance;
  for (std::size_t i = 0; i < lane.trips.size() && radius > 0; ++i) {
    if (!lane.trips[i].shortest || !lane.answers[i].solved) continue;
    clearance.Add(1 + solids.Clearance(Disc{radius}, lane.answers[i].points) / radius);
  }
  return clearance;
}

Result<Scores> MeasureRoutes(const NamedMap& map, const Settings& settings) {
  Result<TripSource> source = TripSource::On(map.map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  const std::vector<Trip> warm_up = source->Uniform(settings.Scaled(4000));
  const auto trips = TripsWithAnswers(map, settings.radius, *source, settings.queries,
                                      settings.Scaled(settings.alone ? 0 : 200));
  if (!trips) return trips.error();
  Scores scores;
  const Result<Runners> runners = Start(map, settings, *source, scores);
  if (!runners) return runners.error();
  std::vector<Lane> lanes;
  for (const std::unique_ptr<Runner>& runner : *runners) {
    // Detour learns nothing, so it needs only enough to touch its memory.
    Warm(*runner, std::span(warm_up).first(warm_up.size() / (lanes.empty() ? 1 : 10)));
    lanes.push_back({runner.get(), *trips});
  }
  Race(lanes);

  const oracle::Solids solids(map.map);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    Score& score = scores[i];
    score.mean.Add(lane.micros.Mean());
    score.p99.Add(lane.micros.P99());
    score.mean_solved.Add(MeanWhereAllSolved(lane, lanes));
    score.bytes.Add(static_cast<double>(lane.runner->Retire()));
    score.solved = lane.SolvedOfKnown();
    score.stretch = lane.Stretch();
    if (!settings.alone) score.clearance = ClearanceOf(lane, solids, settings.radius);
    score.hash = lane.Hash();
  }
  return scores;
}

class Report {
 public:
  void Add(const std::string& name, const Scores& scores) {
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const Score& s = scores[i];
      figures_.Add({i == 0 ? name : "", kNames[i], Figure(s.first_ms.GeometricMean()),
                    Figure(s.mean.GeometricMean()), Figure(s.p99.GeometricMean()),
                    Figure(s.mean_solved.GeometricMean()), Mebibytes(s.bytes.GeometricMean()),
                    Percent(s.solved.Mean()), Fixed(s.stretch.Mean(), 4), Fixed(s.stretch.P99(), 3),
                    Fixed(s.stretch.Max(), 3), Fixed(s.clearance.Min(), 3), Hash(s.hash)});
    }
    if (scores.size() < kNames.size()) return;
    const auto over_tusk = [&](std::size_t peer, Samples Score::*figure) {
      return Times((scores[peer].*figure).GeometricMean() / (scores[0].*figure).GeometricMean());
    };
    ratios_.Add({name, over_tusk(1, &Score::mean), over_tusk(1, &Score::p99),
                 over_tusk(1, &Score::mean_solved), over_tusk(1, &Score::first_ms),
                 over_tusk(2, &Score::mean), over_tusk(2, &Score::p99),
                 over_tusk(2, &Score::mean_solved), over_tusk(2, &Score::bytes)});
  }

  void Print(bool alone) const {
    figures_.Print(
        "Uniform pairs, each timed once after a warm-up on others. Solved, length over shortest\n"
        "and clearance (in radii) cover the pairs with known answers: exact ones from a file\n"
        "beside the map, or else tusk's own with no hierarchy. \"All solved\" is the mean over "
        "the\n"
        "pairs that every contender solved.");
    if (alone) return;
    ratios_.Print(
        "Detour's figure over tusk's. Upstream Detour at -O3 -flto is about 9% faster than\n"
        "Debian's build.");
  }

 private:
  Table figures_{{"map", "contender", "first path ms", "mean µs", "p99 µs", "all solved µs", "MiB",
                  "solved", "length", "p99", "worst", "clearance", "hash"}};
  Table ratios_{{"map", "static: mean", "p99", "all solved", "first path", "tile cache: mean",
                 "p99", "all solved", "memory"}};
};

Result<> DrawChart(const Scores& scores, const Settings& settings) {
  const auto panel = [&](const char* title, Samples Score::*figure, double unit) {
    Panel bars{title, {}};
    for (std::size_t i = 0; i < scores.size(); ++i) {
      bars.bars.push_back({kNames[i], (scores[i].*figure).GeometricMean() / unit});
    }
    return bars;
  };
  std::ofstream file(settings.chart);
  file << ChartSvg("Geometric mean over " + std::to_string(scores[0].mean.size()) +
                       " maps at radius " + Fixed(settings.radius, 2) + ". Shorter is better.",
                   {panel("Warm query, mean (µs)", &Score::mean, 1),
                    panel("Warm query, p99 (µs)", &Score::p99, 1),
                    panel("Time to first path (ms)", &Score::first_ms, 1),
                    panel("Memory (MiB)", &Score::bytes, 1U << 20U)});
  if (!file.flush()) return Error{settings.chart + ": cannot write the chart"};
  return {};
}

Result<> RunRoutes(const Settings& settings) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings);
  if (!maps) return maps.error();
  const double elsewhere_before = ProcessMicros() - ThreadMicros();
  Report report;
  Scores totals;
  for (const NamedMap& map : *maps) {
    const Result<Scores> scores = MeasureRoutes(map, settings);
    if (!scores) return Error{map.name + ": " + scores.error().message};
    report.Add(map.name, *scores);
    totals.resize(scores->size());
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i].Add((*scores)[i]);
  }
  report.Add("geometric mean", totals);
  report.Print(settings.alone);
  const double elsewhere = ProcessMicros() - ThreadMicros() - elsewhere_before;
  std::cout << "CPU time on other threads, which query times leave out: "
            << Fixed(std::max(0.0, elsewhere) / 1000, 0) << " ms in all.\n\n";
  return settings.chart.empty() ? Result<>() : DrawChart(totals, settings);
}

const Benchmark kRoutes("routes", "First path and warm queries, beside Detour", &RunRoutes);

}  // namespace
}  // namespace tusk::bench
