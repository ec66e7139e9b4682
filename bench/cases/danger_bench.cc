// An army on a danger map that is rewritten every second.
#include <cmath>
#include <memory>
#include <vector>

#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "core/geometry/vec.h"
#include "tusk/crowd.h"

namespace tusk::bench {
namespace {

constexpr int kArmyTicksPerSecond = 30;
constexpr int kSeconds = 20;
constexpr int kCells = 64;
constexpr int kThreats = 12;
constexpr double kThreatReach = 15;
constexpr double kThreatSpeed = 3;

// Each agent gets a new goal when it stops, and every ten seconds besides.
class Army {
 public:
  Army(World world, const Config& config, const Settings& settings, TripSource source,
       bool has_danger)
      : service_(std::move(world), config), crowd_(service_), source_(std::move(source)) {
    for (std::size_t i = 0; i < settings.Scaled(600); ++i) {
      agents_.push_back(crowd_.Add({.at = source_.Anywhere(),
                                    .body = Disc{settings.radius},
                                    .speed = 7 * settings.radius,
                                    .profiles = {"wary"}}));
    }
    idle_ = agents_;
    for (int i = 0; i < kThreats; ++i) threats_.push_back(source_.Anywhere());
    if (has_danger)
      grid_ = service_.AddCostGrid({service_.bounds(), kCells, kCells, {}, {"danger"}});
  }

  // Returns the CPU time of the tick, the rewriting of the grid included.
  Result<double> Tick(std::size_t tick) {
    constexpr std::size_t kTicksPerOrder = std::size_t{10} * kArmyTicksPerSecond;
    for (std::size_t i = tick % kTicksPerOrder; i < agents_.size(); i += kTicksPerOrder)
      idle_.push_back(agents_[i]);
    std::vector<std::pair<AgentId, Point>> orders;
    for (const AgentId agent : std::exchange(idle_, {}))
      orders.emplace_back(agent, source_.Anywhere());
    const std::vector<float> cells =
        grid_ && tick % kArmyTicksPerSecond == 0 ? NextDanger() : std::vector<float>();
    Result<> set;
    const double micros = MicrosIn([&] {
      if (!cells.empty()) set = service_.SetCosts(grid_, 0, 0, kCells, cells);
      for (const auto& [agent, goal] : orders) crowd_.MoveTo(agent, goal);
      for (const AgentEvent& event : crowd_.Advance(1.0 / kArmyTicksPerSecond))
        idle_.push_back(event.agent);
    });
    if (!set) return set.error();
    return micros;
  }

  const Service& service() const { return service_; }

 private:
  std::vector<float> NextDanger() {
    for (Point& threat : threats_)
      threat = threat + internal::Unit(wander_.In({{-1, -1}, {1, 1}})) * kThreatSpeed;
    const Box box = service_.bounds();
    std::vector<float> cells;
    for (int row = 0; row < kCells; ++row) {
      for (int column = 0; column < kCells; ++column) {
        const Point at{std::lerp(box.min.x, box.max.x, (column + 0.5) / kCells),
                       std::lerp(box.min.y, box.max.y, (row + 0.5) / kCells)};
        double danger = 1;
        for (const Point threat : threats_)
          danger += 8 * std::max(0.0, 1 - internal::Distance(at, threat) / kThreatReach);
        cells.push_back(static_cast<float>(danger));
      }
    }
    return cells;
  }

  Service service_;
  Crowd crowd_;
  TripSource source_;
  internal::Random wander_{1};
  ObstacleId grid_;
  std::vector<AgentId> agents_;
  std::vector<AgentId> idle_;
  std::vector<Point> threats_;
};

Result<> RunDanger(const Settings& settings) {
  const Result<NamedMap> named = LoadMap(settings, "mp_4p_03");
  if (!named) return named.error();
  Config config = settings.config;
  config.service.threads = false;
  config.service.lockstep = true;
  config.profiles["wary"].cost["danger"] = 1;
  std::vector<std::unique_ptr<Army>> armies;
  for (const bool has_danger : {false, true}) {
    Result<MapWorld> built = BuildWorld(named->map);
    if (!built) return built.error();
    Result<TripSource> source = TripSource::On(named->map, Disc{settings.radius}, settings.seed);
    if (!source) return source.error();
    armies.push_back(std::make_unique<Army>(std::move(built->world), config, settings,
                                            *std::move(source), has_danger));
  }
  constexpr std::size_t kWarmUp = std::size_t{3} * kArmyTicksPerSecond;
  std::array<Samples, 2> micros;
  for (std::size_t tick = 0;
       tick < kWarmUp + settings.Scaled(std::size_t{kSeconds} * kArmyTicksPerSecond); ++tick) {
    for (std::size_t i = 0; i < armies.size(); ++i) {
      const Result<double> took = armies[i]->Tick(tick);
      if (!took) return took.error();
      if (tick >= kWarmUp) micros[i].Add(*took);
    }
  }
  Table table({"ground", "mean µs", "times bare", "p99 µs", "requests", "tiles built"});
  for (std::size_t i = 0; i < armies.size(); ++i) {
    const Metrics metrics = armies[i]->service().metrics();
    table.Add({i == 0 ? "bare" : "danger map", Figure(micros[i].Mean()),
               Times(micros[i].Mean() / micros[0].Mean()), Figure(micros[i].P99()),
               std::to_string(metrics.requests), std::to_string(metrics.surveys)});
  }
  table.Print("A tick of " + std::to_string(settings.Scaled(600)) + " agents in lockstep on " +
              named->name +
              ", searches included. Twelve threats roam a grid\nof 64 by 64 cells, all of which is "
              "written every second.");
  return {};
}

const Benchmark kDanger("danger", "An army on a cost grid that changes every second", &RunDanger);

}  // namespace
}  // namespace tusk::bench
