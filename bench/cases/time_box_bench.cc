// How far past its end a time box runs.
#include "bench/harness/overruns.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

constexpr std::size_t kMostServices = 400;

// Each new service starts cold, since tile costs are what fills a box.
Result<Samples> Overruns(const Map& map, const Settings& settings, double box_ms) {
  Result<TripSource> source = TripSource::On(map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  Config config = settings.config;
  config.service = {.threads = false, .time_box_ms = box_ms};
  const std::size_t wanted = settings.Scaled(500);
  Samples overruns;
  for (std::size_t i = 0; i < settings.Scaled(kMostServices) && overruns.size() < wanted; ++i) {
    Result<MapWorld> built = BuildWorld(map);
    if (!built) return built.error();
    Service service(std::move(built->world), config);
    for (const Trip& trip : source->Uniform(4))
      AskInBoxes(service, {.from = trip.from, .to = trip.to, .body = trip.body}, overruns);
  }
  return overruns;
}

Result<> RunTimeBox(const Settings& settings) {
  Result<NamedMap> level = LoadMap(settings, "sp_endmaps");
  if (!level) return level.error();
  const std::vector<NamedMap> maps{
      *std::move(level), {"continent", scenes::Continent(settings.seed, settings.size).map, {}}};
  Table table({"map", "box ms", "full boxes", "overrun µs: median", "p99", "worst"});
  for (const NamedMap& map : maps) {
    for (const double box_ms : {settings.config.service.time_box_ms, 0.25}) {
      const Result<Samples> over = Overruns(map.map, settings, box_ms);
      if (!over) return over.error();
      table.Add({map.name, Fixed(box_ms, 2), std::to_string(over->size()), Figure(over->Median()),
                 Figure(over->P99()), Figure(over->Max())});
    }
  }
  table.Print(
      "CPU time past the end of a box, making the partial path included, on cold searches. Only\n"
      "boxes that were used up count.");
  return {};
}

const Benchmark kTimeBox("time-box", "How far a time box overruns", &RunTimeBox);

}  // namespace
}  // namespace tusk::bench
