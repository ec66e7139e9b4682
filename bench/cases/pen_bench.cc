// A thousand mobs keep asking for a player who is walled in.
#include <cmath>

#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "core/geometry/vec.h"
#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

constexpr std::size_t kMobs = 1000;
constexpr std::size_t kCrates = 8;
constexpr double kFieldSide = 200;
constexpr double kCratesKeepOff = 20;  // From the player.

struct Siege {
  scenes::Scene scene;
  Body body;
  std::vector<Point> mobs{};
  std::vector<Point> crates{};
};

Result<Siege> Lay(const Settings& settings) {
  Siege siege{scenes::Pen(settings.seed, kFieldSide), Disc{settings.radius}};
  Result<TripSource> source = TripSource::On(siege.scene.map, siege.body, settings.seed);
  if (!source) return source.error();
  while (siege.mobs.size() < kMobs) {
    const Point at = source->Anywhere();
    const double distance = internal::Distance(at, siege.scene.to);
    if (distance > kCratesKeepOff && siege.crates.size() < kCrates) {
      siege.crates.push_back(at);
    } else if (distance > internal::Distance(siege.scene.from, siege.scene.to)) {
      siege.mobs.push_back(at);
    }
  }
  return siege;
}

Result<std::vector<std::string>> MeasurePen(const Siege& siege, const Config& config,
                                            std::size_t ticks) {
  Result<MapWorld> built = BuildWorld(siege.scene.map);
  if (!built) return built.error();
  Service service(std::move(built->world), config);
  std::vector<ObstacleId> crates;
  for (const Point at : siege.crates) crates.push_back(service.Add(internal::Around(at, 0.5)));

  Samples game_thread;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    const double sway = tick / kCrates % 2 == 0 ? 1 : -1;
    const double angle = static_cast<double>(tick) / 10;
    const Point player = siege.scene.to + Point{std::cos(angle), std::sin(angle)} * 2;
    const double asking = MicrosIn([&] {
      service.Move(crates[tick % kCrates], {sway, 0});
      for (std::size_t mob = 0; mob < kMobs; ++mob) {
        service.Request({.from = siege.mobs[mob], .to = player, .body = siege.body, .agent = mob});
      }
    });
    service.Wait();
    game_thread.Add(asking + MicrosIn([&] { service.Tick(); }));
  }
  const Metrics metrics = service.metrics();

  service.SetEnabled(built->by_id.at("gate").front(), false);
  const Ticket next =
      service.Request({.from = siege.scene.from, .to = siege.scene.to, .body = siege.body});
  Status after = Status::kPartial;
  while (after == Status::kPartial) {
    service.Wait();
    for (const PathUpdate& update : service.Tick()) {
      if (update.ticket == next) after = update.status;
    }
  }
  const auto requests = static_cast<double>(metrics.requests);
  return std::vector<std::string>{
      config.backoff.enabled ? "on" : "off",
      std::to_string(metrics.requests),
      Percent(static_cast<double>(metrics.count(Status::kBackedOff)) / requests),
      Figure(1000 * metrics.search_seconds / static_cast<double>(ticks)),
      Figure(game_thread.Mean() / 1000),
      std::string(ToString(after))};
}

Result<> RunPen(const Settings& settings) {
  const Result<Siege> siege = Lay(settings);
  if (!siege) return siege.error();
  Table table({"backoff", "requests", "backed off", "worker ms a tick", "game thread ms a tick",
               "once the gate opens"});
  for (const bool enabled : {true, false}) {
    Config config = settings.config;
    config.backoff.enabled = enabled;
    config.backoff.repath_ticks = 0;
    Result<std::vector<std::string>> row = MeasurePen(*siege, config, settings.Scaled(200));
    if (!row) return row.error();
    table.Add(*std::move(row));
  }
  table.Print(
      "1,000 mobs all over a level ask on every tick for a player who paces about a shut pen,\n"
      "with the throttle off. A crate moves elsewhere on every tick, and each tick waits for its\n"
      "answers.");
  return {};
}

const Benchmark kPen("pen", "Mobs round a walled-in player, with and without backoff", &RunPen);

}  // namespace
}  // namespace tusk::bench
