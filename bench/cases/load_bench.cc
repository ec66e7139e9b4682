// What a busy server asks of the game thread, and how long its requests wait.
#include <deque>
#include <map>

#include "bench/harness/frame_clock.h"
#include "bench/harness/meters.h"
#include "bench/harness/runner.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/harness/trips.h"
#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

constexpr std::size_t kRequestsPerSecond = 5000;
constexpr std::size_t kTicksPerEdit = 3;
constexpr std::size_t kTicksToDrain = 600;

struct Load {
  Samples cpu;  // Microseconds a tick.
  Samples wall;
  Samples ticks_to_path;  // Infinite for a request that got none.
  std::size_t blocked = 0;
  std::size_t lost = 0;
};

class Server {
 public:
  Server(Service& service, TripSource& source) : service_(service), source_(source) {}

  void Frame(const std::vector<Trip>& trips, bool edit) {
    const Point place = source_.Anywhere();
    std::vector<Ticket> tickets;
    tickets.reserve(trips.size());
    const std::vector<PathUpdate>* updates = nullptr;
    const double cpu = ThreadMicros();
    const double wall = WallMicros();
    if (edit) Edit(place);
    for (const Trip& trip : trips) {
      tickets.push_back(service_.Request(
          {.from = trip.from, .to = trip.to, .body = trip.body, .agent = ++agents_}));
    }
    updates = &service_.Tick();
    if (!trips.empty()) {
      load_.wall.Add(WallMicros() - wall);
      load_.cpu.Add(ThreadMicros() - cpu);
    }
    for (const Ticket ticket : tickets) open_[ticket] = {service_.ticks() - 1};
    for (const PathUpdate& update : *updates) Receive(update);
    clock_.EndFrame();
  }

  Load Finish() {
    for (std::size_t tick = 0; tick < kTicksToDrain && !open_.empty(); ++tick) Frame({}, false);
    load_.lost = open_.size();
    return load_;
  }

 private:
  struct Open {
    std::uint64_t asked_tick = 0;
    bool has_path = false;
  };

  void Edit(Point place) {
    if (boxes_.size() < kStandingBoxes) {
      return boxes_.push_back(service_.Add(internal::Around(place, 1)));
    }
    service_.Remove(boxes_.front());
    boxes_.pop_front();
  }

  void Receive(const PathUpdate& update) {
    Open& request = open_.at(update.ticket);
    if (update.status == Status::kStartBlocked) {
      ++load_.blocked;
    } else if (!request.has_path && (update.final() || !update.points.empty())) {
      request.has_path = true;
      const auto ticks = static_cast<double>(service_.ticks() - request.asked_tick);
      load_.ticks_to_path.Add(update.points.empty() ? internal::kInfinity : ticks);
    }
    if (update.final()) open_.erase(update.ticket);
  }

  Service& service_;
  TripSource& source_;
  FrameClock clock_;
  std::deque<ObstacleId> boxes_;
  std::map<Ticket, Open> open_;
  std::uint64_t agents_ = 0;
  Load load_;
};

double ShareUpTo(const Samples& samples, double limit) {
  double within = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) within += samples[i] <= limit ? 1 : 0;
  return within / static_cast<double>(samples.size());
}

Result<> RunLoad(const Settings& settings) {
  const Result<NamedMap> map = LoadMap(settings, "sp_endmaps");
  if (!map) return map.error();
  Result<TripSource> source = TripSource::On(map->map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  Result<MapWorld> built = BuildWorld(map->map);
  if (!built) return built.error();
  Config config = settings.config;
  config.service.workers = 1;
  Service service(std::move(built->world), config);

  Server server(service, *source);
  const std::size_t ticks = settings.Scaled(600);
  const auto due = [](std::size_t tick) { return tick * kRequestsPerSecond / kTicksPerSecond; };
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    server.Frame(source->Uniform(due(tick + 1) - due(tick)), tick % kTicksPerEdit == 0);
  }
  const Load load = server.Finish();
  Table table({"map", "requests", "game thread: CPU µs a tick, median", "p99", "wall µs, p99",
               "path within two ticks", "start blocked", "lost", "worker busy"});
  const double busy =
      service.metrics().search_seconds * kTicksPerSecond / static_cast<double>(ticks);
  table.Add({map->name, std::to_string(due(ticks)), Figure(load.cpu.Median()),
             Figure(load.cpu.P99()), Figure(load.wall.P99()),
             Percent(ShareUpTo(load.ticks_to_path, 2)), std::to_string(load.blocked),
             std::to_string(load.lost), Percent(busy)});
  table.Print(
      "60 ticks, 5,000 requests and 20 edits a second on one worker, from cold. The game thread's\n"
      "time is that of Request, edits and Tick. The tick that follows a request at once counts as\n"
      "its first. Starts that an added box has covered are counted apart.");
  return {};
}

const Benchmark kLoad("load", "A server at 60 ticks and 5,000 requests a second", &RunLoad);

}  // namespace
}  // namespace tusk::bench
