// A generated world of any size: cold start, warm queries, memory, a sealed goal and edits.
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "bench/harness/meters.h"
#include "bench/harness/race.h"
#include "bench/harness/table.h"
#include "core/geometry/vec.h"
#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

using TuskPtr = std::unique_ptr<TuskRunner>;

// A world with every tile prewarmed, and trips that it has not seen.
struct Warmed {
  TuskPtr runner;
  std::vector<Trip> trips;
  double prewarm_seconds = 0;  // CPU time, over all workers.
};

Result<Warmed> OpenWarm(const Map& map, const Settings& settings, const Config& config) {
  const Disc body{settings.radius};
  Result<TripSource> source = TripSource::On(map, body, settings.seed);
  if (!source) return source.error();
  Result<TuskPtr> runner = TuskRunner::Open(map, config);
  if (!runner) return runner.error();
  Service& service = (*runner)->service();
  const double start = ProcessMicros();
  const Result<PrewarmProgress> progress = service.Prewarm(body, map.bounds);
  if (!progress) return progress.error();
  while (!progress->done()) {
    service.Tick();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const double seconds = (ProcessMicros() - start) / 1e6;
  Warm(**runner, source->Uniform(settings.Scaled(200)));
  return Warmed{*std::move(runner), source->Uniform(settings.Scaled(600)), seconds};
}

// Wall time through Request and Tick, with all that was learned dropped before each request.
Result<> ColdStart(const Map& map, const Settings& settings, Table& table) {
  Result<TripSource> source = TripSource::On(map, Disc{settings.radius}, settings.seed + 1);
  if (!source) return source.error();
  const double opening = WallMicros();
  const Result<TuskPtr> runner = TuskRunner::Open(map, settings.config);
  if (!runner) return runner.error();
  table.Add({"world built from memory, s", Figure((WallMicros() - opening) / 1e6)});
  Service& service = (*runner)->service();
  Samples first;
  Samples last;
  for (const Trip& trip : source->Uniform(settings.Scaled(100))) {
    service.Reset();
    service.Wait();
    const double start = WallMicros();
    service.Request({.from = trip.from, .to = trip.to, .body = trip.body});
    while (service.open_requests() > 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      const bool answered = !service.Tick().empty();
      if (answered && first.size() == last.size()) first.Add((WallMicros() - start) / 1000);
    }
    last.Add((WallMicros() - start) / 1000);
  }
  table.Add({"cold: first path at the median, ms", Figure(first.Median())});
  table.Add({"cold: first path at p99, ms", Figure(first.P99())});
  table.Add({"cold: final path at the median, ms", Figure(last.Median())});
  table.Add({"cold: final path at p99, ms", Figure(last.P99())});
  return {};
}

Result<> WarmQueries(const Map& map, const Settings& settings, const Warmed& world, Table& table) {
  Config one_level = settings.config;
  one_level.hierarchy.max_levels = 1;
  const Result<Warmed> flat = OpenWarm(map, settings, one_level);
  if (!flat) return flat.error();
  const Map tenth = scenes::Continent(settings.seed, settings.size / std::sqrt(10.0)).map;
  const Result<Warmed> small = OpenWarm(tenth, settings, settings.config);
  if (!small) return small.error();
  std::vector<Lane> lanes{{world.runner.get(), world.trips},
                          {flat->runner.get(), world.trips},
                          {small->runner.get(), small->trips}};
  Race(lanes);
  const double mean = lanes[0].micros.Mean();
  const Samples length = lanes[0].LengthOver(lanes[1]);
  table.Add({"warm: mean, ms", Figure(mean / 1000)});
  table.Add({"warm: p99, ms", Figure(lanes[0].micros.P99() / 1000)});
  table.Add({"warm: found", Percent(lanes[0].ShareSolved())});
  table.Add({"one level's time over this", Times(lanes[1].micros.Mean() / mean)});
  table.Add({"length over one level's, mean", Fixed(length.Mean(), 4)});
  table.Add({"length over one level's, worst", Fixed(length.Max(), 4)});
  table.Add({"time over that at a tenth of the area", Times(mean / lanes[2].micros.Mean())});
  return {};
}

Result<> TightMemory(const Map& map, const Settings& settings, const Warmed& world, Table& table) {
  Config config = settings.config;
  config.hierarchy.memory_mb = 64;
  const Result<TuskPtr> tight = TuskRunner::Open(map, config);
  if (!tight) return tight.error();
  const auto trips = std::span(world.trips).first(settings.Scaled(60));
  std::vector<Lane> lanes{{tight->get(), trips}, {world.runner.get(), trips}};
  Race(lanes);
  Samples correct;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    const Answer& answer = lanes[0].answers[i];
    PathUpdate path;
    path.points = answer.points;
    const bool clear = world.runner->service().IsClear(trips[i].body, path);
    correct.Add(clear && answer.solved == lanes[1].answers[i].solved ? 1 : 0);
  }
  const Metrics metrics = (*tight)->service().metrics();
  const std::string label = "surveys held to 64 MiB: ";
  table.Add({label + "clear, and found alike", Percent(correct.Mean())});
  table.Add({label + "worst length over the usual", Fixed(lanes[0].LengthOver(lanes[1]).Max(), 4)});
  table.Add({label + "mean from cold, ms", Figure(lanes[0].micros.Mean() / 1000)});
  table.Add({label + "MiB", Mebibytes(static_cast<double>(metrics.survey_bytes))});
  table.Add({label + "evictions", std::to_string(metrics.survey_evictions)});
  return {};
}

