// Features whose cost could grow far faster than their number, each at two sizes.
#include <cmath>
#include <string>

#include "bench/harness/benchmark.h"
#include "bench/harness/overruns.h"
#include "bench/harness/table.h"
#include "core/base/hash.h"
#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

using internal::Random;

struct Cliff {
  const char* name;
  int count;  // The smaller one.
  PathRequest (*make)(int count, Random& random, World& world);
  double side;
};

PathRequest OverlappingAreas(int count, Random& random, World& world) {
  for (int i = 0; i < count; ++i)
    world.Add(Area{Circle{random.In({{45, 45}, {55, 55}}), 10}, {"mud"}});
  return {{5, 50}, {95, 50}, Disc{0.5}, {"cart"}};
}

PathRequest ScatteredAreas(int count, Random& random, World& world) {
  for (int i = 0; i < count; ++i) world.Add(Area{Circle{random.In(world.bounds()), 3}, {"mud"}});
  return {{5, 5}, {495, 495}, Disc{0.5}, {"cart"}};
}

PathRequest LinkHub(int count, Random& random, World& world) {
  for (int i = 0; i < count; ++i) world.Add(Link{{14, 6}, random.In({{20, 20}, {250, 250}}), 5});
  return {{5, 5}, {255, 255}, Disc{0.5}};
}

// The range is set to take in about `count` of the obstacles.
PathRequest SealedGoalInSight(int count, Random& random, World& world) {
  constexpr int kObstacles = 20'000;
  const Point goal = internal::Center(world.bounds());
  world.Add(Wall{{goal + Point{-2, -2}, goal + Point{2, -2}, goal + Point{2, 2},
                  goal + Point{-2, 2}, goal + Point{-2, -2}}});
  for (int i = 0; i < kObstacles; ++i)
    world.Add(internal::Around(random.In({{10, 10}, {490, 490}}), 0.4));
  return {.from = {5, 5},
          .to = goal,
          .body = Disc{0.5},
          .range = 200 * std::sqrt(count / 10'000.0),
          .clear_line = true};
}

Result<> RunCliffs(const Settings& settings) {
  Config config = settings.config;
  config.service.threads = false;
  config.hierarchy.survey_ahead = false;
  config.profiles["cart"].cost["mud"] = 1.5;
  Table table({"case", "count", "cold ms", "times", "warm ms", "times", "worst overrun ms"});
  for (const Cliff& cliff :
       {Cliff{"overlapping areas", 20, OverlappingAreas, 100},
        Cliff{"scattered areas", 300, ScatteredAreas, 500},
        Cliff{"links that share an end", 100, LinkHub, 260},
        Cliff{"obstacles in range of a sealed goal", 1000, SealedGoalInSight, 500}}) {
    if (std::string_view(cliff.name).find(settings.only) == std::string_view::npos) continue;
    double last_cold = NAN;
    double last_warm = NAN;
    const auto least = static_cast<int>(settings.Scaled(static_cast<std::size_t>(cliff.count)));
    for (const int count : {least, 10 * least}) {
      Random random(settings.seed);
      Result<World> world = World::InBounds({{0, 0}, {cliff.side, cliff.side}});
      if (!world) return world.error();
      const PathRequest request = cliff.make(count, random, *world);
      Service service(*std::move(world), config);
      Samples overruns;
      overruns.Add(0);
      const double cold = MicrosIn([&] { AskInBoxes(service, request, overruns); }) / 1000;
      Samples warm;
      for (int i = 0; i < 3; ++i) warm.Add(MicrosIn([&] { service.FindNow(request); }) / 1000);
      table.Add({cliff.name, std::to_string(count), Figure(cold),
                 Times(cold / std::exchange(last_cold, cold)), Figure(warm.Median()),
                 Times(warm.Median() / std::exchange(last_warm, warm.Median())),
                 Figure(overruns.Max() / 1000)});
    }
  }
  table.Print("CPU time of one request. The cold one runs in time boxes, partial paths included.");
  return {};
}

const Benchmark kCliffs("cliffs", "Areas, links and lines of sight, at ten times the count",
                        &RunCliffs);

}  // namespace
}  // namespace tusk::bench
