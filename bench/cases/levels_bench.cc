// 3D levels beside Recast/Detour: first path, warm queries, a second radius, edits and features.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "bench/harness/levels.h"
#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/peers/level_peer.h"
#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tools/scenes/storeys.h"
#include "tusk/crowd.h"

namespace tusk::bench {
namespace {

constexpr std::array kPeerTiles = {0, 32, 64};  // Detour's figure is the best of these.
constexpr double kUnmeasured = std::numeric_limits<double>::quiet_NaN();
constexpr char kLevelMud[] = "mud";

// One row for each level, and one for their geometric means.
class LevelTable {
 public:
  struct Column {
    std::string heading;
    std::string (*format)(double) = &Figure;
    bool has_mean = true;
  };

  explicit LevelTable(std::vector<Column> columns)
      : columns_(std::move(columns)), values_(columns_.size()) {}

  void Add(const std::string& level, const std::vector<double>& values) {
    std::vector<std::string>& row = rows_.emplace_back(1, level);
    for (std::size_t i = 0; i < values.size(); ++i) {
      row.push_back(columns_[i].format(values[i]));
      if (!std::isnan(values[i])) values_[i].Add(values[i]);
    }
  }

  void Print(std::string_view caption) const {
    if (rows_.empty()) return;
    std::vector<std::string> headings{"level"};
    std::vector<std::string> means{"geometric mean"};
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      headings.push_back(columns_[i].heading);
      means.push_back(columns_[i].has_mean ? columns_[i].format(values_[i].GeometricMean()) : "");
    }
    Table table(headings);
    for (const std::vector<std::string>& row : rows_) table.Add(row);
    table.Add(means);
    table.Print(caption);
  }

 private:
  std::vector<Column> columns_;
  std::vector<Samples> values_;
  std::vector<std::vector<std::string>> rows_;
};

std::string AsCount(double count) { return Fixed(count, 0); }
std::string AsStretch(double ratio) { return Fixed(ratio, 3); }

// Work on other threads counts.
template <class Work>
double ProcessMicrosIn(const Work& work) {
  const double start = ProcessMicros();
  work();
  return ProcessMicros() - start;
}

double BestMean(const std::vector<Samples>& of_each_peer) {
  double best = kUnmeasured;
  for (const Samples& samples : of_each_peer) best = std::fmin(best, samples.Mean());
  return best;
}

// Measures one level. Its trips are timed in two halves, each on a service that was warmed up among
// the ends of the other half, so that no timed end has been seen before.
class LevelTrial {
 public:
  LevelTrial(const NamedLevel& level, const Settings& settings)
      : level_(level), settings_(settings), config_(settings.config), random_(settings.seed) {
    config_.profiles[kLevelMud].cost[kLevelMud] = 3;
  }

  Result<std::vector<double>> FirstPath() {
    if (Result<World> world = WorldOfLevel(level_.mesh); !world) return world.error();
    Samples micros;
    for (const LevelTrip& trip : Some(level_.trips, 20)) {
      micros.Add(ProcessMicrosIn([&] {
        service_ = Open();
        service_->FindNow(level_.RequestFor(trip));
      }));
      service_.reset();
    }
    double bake = kUnmeasured;
    for (const int tile : std::span(kPeerTiles).first(settings_.alone ? 0 : kPeerTiles.size())) {
      const double start = ThreadMicros();
      auto peer = LevelPeer::Bake(level_.mesh, level_.radius, level_.walker, tile);
      if (!peer) return peer.error();
      bake = std::fmin(bake, ThreadMicros() - start);
      peers_.push_back(*std::move(peer));
    }
    const std::size_t triangles = level_.mesh.indices.size() / 3;
    return std::vector{static_cast<double>(triangles), micros.Mean() / 1000, micros.Max() / 1000,
                       bake / 1000, bake / micros.Mean()};
  }