void SealedHut(const scenes::Scene& scene, const Settings& settings, const Warmed& world,
               Table& table) {
  std::vector<Trip> inside(world.trips.begin(),
                           world.trips.begin() + static_cast<std::ptrdiff_t>(settings.Scaled(200)));
  std::vector<Trip> outside = inside;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    inside[i].to = scene.to;
    outside[i].to = scene.from;
  }
  // The second trip from a start can take the shortcut that the first has left, so they take turns
  // at going first.
  std::array<Samples, 2> micros;
  const std::array trips{&inside, &outside};
  for (std::size_t i = 0; i < inside.size(); ++i) {
    for (const std::size_t side : {i % 2, 1 - i % 2})
      micros[side].Add(MicrosIn([&] { world.runner->Find((*trips[side])[i]); }));
  }
  table.Add({"goal in the sealed hut: mean, ms", Figure(micros[0].Mean() / 1000)});
  table.Add(
      {"goal in the sealed hut, over just outside", Times(micros[0].Mean() / micros[1].Mean())});
}

Result<> Edits(const Settings& settings, const Warmed& world, Table& table) {
  const Result<Warmed> level = OpenWarm(scenes::Level(settings.seed), settings, settings.config);
  if (!level) return level.error();
  const std::array worlds{&world, &*level};
  std::array<Samples, 2> micros;
  for (std::size_t i = 0; i < world.trips.size(); ++i) {
    for (std::size_t side = 0; side < worlds.size(); ++side) {
      Runner& runner = *worlds[side]->runner;
      const Box box = internal::Around(worlds[side]->trips[i].from, 1);
      Result<> done;
      micros[side].Add(MicrosIn([&] { done = runner.AddObstacle(box); }));
      if (done) micros[side].Add(MicrosIn([&] { done = runner.RemoveOldestObstacle(); }));
      if (!done) return done;
    }
  }
  table.Add({"edit: mean on the game thread, µs", Figure(micros[0].Mean())});
  table.Add({"edit, over one on a level 300 m wide", Times(micros[0].Mean() / micros[1].Mean())});
  return {};
}

