// Many agents on one map: what they cost the game thread, and avoidance beside DetourCrowd.
#include <memory>

#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "bench/peers/detour_crowd.h"
#include "bench/peers/detour_peer.h"
#include "core/geometry/vec.h"
#include "tusk/crowd.h"
#include "worker/crowd/neighbours.h"

namespace tusk::bench {
namespace {

using internal::Distance;

constexpr double kTick = 1.0 / 30;
constexpr int kTicks = 600;
constexpr double kSpeedPerRadius = 7;

// Each agent gets a new goal when it stops, and every ten seconds besides.
Result<> RunWithoutAvoidance(const Settings& settings, const NamedMap& named, TripSource& source) {
  constexpr std::size_t kTicksPerOrder = 300;
  Result<MapWorld> built = BuildWorld(named.map);
  if (!built) return built.error();
  Service service(std::move(built->world), settings.config);
  Crowd crowd(service);
  std::vector<std::pair<AgentId, Point>> orders;
  while (orders.size() < settings.Scaled(10000)) {
    const AgentId id = crowd.Add({.at = source.Anywhere(),
                                  .body = Disc{settings.radius},
                                  .speed = kSpeedPerRadius * settings.radius});
    orders.emplace_back(id, source.Anywhere());
  }
  const std::vector<AgentId> ids = crowd.agents();
  Samples micros;
  Samples walking;
  for (std::size_t tick = 0; tick < kTicks; ++tick) {
    const std::vector<AgentEvent>* events = nullptr;
    micros.Add(MicrosIn([&] {
      for (const auto& [id, goal] : orders) crowd.MoveTo(id, goal);
      events = &crowd.Advance(kTick);
    }));
    service.Wait();
    orders.clear();
    for (const AgentEvent& event : *events) orders.emplace_back(event.agent, source.Anywhere());
    for (std::size_t i = tick % kTicksPerOrder; i < ids.size(); i += kTicksPerOrder) {
      orders.emplace_back(ids[i], source.Anywhere());
    }
    if (tick % 20 != 0) continue;
    for (const AgentId id : ids) {
      walking.Add(crowd.StatusOf(id)->state == AgentState::kWalking ? 1 : 0);
    }
  }
  Table table({"map", "agents", "walking", "requests", "mean µs", "p99 µs", "worst µs"});
  table.Add({named.name, std::to_string(ids.size()), Percent(walking.Mean()),
             std::to_string(service.metrics().requests), Figure(micros.Mean()),
             Figure(micros.P99()), Figure(micros.Max())});
  table.Print("The game thread's time in a tick without avoidance, orders and requests included.");
  return {};
}

// Agents go by number.
class Contender {
 public:
  virtual ~Contender() = default;
  virtual void Send(std::size_t agent, Point to) = 0;
  virtual void Step() = 0;
  virtual Point At(std::size_t agent) const = 0;
};

class TuskContender : public Contender {
 public:
  TuskContender(const Settings& settings, World world, const std::vector<AgentSpec>& agents)
      : service_(std::move(world), settings.config), crowd_(service_, {.avoidance = true}) {
    const Disc body{settings.radius};
    if (service_.Prewarm(body, service_.bounds())) service_.Wait();  // As Detour's bake is untimed.
    for (const AgentSpec& agent : agents) ids_.push_back(crowd_.Add(agent));
  }
  void Send(std::size_t agent, Point to) override { crowd_.MoveTo(ids_[agent], to); }
  void Step() override {
    crowd_.Advance(kTick);
    service_.Wait();
  }
  Point At(std::size_t agent) const override { return crowd_.StatusOf(ids_[agent])->at; }

 private:
  Service service_;
  Crowd crowd_;
  std::vector<AgentId> ids_;
};

class DetourContender : public Contender {
 public:
  explicit DetourContender(DetourCrowdPeer crowd) : crowd_(std::move(crowd)) {}
  void Send(std::size_t agent, Point to) override { crowd_.Send(agent, to); }
  void Step() override { crowd_.Step(kTick); }
  Point At(std::size_t agent) const override { return crowd_.At(agent); }

