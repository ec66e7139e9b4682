// A crowd of mobs that chase a player who is shut in a pen.
#include <algorithm>

#include "bench/cases/chasers.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "core/geometry/vec.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"
#include "tusk/crowd.h"

namespace tusk::bench {
namespace {

using internal::Distance;

// The player paces in the pen and then stands. Every second a crate comes or goes far away, which
// makes every mob that has stopped short ask again.
void Besiege(const Settings& settings, const scenes::Scene& pen, const std::vector<Point>& starts,
             bool backoff, Table& table) {
  constexpr int kPacingTicks = 300;
  constexpr int kSiegeTicks = 600;
  Config config = settings.config;
  config.backoff.enabled = backoff;
  MapWorld built = *BuildWorld(pen.map);
  Service service(std::move(built.world), config);
  const ObstacleId crate = service.Add(Circle{pen.map.bounds.min, 1});
  Crowd crowd(service);
  const Body body = Disc{settings.radius};
  for (const Point start : starts) crowd.Add({.at = start, .body = body, .speed = kMobSpeed});
  Point player;
  const auto step = [&](int tick) {
    player = pen.to + scenes::Heading(std::min(tick, kPacingTicks) / 128.0) * 1.5;
    if (tick % 20 == 10) service.SetEnabled(crate, tick % 40 == 10);
    for (const AgentId mob : crowd.agents()) crowd.MoveTo(mob, player, kBite);
    crowd.Advance(kTick);
    service.Wait();
  };
  for (int tick = 0; tick < kSiegeTicks; ++tick) step(tick);
  const Metrics siege = service.metrics();

  for (const ObstacleId gate : built.by_id["gate"]) service.SetEnabled(gate, false);
  Samples distance;
  std::vector<std::pair<AgentId, Point>> standing;
  for (const AgentId mob : crowd.agents()) {
    const Point at = crowd.StatusOf(mob)->at;
    distance.Add(Distance(at, player));
    if (service.FindNow({.from = at, .to = player, .body = body}).status == Status::kFound) {
      standing.emplace_back(mob, at);
    }
  }
  int ticks = 0;
  for (; !standing.empty() && ticks < 100; ++ticks) {
    step(kSiegeTicks + ticks);
    std::erase_if(standing,
                  [&](const auto& mob) { return crowd.StatusOf(mob.first)->at != mob.second; });
  }
  table.Add({backoff ? "on" : "off", Fixed(distance.Mean(), 3), Fixed(distance.Max(), 3),
             std::to_string(ticks), std::to_string(siege.requests),
             std::to_string(siege.count(Status::kBackedOff)), Figure(siege.search_seconds * 1000)});
}

Result<> RunMobPen(const Settings& settings) {
  const scenes::Scene pen = scenes::Pen(settings.seed);
  Result<TripSource> source = TripSource::On(pen.map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  std::vector<Point> starts;
  while (starts.size() < settings.Scaled(200)) {
    const Point start = source->Anywhere();
    if (Distance(start, pen.to) > 20) starts.push_back(start);
  }
  Table table({"backoff", "mean distance", "greatest", "ticks until all move", "requests",
               "backed off", "search ms"});
  for (const bool backoff : {true, false}) Besiege(settings, pen, starts, backoff, table);
  table.Print(std::to_string(starts.size()) +
              " mobs chase a player in a pen for 30 seconds. Then the gate opens.");
  return {};
}

const Benchmark kMobPen("mob-pen", "Mobs after a player in a shut pen, with backoff and without",
                        &RunMobPen);

}  // namespace
}  // namespace tusk::bench