  std::vector<double> WarmQueries() {
    Samples micros, found_micros, agrees, stretch;
    std::vector<Samples> peer_micros(peers_.size());
    double bytes = 0;
    for (const std::size_t half : {0, 1}) {
      if (service_) {
        const std::size_t before = HeapBytes();
        service_.reset();
        bytes = static_cast<double>(before - std::min(before, HeapBytes()));
      }
      service_ = Open();
      const std::vector<LevelTrip> warm_up = Shuffled(Half(1 - half), 2000);
      for (const LevelTrip& trip : warm_up) service_->FindNow(level_.RequestFor(trip));
      for (const LevelTrip& trip : Half(half)) {
        PathUpdate& path = paths_.emplace_back();
        const PathRequest request = level_.RequestFor(trip);
        micros.Add(MicrosIn([&] { path = service_->FindNow(request); }));
        const bool found = path.status == Status::kFound;
        if (found) found_micros.Add(micros[micros.size() - 1]);
        if (found && trip.length > 0) stretch.Add(path.length / *trip.length);
      }
      for (std::size_t i = 0; i < peers_.size(); ++i) {
        for (const LevelTrip& trip : Some(warm_up, 100)) peers_[i]->Find(trip.from, trip.to);
        for (const LevelTrip& trip : Half(half))
          peer_micros[i].Add(MicrosIn([&] { peers_[i]->Find(trip.from, trip.to); }));
      }
    }
    double peer_bytes = kUnmeasured;
    for (const auto& peer : peers_) peer_bytes = std::fmin(peer_bytes, peer->Bytes());
    for (std::size_t i = 0; i < paths_.size() && !peers_.empty(); ++i) {
      peers_[0]->Find(level_.trips[i].from, level_.trips[i].to);
      agrees.Add(peers_[0]->Solved() == (paths_[i].status == Status::kFound) ? 1 : 0);
    }
    const double best = BestMean(peer_micros);
    return {micros.Mean(), found_micros.Mean(), micros.P99(), best,      best / micros.Mean(),
            agrees.Mean(), stretch.Mean(),      bytes,        peer_bytes};
  }

  std::vector<double> SecondRadius() {
    const std::uint64_t before = service_->metrics().voxel_tiles;
    Samples micros;
    for (const LevelTrip& trip : Half(1)) {
      PathRequest request = level_.RequestFor(trip);
      request.body = Disc{1.25 * level_.radius};
      micros.Add(ProcessMicrosIn([&] { service_->FindNow(request); }));
    }
    return {micros[0] / 1000, micros.Mean(), static_cast<double>(before),
            static_cast<double>(service_->metrics().voxel_tiles - before)};
  }

  Result<std::vector<double>> Edits() {
    std::array<Samples, 3> micros;
    std::vector<Samples> peer_micros(peers_.size());
    Samples all;
    const double side = level_.walker.height / 2;
    for (std::size_t i = 0; i < Half(0).size() && micros[0].size() < settings_.Scaled(20); ++i) {
      if (paths_[i].status != Status::kFound) continue;
      const Point3 at = Midway(paths_[i]);
      std::array<Mesh, 3> crates;  // After each edit.
      for (const int k : {0, 1}) {
        scenes::AddBlock(crates[k], internal::Around({at.x + k * side, at.y}, side / 2), at.z,
                         at.z + side);
      }
      ObstacleId id;
      Result<> done;
      const std::array<std::function<void(World&)>, 3> edits = {
          [&](World& world) { id = AddMesh(world, crates[0]); },
          [&](World& world) {
            done = world.Move(id, {side, 0});
          },
          [&](World& world) { done = world.Remove(id); }};
      const LevelTrip& trip = level_.trips[i];
      for (std::size_t k = 0; k < edits.size(); ++k) {
        micros[k].Add(ProcessMicrosIn([&] {
          service_->Edit(edits[k]);
          service_->FindNow(level_.RequestFor(trip));
        }));
        for (std::size_t peer = 1; peer < peers_.size() && done; ++peer) {  // The tiled ones.
          peer_micros[peer].Add(MicrosIn([&] {
            done = peers_[peer]->SetProp(crates[k]);
            peers_[peer]->Find(trip.from, trip.to);
          }));
        }
        if (!done) return done.error();
      }
    }
    for (const Samples& some : micros) all.Add(some);
    const double best = BestMean(peer_micros);
    return std::vector{micros[0].Mean(), micros[1].Mean(), micros[2].Mean(), all.Mean(), best,
                       best / all.Mean()};
  }

