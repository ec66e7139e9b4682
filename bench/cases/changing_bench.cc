// Queries in a world that keeps changing, beside Detour's tile cache.
#include <array>
#include <utility>

#include "bench/harness/meters.h"
#include "bench/harness/race.h"
#include "bench/harness/runner.h"
#include "bench/harness/table.h"
#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

constexpr std::size_t kQueriesPerEdit = 10;

// The first edits add a box each. After that they alternate with removing the oldest.
Result<> Edit(Runner& runner, std::size_t number, Point place) {
  if (number >= kStandingBoxes && number % 2 == 0) return runner.RemoveOldestObstacle();
  return runner.AddObstacle(internal::Around(place, 1));
}

// For tusk and then for Detour, in microseconds.
struct Costs {
  std::array<Samples, 2> query;
  std::array<Samples, 2> edit;

  void AddRow(Table& table, const std::string& name) const {
    std::vector<std::string> row{name};
    std::array<Samples, 2> together;
    for (std::size_t i = 0; i < together.size(); ++i) {
      for (std::size_t map = 0; map < query[i].size(); ++map) {
        together[i].Add(query[i][map] + edit[i][map] / kQueriesPerEdit);
      }
      row.insert(row.end(), {Figure(query[i].GeometricMean()), Figure(edit[i].GeometricMean()),
                             Figure(together[i].GeometricMean())});
    }
    row.push_back(Times(together[1].GeometricMean() / together[0].GeometricMean()));
    table.Add(std::move(row));
  }
};

Result<Costs> MeasureChanging(const Map& map, const Settings& settings) {
  Result<TripSource> source = TripSource::On(map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  const auto tusk = TuskRunner::Open(map, settings.config);
  if (!tusk) return tusk.error();
  Warm(**tusk, source->Uniform(settings.Scaled(4000)));
  const std::vector<Trip> trips = source->Uniform(settings.queries);
  const std::vector<Trip> places = source->Uniform(settings.queries / kQueriesPerEdit + 1);
  std::vector<Lane> lanes{{tusk->get(), trips}};
  std::unique_ptr<DetourRunner> peer;
  if (!settings.alone) {
    auto baked = DetourRunner::Bake(map, settings.radius, MeshKind::kTileCache);
    if (!baked) return baked.error();
    peer = *std::move(baked);
    Warm(*peer, source->Uniform(settings.Scaled(400)));
    lanes.push_back({peer.get(), trips});
  }

  std::array<Samples, 2> edits;
  Result<> edited;
  Race(lanes, [&](std::size_t lane, std::size_t trip) {
    if (trip % kQueriesPerEdit != 0 || !edited) return;
    const std::size_t number = trip / kQueriesPerEdit;
    edits[lane].Add(
        MicrosIn([&] { edited = Edit(*lanes[lane].runner, number, places[number].from); }));
  });
  if (!edited) return edited.error();
  Costs costs;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    costs.query[i].Add(lanes[i].micros.Mean());
    costs.edit[i].Add(edits[i].Mean());
  }
  return costs;
}

Result<> RunChanging(const Settings& settings) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings);
  if (!maps) return maps.error();
  Table table({"map", "tusk: query µs", "edit µs", "both µs", "tile cache: query µs", "edit µs",
               "both µs", "tile cache over tusk"});
  Costs totals;
  for (const NamedMap& map : *maps) {
    const Result<Costs> costs = MeasureChanging(map.map, settings);
    if (!costs) return Error{map.name + ": " + costs.error().message};
    costs->AddRow(table, map.name);
    for (std::size_t i = 0; i < totals.query.size(); ++i) {
      totals.query[i].Add(costs->query[i]);
      totals.edit[i].Add(costs->edit[i]);
    }
  }
  totals.AddRow(table, "geometric mean");
  table.Print(
      "A box 2 by 2 is added or removed before every tenth query. \"Both\" is the time for one\n"
      "query and a tenth of an edit. tusk's queries pay for the surveys that edits undo.");
  return {};
}

const Benchmark kChanging("changing", "An edit every ten queries, beside the tile cache",
                          &RunChanging);

}  // namespace
}  // namespace tusk::bench
