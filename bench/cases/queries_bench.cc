// The small queries, and the region within a cost.
#include <string>
#include <utility>

#include "bench/harness/maps.h"
#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "core/geometry/vec.h"
#include "tools/scenes/props.h"

namespace tusk::bench {
namespace {

Result<> RunQueries(const Settings& settings) {
  const Result<NamedMap> map = LoadMap(settings, "mp_4p_03");
  if (!map) return map.error();
  const Disc body{settings.radius};
  Result<TripSource> source = TripSource::On(map->map, body, settings.seed);
  if (!source) return source.error();
  Result<MapWorld> built = BuildWorld(map->map);
  if (!built) return built.error();
  const Service service(std::move(built->world), settings.config);
  BodyView view = *service.ViewFor(body);

  std::vector<Trip> blocked;
  for (std::size_t i = 0; i < 10 * settings.queries; ++i) {
    const Point from = source->Anywhere();
    const Point to = from + scenes::Heading(source->random().Between(0, 1)) * (10 * body.radius);
    if (!view.IsClear(from, to)) blocked.push_back({from, to, body});
  }
  if (blocked.empty()) return Error{"no short move on this map meets a wall"};
  Table table({"query", "mean µs", "p99 µs"});
  const auto add_row = [&](const std::string& name, const std::vector<Trip>& trips,
                           const auto& ask) {
    for (const Trip& trip : trips) ask(trip);
    Samples micros;
    for (const Trip& trip : trips) micros.Add(MicrosIn([&] { ask(trip); }));
    table.Add({name, Figure(micros.Mean()), Figure(micros.P99())});
  };
  add_row("IsClear", blocked, [&](const Trip& trip) { view.IsClear(trip.from, trip.to); });
  add_row("Cast", blocked, [&](const Trip& trip) { view.Cast(trip.from, trip.to); });
  add_row("Slide", blocked, [&](const Trip& trip) { view.Slide(trip.from, trip.to); });
  Result<> done;
  for (const double cost : {10, 30, 100}) {
    add_row("RegionWithin " + Fixed(cost, 0), source->Uniform(settings.Scaled(50)),
            [&](const Trip& trip) {
              if (const auto rings = service.RegionWithin(body, trip.from, cost); !rings)
                done = rings.error();
            });
  }
  if (done)
    table.Print("Warm, on " + map->name + ". The moves are ten radii long, and all meet a wall.");
  return done;
}

const Benchmark kQueries("queries", "Casts, slides, and the region within a cost", &RunQueries);

}  // namespace
}  // namespace tusk::bench