// The same trips both times. The ground round the town is open, so a few routes may differ.
Result<> TownInTheVoid(const Settings& settings, Table& table) {
  Map town = scenes::Level(settings.seed);
  const Result<Warmed> alone = OpenWarm(town, settings, settings.config);
  if (!alone) return alone.error();
  town.bounds = internal::Grown(town.bounds, 50'000);
  const Result<Warmed> vast = OpenWarm(town, settings, settings.config);
  if (!vast) return vast.error();
  Warm(*alone->runner, alone->trips);
  Warm(*vast->runner, alone->trips);
  std::vector<Lane> lanes{{vast->runner.get(), alone->trips}, {alone->runner.get(), alone->trips}};
  Race(lanes);
  table.Add({"a town in 100 km of nothing, over the town alone",
             Times(lanes[0].micros.Mean() / lanes[1].micros.Mean())});
  return {};
}

Result<> RunContinent(const Settings& settings) {
  const scenes::Scene scene = scenes::Continent(settings.seed, settings.size);
  Table table({"measure", "value"});
  if (Result<> done = ColdStart(scene.map, settings, table); !done) return done;
  const Result<Warmed> world = OpenWarm(scene.map, settings, settings.config);
  if (!world) return world.error();
  table.Add({"everything prewarmed: CPU time, s", Figure(world->prewarm_seconds)});
  Result<> done = WarmQueries(scene.map, settings, *world, table);
  if (done) done = TightMemory(scene.map, settings, *world, table);
  if (done) SealedHut(scene, settings, *world, table);
  if (done) done = Edits(settings, *world, table);
  if (done) done = TownInTheVoid(settings, table);
  if (!done) return done;
  table.Add({"everything prewarmed: evictions",
             std::to_string(world->runner->service().metrics().survey_evictions)});
  table.Add({"everything prewarmed: MiB, world included",
             Mebibytes(static_cast<double>(world->runner->Retire()))});
  table.Print("A continent " + Fixed(settings.size, 0) + " m wide with " +
              std::to_string(scene.map.features.size()) + " obstacles; uniform pairs.");
  return {};
}

Result<> RunBesideDetour(const Settings& settings) {
  // Large tiles give fewer polygons, and Detour can name only four million.
  constexpr int kTile = 256;
  const Map map = scenes::Continent(settings.seed, settings.peer_size).map;
  const Result<Warmed> world = OpenWarm(map, settings, settings.config);
  if (!world) return world.error();
  std::vector<Lane> lanes{{world->runner.get(), world->trips}};
  std::array seconds{world->prewarm_seconds, 0.0};
  std::unique_ptr<DetourRunner> peer;
  if (!settings.alone) {
    const double start = ThreadMicros();
    auto baked = DetourRunner::Bake(map, settings.radius, MeshKind::kTiled, kTile);
    if (!baked) return baked.error();
    seconds[1] = (ThreadMicros() - start) / 1e6;
    peer = *std::move(baked);
    lanes.push_back({peer.get(), world->trips});
  }
  Race(lanes);
  Table table({"contender", "survey or bake, s", "mean ms", "p99 ms", "MiB", "solved",
               "length over tusk's"});
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    table.Add({i == 0 ? "tusk" : "Detour tiled mesh", Figure(seconds[i]),
               Figure(lane.micros.Mean() / 1000), Figure(lane.micros.P99() / 1000),
               Mebibytes(static_cast<double>(lane.runner->Retire())), Percent(lane.ShareSolved()),
               Fixed(lane.LengthOver(lanes[0]).Mean(), 4)});
  }
  std::string caption = "A continent " + Fixed(settings.peer_size, 0) + " m wide with " +
                        std::to_string(map.features.size()) +
                        " obstacles. Solved is a share of all uniform pairs.";
  if (peer) {
    caption += "\nAt this rate Recast bakes --peer-size " +
               Fixed(settings.peer_size * std::sqrt(600 / seconds[1]), 0) + " in ten minutes.";
  }
  table.Print(caption);
  return {};
}

const Benchmark kContinent("continent", "A large world, of side --size", &RunContinent);
const Benchmark kTiled("tiled", "A world of side --peer-size, beside Detour's tiled mesh",
                       &RunBesideDetour);

}  // namespace
}  // namespace tusk::bench