  Result<std::vector<double>> Features() {
    const double height = level_.walker.height;
    std::vector<double> figures{MeanWith([&](PathRequest& request) { request.range = 3 * height; }),
                                MeanWith([&](PathRequest& request) {
                                  request.range = 8 * height;
                                  request.clear_line = true;
                                }),
                                MeanWith([&](PathRequest& request) {
                                  request.goal = AwayFrom{};
                                  request.to = request.from;
                                  request.to_height = request.from_height;
                                  request.range = 8 * height;
                                })};
    for (const PathUpdate& path :
         std::span(paths_).first(std::min<std::size_t>(20, paths_.size()))) {
      if (path.status != Status::kFound) continue;
      const Point3 at = Midway(path);
      service_->Add(
          Area{Circle{{at.x, at.y}, height}, {kLevelMud}, {at.z - height, at.z + height}});
    }
    figures.push_back(MeanWith([](PathRequest& request) { request.profiles = {kLevelMud}; }));
    const Result<double> tick = CrowdTick();
    if (!tick) return tick.error();
    figures.push_back(*tick);
    return figures;
  }

 private:
  std::unique_ptr<Service> Open() const {
    return std::make_unique<Service>(*WorldOfLevel(level_.mesh), config_);
  }

  std::span<const LevelTrip> Half(std::size_t which) const {
    const std::span<const LevelTrip> all = level_.trips;
    return which == 0 ? all.first(all.size() / 2) : all.subspan(all.size() / 2);
  }

  std::span<const LevelTrip> Some(std::span<const LevelTrip> trips, std::size_t usual) const {
    return trips.first(std::min(trips.size(), settings_.Scaled(usual)));
  }

  // New trips among the ends of these.
  std::vector<LevelTrip> Shuffled(std::span<const LevelTrip> trips, std::size_t usual) {
    const auto end = [&] {
      const LevelTrip& trip = trips[random_.Below(trips.size())];
      return random_.Below(2) == 0 ? trip.from : trip.to;
    };
    std::vector<LevelTrip> shuffled(settings_.Scaled(usual));
    for (LevelTrip& trip : shuffled) trip = {end(), end()};
    return shuffled;
  }

  static Point3 Midway(const PathUpdate& path) {
    const std::size_t a = (path.points.size() - 1) / 2, b = path.points.size() / 2;
    const Point at = (path.points[a] + path.points[b]) * 0.5;
    return {at.x, at.y, path.heights.empty() ? 0 : (path.heights[a] + path.heights[b]) / 2};
  }

  double MeanWith(const std::function<void(PathRequest&)>& feature) {
    const auto time = [&](const LevelTrip& trip) {
      PathRequest request = level_.RequestFor(trip);
      feature(request);
      return MicrosIn([&] { service_->FindNow(request); });
    };
    for (const LevelTrip& trip : Shuffled(Half(0), 300)) time(trip);
    Samples micros;
    for (const LevelTrip& trip : Half(1)) micros.Add(time(trip));
    return micros.Mean();
  }

