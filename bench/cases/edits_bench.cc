// What an edit costs the game thread, beside an update of Detour's tile cache.
#include <array>

#include "bench/harness/meters.h"
#include "bench/harness/race.h"
#include "bench/harness/runner.h"
#include "bench/harness/table.h"
#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

// Microseconds for tusk, then for Detour. They take turns, so tusk finds the processor's caches as
// cold as a game would leave them.
Result<std::array<Samples, 2>> MeasureEdits(const Map& map, const Settings& settings) {
  Result<TripSource> source = TripSource::On(map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  const auto tusk = TuskRunner::Open(map, settings.config);
  if (!tusk) return tusk.error();
  Warm(**tusk, source->Uniform(settings.Scaled(200)));
  std::vector<Runner*> runners{tusk->get()};
  std::unique_ptr<DetourRunner> peer;
  if (!settings.alone) {
    auto baked = DetourRunner::Bake(map, settings.radius, MeshKind::kTileCache);
    if (!baked) return baked.error();
    peer = *std::move(baked);
    runners.push_back(peer.get());
  }
  std::array<Samples, 2> micros;
  for (std::size_t edit = 0; edit < settings.Scaled(1000); ++edit) {
    const Box box = internal::Around(source->Anywhere(), 1);
    const bool remove = edit >= kStandingBoxes && edit % 2 == 0;
    for (std::size_t i = 0; i < runners.size(); ++i) {
      Result<> done;
      micros[i].Add(MicrosIn([&] {
        done = remove ? runners[i]->RemoveOldestObstacle() : runners[i]->AddObstacle(box);
      }));
      if (!done) return done.error();
    }
  }
  return micros;
}

Result<> RunEdits(const Settings& settings) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings);
  if (!maps) return maps.error();
  Table table(
      {"map", "tusk: mean µs", "p99", "tile cache: mean µs", "p99", "tile cache over tusk"});
  Samples ratios;
  for (const NamedMap& map : *maps) {
    const Result<std::array<Samples, 2>> micros = MeasureEdits(map.map, settings);
    if (!micros) return Error{map.name + ": " + micros.error().message};
    const auto& [tusk, detour] = *micros;
    ratios.Add(detour.Mean() / tusk.Mean());
    table.Add({map.name, Figure(tusk.Mean()), Figure(tusk.P99()), Figure(detour.Mean()),
               Figure(detour.P99()), Times(detour.Mean() / tusk.Mean())});
  }
  table.Add({"geometric mean", "", "", "", "", Times(ratios.GeometricMean())});
  table.Print(
      "Adding or removing a box 2 by 2, until the next query would see it. tusk leaves the\n"
      "surveys to its workers; the \"changing\" benchmark counts those too.");
  return {};
}

const Benchmark kEdits("edits", "An edit's cost to the game thread, beside the tile cache",
                       &RunEdits);

}  // namespace
}  // namespace tusk::bench