 private:
  DetourCrowdPeer crowd_;
};

// For each agent, its start and then its goals in turn, and round again.
using Tours = std::vector<std::vector<Point>>;

Tours DrawTours(const Settings& settings, const Map& map, TripSource& source) {
  constexpr std::size_t kStops = 6;
  constexpr int kTries = 50;
  const Service service(std::move(BuildWorld(map)->world));
  const double radius = settings.radius;
  // Stops are roomy enough to lie on Detour's mesh too, and not far round a wall.
  const auto suits = [&](Point from, Point to) {
    const PathUpdate path = service.FindNow({.from = from, .to = to, .body = Disc{2 * radius}});
    return path.status == Status::kFound && path.length < 120 * radius;
  };
  Tours tours;
  for (std::size_t left = kTries * settings.Scaled(2000);
       left > 0 && tours.size() < settings.Scaled(2000); --left) {
    std::vector<Point> tour{source.Anywhere()};
    const auto crowds = [&](const auto& other) { return Distance(other[0], tour[0]) < 2 * radius; };
    if (std::any_of(tours.begin(), tours.end(), crowds)) continue;
    for (int i = 0; i < kTries && tour.size() < kStops; ++i) {
      const Point stop = source.Near(tour.back(), 60 * radius);
      if (suits(tour.back(), stop)) tour.push_back(stop);
    }
    if (tour.size() == kStops) tours.push_back(std::move(tour));
  }
  return tours;
}

struct Entrant {
  // Times one tick, and then looks for arrivals and overlaps.
  void Tick(const Tours& tours, double radius) {
    stops.resize(tours.size());
    std::vector<internal::crowd::Neighbours::Entry> discs;
    std::vector<std::size_t> due;
    for (std::uint32_t i = 0; i < tours.size(); ++i) {
      discs.push_back({crowd->At(i), radius, i});
      if (stops[i] > 0 && Distance(discs[i].at, Goal(tours, i)) > 2 * radius) continue;
      arrivals += stops[i]++ > 0 ? 1U : 0U;
      due.push_back(i);
    }
    const double start = ProcessMicros();
    for (const std::size_t i : due) crowd->Send(i, Goal(tours, i));
    crowd->Step();
    micros.Add(ProcessMicros() - start);

    internal::crowd::Neighbours neighbours;
    neighbours.Fill(discs);
    double depths = 0;
    for (const auto& disc : discs) {
      neighbours.ForEachNear(disc.at, radius, [&](const auto& other, double distance2) {
        if (other.id <= disc.id) return;
        const double depth = 2 - std::sqrt(distance2) / radius;
        depths += depth;
        deepest = std::max(deepest, depth);
      });
    }
    overlap.Add(depths);
  }
  Point Goal(const Tours& tours, std::size_t i) const {
    return tours[i][stops[i] % tours[i].size()];
  }

  std::string name;
  std::unique_ptr<Contender> crowd;
  std::vector<std::size_t> stops{};
  Samples micros{};
  Samples overlap{};
  double deepest = 0;
  std::size_t arrivals = 0;
};

Result<> RunWithAvoidance(const Settings& settings, const NamedMap& named, TripSource& source) {
  const Tours tours = DrawTours(settings, named.map, source);
  if (tours.empty()) return Error{named.name + " has no room for a crowd of this radius"};
  std::vector<AgentSpec> agents;
  for (const std::vector<Point>& tour : tours) {
    agents.push_back({tour[0], Disc{settings.radius}, kSpeedPerRadius * settings.radius});
  }
  std::unique_ptr<DetourPeer> peer;
  std::vector<Entrant> entrants;
  entrants.push_back({"tusk", std::make_unique<TuskContender>(
                                  settings, std::move(BuildWorld(named.map)->world), agents)});
  if (!settings.alone) {
    auto baked = DetourPeer::Bake(named.map, settings.radius, MeshKind::kStatic);
    if (!baked) return baked.error();
    peer = *std::move(baked);
    using enum DetourCrowdPeer::Avoidance;
    for (const bool high : {false, true}) {
      entrants.push_back({high ? "DetourCrowd, high quality" : "DetourCrowd, low quality",
                          std::make_unique<DetourContender>(
                              DetourCrowdPeer(peer->mesh(), agents, high ? kHigh : kLow))});
    }
  }
  for (int tick = 0; tick < kTicks; ++tick) {
    for (Entrant& entrant : entrants) entrant.Tick(tours, settings.radius);
  }
  Table table({"crowd", "mean µs", "p99 µs", "tusk's share of it", "arrivals", "overlap a tick",
               "deepest"});
  for (const Entrant& entrant : entrants) {
    table.Add({entrant.name, Figure(entrant.micros.Mean()), Figure(entrant.micros.P99()),
               Fixed(entrants[0].micros.Mean() / entrant.micros.Mean(), 2),
               std::to_string(entrant.arrivals), Fixed(entrant.overlap.Mean(), 3),
               Fixed(entrant.deepest, 2)});
  }
  table.Print(std::to_string(tours.size()) + " agents with avoidance on " + named.name +
              " for 20 seconds: the time of all threads in a tick.\n"
              "Overlap is in radii, summed over pairs.");
  return {};
}

Result<> RunCrowd(const Settings& settings) {
  if (!(settings.radius > 0)) return Error{"a crowd needs a radius above 0"};
  const Result<NamedMap> named = LoadMap(settings, "sp_endmaps");
  if (!named) return named.error();
  Result<TripSource> source = TripSource::On(named->map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  if (Result<> done = RunWithoutAvoidance(settings, *named, *source); !done) return done;
  return RunWithAvoidance(settings, *named, *source);
}

const Benchmark kCrowd("crowd", "10,000 agents' cost; avoidance beside DetourCrowd", &RunCrowd);

}  // namespace
}  // namespace tusk::bench
