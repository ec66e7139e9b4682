// Forty agents cross forty others through one door.
#include <algorithm>

#include "bench/harness/benchmark.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "core/geometry/vec.h"
#include "tests/worker/crowd/two_rooms.h"
#include "tools/scenes/scenes.h"
#include "tusk/crowd.h"

namespace tusk::bench {
namespace {

constexpr double kRadius = 0.5;
constexpr double kSpeed = 4;
constexpr double kMostSeconds = 200;

struct Crossings {
  Samples seconds;
  Samples overlap;  // The deepest of each tick, in radii.
  std::size_t missing = 0;
};

double DeepestOverlap(const Crowd& crowd) {
  std::vector<Point> places;
  double least = 2 * kRadius;
  for (const AgentId id : crowd.agents()) {
    const Point at = crowd.StatusOf(id)->at;
    for (const Point other : places) least = std::min(least, internal::Distance(at, other));
    places.push_back(at);
  }
  return 2 - least / kRadius;
}

void Cross(double width, double tick, std::uint64_t seed, Config config, Crossings& crossings) {
  MapWorld built = *BuildWorld(scenes::Door(width).map);
  config.service.lockstep = true;
  config.service.threads = false;
  Service service(std::move(built.world), config);
  service.Remove(built.by_id.at("door").front());
  Crowd crowd(service, {.avoidance = true});
  for (const auto& [from, to] : TripsBetweenTwoRooms(seed)) {
    crowd.MoveTo(crowd.Add({.at = from, .body = Disc{kRadius}, .speed = kSpeed}), to);
  }
  std::size_t missing = crowd.size();
  double seconds = 0;
  for (; missing > 0 && seconds < kMostSeconds; seconds += tick) {
    for (const AgentEvent& event : crowd.Advance(tick)) {
      if (event.kind == AgentEventKind::kArrived) --missing;
    }
    crossings.overlap.Add(DeepestOverlap(crowd));
  }
  crossings.seconds.Add(seconds);
  crossings.missing += missing;
}

Result<> RunDoor(const Settings& settings) {
  const std::size_t runs = settings.Scaled(4);
  Table table({"door", "ticks a second", "game seconds: mean", "most", "never arrive",
               "overlap: mean", "deepest"});
  for (const double width : {3.0, 2.0, 1.2}) {
    for (const int rate : {10, 20, 60}) {
      Crossings all;
      for (std::size_t run = 0; run < runs; ++run) {
        Cross(width, 1.0 / rate, settings.seed + run, settings.config, all);
      }
      table.Add({Fixed(width, 1), std::to_string(rate), Fixed(all.seconds.Mean(), 0),
                 Fixed(all.seconds.Max(), 0), std::to_string(all.missing),
                 Fixed(all.overlap.Mean(), 3), Fixed(all.overlap.Max(), 2)});
    }
  }
  table.Print("Until all have arrived, in " + std::to_string(runs) +
              " runs each. Agents are 1 wide and walk 4 a second, in rooms\n"
              "10 by 10. Overlap is that of the deepest pair in a tick, in radii.");
  return {};
}

const Benchmark kDoor("door", "Forty agents cross forty others through one door", &RunDoor);

}  // namespace
}  // namespace tusk::bench
