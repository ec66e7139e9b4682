// Mobs that chase running players while doors toggle.
#include <algorithm>
#include <array>

#include "bench/cases/chasers.h"
#include "bench/harness/meters.h"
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

constexpr double kPlayerSpeed = 3;
constexpr double kSide = 160;
constexpr int kChaseTicks = 1200;
constexpr int kTicksPerToggle = 10;
constexpr int kNever = kChaseTicks;

// What happens whatever the mobs do, so that both ways of chasing meet the same.
struct Script {
  struct Mob {
    Point start;
    std::size_t player = 0;
    int despawn = kNever;
  };

  // Toggles a door on some ticks.
  void Edit(int tick, const std::vector<ObstacleId>& doors, Service& service) const {
    if (tick % kTicksPerToggle != 0) return;
    const auto [door, shut] = toggles[static_cast<std::size_t>(tick / kTicksPerToggle)];
    service.SetEnabled(doors[door], shut);
  }
  Point Quarry(const Mob& mob, int tick) const {
    return players[static_cast<std::size_t>(tick)][mob.player];
  }

  Map map;
  Body body;
  std::vector<std::pair<std::size_t, bool>> toggles{};
  std::vector<std::vector<Point>> players{};  // By tick.
  std::vector<Mob> mobs{};
};

// Two walls quarter a level, with a door every 20 metres.
Map WalledLevel(std::uint64_t seed) {
  Map map = scenes::Level(seed, kSide);
  for (const Point along : {Point{1, 0}, Point{0, 1}}) {
    const Point origin = internal::Center(map.bounds) - along * (kSide / 2);
    for (double at = 0; at < kSide; at += 20) {
      const auto stretch = [&](double from, double to) {
        return Wall{{origin + along * (at + from), origin + along * (at + to)}, 0.2};
      };
      scenes::AddObstacle(map, stretch(0, 8.5));
      scenes::AddObstacle(map, stretch(8.5, 11.5)).id = "door";
      scenes::AddObstacle(map, stretch(11.5, 20));
    }
  }
  return map;
}

Result<Script> WriteScript(const Settings& settings) {
  Script script{WalledLevel(settings.seed), Disc{settings.radius}};
  Result<TripSource> source = TripSource::On(script.map, script.body, settings.seed);
  if (!source) return source.error();
  MapWorld built = *BuildWorld(script.map);
  std::vector<bool> shut(built.by_id["door"].size(), true);
  for (int tick = 0; tick < kChaseTicks; tick += kTicksPerToggle) {
    const std::size_t door = source->random().Below(shut.size());
    shut[door] = !shut[door];
    script.toggles.emplace_back(door, shut[door]);
  }

  Service service(std::move(built.world), {.service = {.threads = false, .lockstep = true}});
  Crowd crowd(service);
  for (int i = 0; i < 50; ++i) {
    crowd.Add({.at = source->Anywhere(), .body = script.body, .speed = kPlayerSpeed});
  }
  for (int tick = 0; tick < kChaseTicks; ++tick) {
    script.Edit(tick, built.by_id["door"], service);
    crowd.Advance(kTick);
    std::vector<Point>& places = script.players.emplace_back();
    for (const AgentId player : crowd.agents()) {
      const AgentStatus status = *crowd.StatusOf(player);
      places.push_back(status.at);
      if (status.state == AgentState::kIdle || status.state == AgentState::kStoppedShort) {
        crowd.MoveTo(player, source->Anywhere());
      }
    }
  }
  for (std::size_t i = 0; i < settings.Scaled(2000); ++i) {
    const std::size_t player = i % crowd.size();
    const int despawn = i % 10 == 9 ? static_cast<int>(source->random().Below(400)) : kNever;
    script.mobs.push_back({source->Near(script.players[0][player], 30), player, despawn});
  }
  return script;
}

struct Chase {
  std::vector<int> caught;  // The tick on which each mob first got within reach.
  Samples game_micros{};
  double all_micros = 0;
  std::uint64_t searches = 0;
};

Point Along(const std::vector<Point>& path, double distance) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double leg = Distance(path[i - 1], path[i]);
    if (leg > distance) return internal::Lerp(path[i - 1], path[i], distance / leg);
    distance -= leg;
  }
  return path.back();
}

bool Bites(Point mob, Point player) { return Distance(mob, player) <= kBite * (1 + 1e-3); }