  // The workers finish between ticks.
  Result<double> CrowdTick() {
    Crowd crowd(*service_, {.avoidance = true});
    for (const LevelTrip& trip : Some(level_.trips, 100)) {
      const PathRequest request = level_.RequestFor(trip);
      AgentSpec spec{.at = request.from, .body = request.body, .speed = 2 * level_.walker.height};
      spec.height = request.from_height;
      spec.walker = request.walker;
      Error why;
      const AgentId id = crowd.Add(spec, &why);
      if (!id) return why;
      if (Result<> sent = crowd.MoveTo(id, request.to, 0, request.to_height); !sent)
        return sent.error();
    }
    Samples micros;
    for (std::size_t tick = 0; tick < settings_.Scaled(200); ++tick) {
      micros.Add(MicrosIn([&] { crowd.Advance(0.05); }));
      service_->Wait();
    }
    return micros.Mean() / static_cast<double>(crowd.size());
  }

  const NamedLevel& level_;
  const Settings& settings_;
  Config config_;
  internal::Random random_;
  std::unique_ptr<Service> service_;
  std::vector<std::unique_ptr<LevelPeer>> peers_;  // As kPeerTiles.
  std::vector<PathUpdate> paths_;                  // For each trip.
};

Result<> RunLevels(const Settings& settings) {
  const Result<std::vector<NamedLevel>> levels = LoadLevels(settings);
  if (!levels) return levels.error();
  LevelTable first({{"triangles", &AsCount},
                    {"first path ms"},
                    {"slowest"},
                    {"bake ms"},
                    {"bake / first path", &Times}});
  LevelTable warm({{"mean µs"},
                   {"found"},
                   {"p99"},
                   {"Detour µs"},
                   {"Detour / tusk", &Times},
                   {"same status", &Percent},
                   {"length", &AsStretch},
                   {"MiB", &Mebibytes},
                   {"Detour MiB", &Mebibytes}});
  LevelTable radius({{"first path ms"},
                     {"mean µs"},
                     {"voxel tiles before", &AsCount, false},
                     {"new", &AsCount, false}});
  LevelTable edits(
      {{"add µs"}, {"move"}, {"remove"}, {"mean"}, {"Recast µs"}, {"Recast / tusk", &Times}});
  LevelTable features({{"range µs"}, {"clear line"}, {"flee"}, {"priced areas"}, {"agent tick"}});
  const auto wanted = [&](std::string_view part) { return part.find(settings.only) != part.npos; };
  for (const NamedLevel& level : *levels) {
    LevelTrial trial(level, settings);
    const auto add = [&](LevelTable& table, const Result<std::vector<double>>& row) -> Result<> {
      if (!row) return Error{level.name + ": " + row.error().message};
      table.Add(level.name, *row);
      return {};
    };
    Result<> done = add(first, trial.FirstPath());
    if (done && settings.only != "first") done = add(warm, trial.WarmQueries());
    if (done && wanted("radius")) done = add(radius, trial.SecondRadius());
    if (done && wanted("edits")) done = add(edits, trial.Edits());
    if (done && wanted("features")) done = add(features, trial.Features());
    if (!done) return done;
  }
  first.Print(
      "From triangles in memory to the answer, for each of several trips on a new service, beside\n"
      "Recast's bake. Recast's and Detour's figures are always the best of one tile, and tiles of\n"
      "32 and 64 cells. Upstream at -O3 -flto is about 9% faster than Debian's build.");
  warm.Print(
      "Each trip once, after a warm-up among other ends. \"Found\" is the mean of the trips with "
      "a\n"
      "path, and length is over that in the level's table. tusk's memory includes the triangles.");
  radius.Print("Half of those trips again, for a body a quarter wider.");
  edits.Print(
      "A crate in the middle of a path: each edit with the query after it, beside Recast's baking\n"
      "the tiles that it touches with Detour's query.");
  features.Print(
      "A query with a range of 3 heights, with a clear line within 8, fleeing 8, and among up to "
      "20\n"
      "areas that cost 3; the game thread's time for one agent of a crowd with avoidance.");
  return {};
}

const Benchmark kLevels("levels", "3D levels, beside Recast and Detour", &RunLevels);

}  // namespace
}  // namespace tusk::bench
