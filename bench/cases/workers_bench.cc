// Throughput by the number of workers, and what the service itself adds to a request.
#include <array>

#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"

namespace tusk::bench {
namespace {

constexpr int kRounds = 7;

PathRequest RequestFor(const Trip& trip) {
  return {.from = trip.from, .to = trip.to, .body = trip.body};
}

// Microseconds a request, in each round.
struct WorkerTimes {
  Samples wall;
  Samples game;  // CPU time.
  Samples workers;
};

// From the first Request until Tick has handed out the last answer.
void Serve(Service& service, const std::vector<Trip>& trips, WorkerTimes& costs) {
  const double process = ProcessMicros();
  const double thread = ThreadMicros();
  const double wall = WallMicros();
  for (const Trip& trip : trips) service.Request(RequestFor(trip));
  while (service.open_requests() > 0) {
    service.Wait();
    service.Tick();
  }
  const auto count = static_cast<double>(trips.size());
  const double game = ThreadMicros() - thread;
  costs.wall.Add((WallMicros() - wall) / count);
  costs.game.Add(game / count);
  costs.workers.Add((ProcessMicros() - process - game) / count);
}

// Microseconds a request on the game thread, for agents that all ask the same thing again.
std::vector<std::string> AskingCosts(Service& service, const std::vector<Trip>& trips) {
  const auto ask_all = [&] {
    for (std::size_t agent = 0; agent < trips.size(); ++agent) {
      PathRequest request = RequestFor(trips[agent]);
      request.agent = agent;
      service.Request(request);
    }
  };
  std::array<Samples, 2> micros;
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t agent = 0; agent < trips.size(); ++agent) service.ForgetAgent(agent);
    for (Samples& samples : micros) {
      const double asking = MicrosIn(ask_all);
      service.Wait();
      samples.Add((asking + MicrosIn([&] { service.Tick(); })) / static_cast<double>(trips.size()));
    }
  }
  return {std::to_string(trips.size()), Figure(micros[0].Median()), Figure(micros[1].Median())};
}

Result<> RunWorkers(const Settings& settings) {
  const Result<NamedMap> map = LoadMap(settings, "sp_endmaps");
  if (!map) return map.error();
  Result<TripSource> source = TripSource::On(map->map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  const std::size_t count = settings.Scaled(10000);
  std::vector<Service> services;
  for (const int workers : {1, 2}) {
    Result<MapWorld> built = BuildWorld(map->map);
    if (!built) return built.error();
    Config config = settings.config;
    config.service.workers = workers;
    WorkerTimes cold;
    Serve(services.emplace_back(std::move(built->world), config), source->Uniform(count), cold);
  }
  std::array<WorkerTimes, 2> costs;
  Samples ratios;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Trip> trips = source->Uniform(count);
    for (std::size_t i = 0; i < costs.size(); ++i) Serve(services[i], trips, costs[i]);
    ratios.Add(costs[0].wall[round] / costs[1].wall[round]);
  }
  Table table({"workers", "requests a second", "over one worker", "CPU µs a request: game thread",
               "workers", "cores busy"});
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const double wall = costs[i].wall.Median();
    const double game = costs[i].game.Median();
    const double workers = costs[i].workers.Median();
    table.Add({std::to_string(i + 1), Fixed(1e6 / wall, 0), i > 0 ? Times(ratios.Median()) : "",
               Figure(game), Figure(workers), Fixed((game + workers) / wall, 2)});
  }
  table.Print("Warm on " + map->name + ", medians of seven rounds. It needs two idle cores.");

  Table asking({"agents", "µs a request: searched", "throttled"});
  asking.Add(AskingCosts(services[0], source->Uniform(count)));
  asking.Print("The game thread's time in Request and Tick.");
  return {};
}

const Benchmark kWorkers("workers", "Two workers beside one, and the cost of asking", &RunWorkers);

}  // namespace
}  // namespace tusk::bench