// The yardstick. A mob stops asking once it has caught its player, which only saves time here.
Chase ChaseByBlocking(const Script& script, const Config& config) {
  MapWorld built = *BuildWorld(script.map);
  Service service(std::move(built.world), config);
  Chase chase{std::vector(script.mobs.size(), kNever)};
  std::vector<Point> at;
  for (const Script::Mob& mob : script.mobs) at.push_back(mob.start);
  for (int tick = 0; tick < kChaseTicks; ++tick) {
    script.Edit(tick, built.by_id["door"], service);
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (chase.caught[i] != kNever || tick >= script.mobs[i].despawn) continue;
      const Point player = script.Quarry(script.mobs[i], tick);
      at[i] = service.ViewFor(script.body)->NearestWayOut(at[i], kSide).value_or(at[i]);
      const PathUpdate path =
          service.FindNow({.from = at[i], .to = player, .body = script.body, .range = kBite});
      ++chase.searches;
      if (!path.points.empty()) at[i] = Along(path.points, kMobSpeed * kTick);
      if (Bites(at[i], player)) chase.caught[i] = tick;
    }
  }
  return chase;
}

Chase ChaseByCrowd(const Script& script, const Config& config) {
  MapWorld built = *BuildWorld(script.map);
  Service service(std::move(built.world), config);
  Crowd crowd(service);
  Chase chase{std::vector(script.mobs.size(), kNever)};
  std::vector<AgentId> ids;
  for (const Script::Mob& mob : script.mobs) {
    ids.push_back(crowd.Add({.at = mob.start, .body = script.body, .speed = kMobSpeed}));
  }
  for (int tick = 0; tick < kChaseTicks; ++tick) {
    const double start = ProcessMicros();
    chase.game_micros.Add(MicrosIn([&] {
      script.Edit(tick, built.by_id["door"], service);
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const Script::Mob& mob = script.mobs[i];
        if (tick == mob.despawn) crowd.Remove(ids[i]);
        if (tick < mob.despawn) crowd.MoveTo(ids[i], script.Quarry(mob, tick), kBite);
      }
      crowd.Advance(kTick);
    }));
    service.Wait();
    chase.all_micros += ProcessMicros() - start;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (chase.caught[i] != kNever || tick >= script.mobs[i].despawn) continue;
      if (Bites(crowd.StatusOf(ids[i])->at, script.Quarry(script.mobs[i], tick))) {
        chase.caught[i] = tick;
      }
    }
  }
  chase.searches = service.metrics().requests;
  return chase;
}

Result<> RunChase(const Settings& settings) {
  const Result<Script> script = WriteScript(settings);
  if (!script) return script.error();
  const Chase crowd = ChaseByCrowd(*script, settings.config);
  const Chase blocking = ChaseByBlocking(*script, settings.config);
  std::array<Samples, 2> seconds;
  Samples ratios;
  std::size_t missed = 0;
  for (std::size_t i = 0; i < script->mobs.size(); ++i) {
    if (blocking.caught[i] == kNever || script->mobs[i].despawn != kNever) continue;
    missed += crowd.caught[i] == kNever ? 1U : 0U;
    seconds[0].Add((crowd.caught[i] + 1) * kTick);
    seconds[1].Add((blocking.caught[i] + 1) * kTick);
    ratios.Add((crowd.caught[i] + 1.0) / (blocking.caught[i] + 1.0));
  }
  Table table({"mobs", "can reach", "missed", "seconds", "blocking", "over blocking", "mean ratio",
               "game µs p99", "all threads µs", "requests a tick"});
  table.Add({std::to_string(script->mobs.size()), std::to_string(ratios.size()),
             std::to_string(missed), Figure(seconds[0].Mean()), Figure(seconds[1].Mean()),
             Fixed(seconds[0].Mean() / seconds[1].Mean(), 3), Fixed(ratios.Mean(), 3),
             Figure(crowd.game_micros.P99()), Figure(crowd.all_micros / kChaseTicks),
             Figure(static_cast<double>(crowd.searches) / kChaseTicks)});
  table.Print(
      "Time to catch one of 50 running players, beside a blocking query for each mob on every\n"
      "tick. A mob can reach its player if it does so that way within a minute, and does not\n"
      "despawn.");
  return {};
}

const Benchmark kChase("chase", "Mobs after running players, beside blocking queries", &RunChase);

}  // namespace
}  // namespace tusk::bench
