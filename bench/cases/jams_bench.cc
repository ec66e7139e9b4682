// Scenes in which crowds jam, beside DetourCrowd.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "bench/harness/benchmark.h"
#include "bench/harness/maps.h"
#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/peers/detour_crowd.h"
#include "bench/peers/detour_peer.h"
#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/support/crowd_play.h"

namespace tusk::bench {
namespace {

constexpr double kJamTick = 0.05;
constexpr std::array<std::pair<const char*, DetourCrowdPeer::Avoidance>, 2> kPeers{
    {{"DetourCrowd", DetourCrowdPeer::Avoidance::kLow},
     {"DetourCrowd, no avoidance", DetourCrowdPeer::Avoidance::kNone}}};

// The runs of one scene by one crowd.
struct JamTally {
  void Add(const oracle::CrowdMeter& meter, bool finished, double total_micros, double tick) {
    seconds.Add(meter.seconds());
    unfinished += finished ? 0 : 1;
    overlap.Add(meter.overlap());
    turns.Add(meter.sharp_turns());
    reversals.Add(meter.reversals());
    micros.Add(total_micros * tick / meter.seconds() / static_cast<double>(meter.places().size()));
  }
  std::vector<std::string> Row(std::string scene, std::string crowd) const {
    return {std::move(scene),
            std::move(crowd),
            Fixed(seconds.Min(), 0) + "–" + Fixed(seconds.Max(), 0),
            std::to_string(unfinished),
            Fixed(overlap.Max(), 2),
            Fixed(turns.Mean(), 2),
            Fixed(reversals.Mean(), 2),
            Fixed(micros.Mean(), 2),
            notes};
  }

  Samples seconds;
  Samples overlap;
  Samples turns;
  Samples reversals;
  Samples micros;
  int unfinished = 0;
  std::string notes;
};

Table JamTable() {
  return Table({"scene", "crowd", "seconds", "unfinished", "overlap", "sharp turns", "reversals",
                "µs an agent", "each run"});
}

// Returns where the agents ended.
oracle::CrowdMeter PlayWithTusk(const scenes::CrowdScene& scene, const Settings& settings,
                                double tick, double most_seconds, bool to_rest, JamTally& tally) {
  oracle::CrowdPlay play(scene, tick, settings.config);
  double micros = 0;
  bool finished = false;
  while (!finished && play.meter.seconds() < most_seconds) {
    micros += MicrosIn([&] { play.Advance(); });
    play.Measure();
    finished = !play.busy() && (!to_rest || play.meter.at_rest());
  }
  tally.Add(play.meter, finished, micros, tick);
  return play.meter;
}

// DetourCrowd has no places, so the members of a group are sent to those that tusk's ended in. An
// agent counts as arrived once it has been within four radii of its goal, and an attacker stops
// once it is in range. The mesh is baked for the largest that walks.
Result<oracle::CrowdMeter> PlayWithDetour(const scenes::CrowdScene& scene,
                                          const std::vector<Point>& ends,
                                          DetourCrowdPeer::Avoidance avoidance, double most_seconds,
                                          JamTally& tally) {
  std::vector<std::optional<Order>> orders(scene.agents.size());
  double largest = 0;
  for (const auto& [members, order] : scene.commands) {
    for (const std::size_t i : members) {
      const double radius = std::get<Disc>(scene.agents[i].body).radius;
      orders[i] = {.to = members.size() > 1 ? ends[i] : order.to, .range = order.range};
      largest = std::max(largest, radius);
    }
  }
  const auto peer = DetourPeer::Bake(scene.map, largest, MeshKind::kStatic);
  if (!peer) return peer.error();
  DetourCrowdPeer crowd((*peer)->mesh(), scene.agents, avoidance);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    if (orders[i]) crowd.Send(i, orders[i]->to);
  }
  oracle::CrowdMeter meter(scene);
  std::vector<Point> places(orders.size());
  double micros = 0;
  bool finished = false;
  while (!finished && meter.seconds() < most_seconds) {
    micros += MicrosIn([&] { crowd.Step(kJamTick); });
    finished = true;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      places[i] = crowd.At(i);
      if (!orders[i]) continue;
      const double range = orders[i]->range;
      const double near = range > 0 ? range : 4 * std::get<Disc>(scene.agents[i].body).radius;
      if (internal::Distance(places[i], orders[i]->to) <= near) {
        if (range > 0) crowd.Stop(i);
        orders[i].reset();
      }
      finished = finished && !orders[i];
    }
    meter.Note(places, kJamTick);
  }
  tally.Add(meter, finished, micros, kJamTick);
  return meter;
}

Result<> RunJams(const Settings& settings) {
  constexpr double kMostSeconds = 120;
  Table table = JamTable();
  const std::size_t runs = settings.Scaled(4);
  const std::size_t count = scenes::CrowdScenes(0).size();
  for (std::size_t index = 0; index < count; ++index) {
    JamTally ours;
    std::array<JamTally, 2> theirs;
    std::string name;
    for (std::size_t run = 0; run < runs; ++run) {
      const auto named = scenes::CrowdScenes(settings.seed + run)[index];
      const scenes::CrowdScene& scene = named.second;
      name = named.first;
      const Order& order = scene.commands[0].order;
      const auto note_ring = [&](const oracle::CrowdMeter& meter, JamTally& tally) {
        if (order.range > 0)
          tally.notes +=
              "in range " + std::to_string(meter.CountWithin(order.to, order.range) - 1) + "; ";
      };
      const bool to_rest = order.range > 0 || scene.commands[0].members.size() > 1;
      const oracle::CrowdMeter ended =
          PlayWithTusk(scene, settings, kJamTick, kMostSeconds, to_rest, ours);
      note_ring(ended, ours);
      for (std::size_t i = 0; i < theirs.size() && !settings.alone; ++i) {
        const auto other =
            PlayWithDetour(scene, ended.places(), kPeers[i].second, kMostSeconds, theirs[i]);
        if (!other) return other.error();
        note_ring(*other, theirs[i]);
      }
    }
    table.Add(ours.Row(name, "tusk"));
    for (std::size_t i = 0; i < theirs.size() && !settings.alone; ++i)
      table.Add(theirs[i].Row("", kPeers[i].first));
  }
  table.Print("Game seconds until all have arrived, in " + std::to_string(runs) +
              " runs each, up to 120. Overlap is the\n"
              "deepest, in radii. Turns and reversals are for each agent and second.");
  return {};
}

Result<> RunDoor(const Settings& settings) {
  Table table = JamTable();
  for (const double width : {3.0, 2.0, 1.2}) {
    for (const int rate : {10, 20, 60}) {
      JamTally tally;
      for (std::size_t run = 0; run < settings.Scaled(4); ++run) {
        const scenes::Troops troops{.count = 40, .seed = settings.seed + run, .speed = 4};
        PlayWithTusk(scenes::DoorSwap(troops, width), settings, 1.0 / rate, 200, false, tally);
      }
      table.Add(tally.Row(
          "door " + Fixed(width, 1) + ", " + std::to_string(rate) + " ticks a second", "tusk"));
    }
  }
  table.Print(
      "Forty agents cross forty others. They are 1 wide and walk 4 a second, in rooms 10 by 10.");
  return {};
}

// Two open places that are about this far apart for the largest body, and that body's way.
std::optional<PathUpdate> FindMarch(const Map& map, std::uint64_t seed, double length) {
  const Service service(std::move(BuildWorld(map)->world));
  internal::Random random(seed);
  for (int tries = 0; tries < 100'000; ++tries) {
    const Point from = random.In(map.bounds);
    const Point to = random.In(map.bounds);
    if (!service.Fits(Disc{5}, from) || !service.Fits(Disc{5}, to) ||
        internal::Distance(from, to) > length + 6)
      continue;
    PathUpdate way = service.FindNow({.from = from, .to = to, .body = Disc{1.1}});
    if (way.status == Status::kFound && std::abs(way.length - length) < 4) return way;
  }
  return std::nullopt;
}

Result<> RunMarch(const Settings& settings) {
  const Result<NamedMap> named = LoadMap(settings, "mp_4p_01");
  if (!named) return named.error();
  JamTally ours;
  JamTally theirs;
  for (std::size_t run = 0; run < settings.Scaled(3); ++run) {
    const std::optional<PathUpdate> way = FindMarch(named->map, settings.seed + run, 244);
    if (!way) return Error{named->name + " has no two open places that are 244 apart"};
    const scenes::Troops troops{
        static_cast<int>(settings.Scaled(600)), settings.seed + run, {0.5, 0.8, 1.1}};
    const Point goal = way->points.back();
    const scenes::CrowdScene scene = scenes::March(troops, named->map, way->points.front(), goal);
    const double alone = way->length / troops.speed;
    const oracle::CrowdMeter ended =
        PlayWithTusk(scene, settings, kJamTick, 4 * alone, false, ours);
    double farthest = 0;
    for (const Point at : ended.places())
      farthest = std::max(farthest, internal::Distance(at, goal));
    ours.notes +=
        "ratio " + Fixed(ended.seconds() / alone, 2) + ", farthest " + Fixed(farthest, 0) + "; ";
    if (settings.alone) continue;
    const Result<oracle::CrowdMeter> other =
        PlayWithDetour(scene, ended.places(), kPeers[0].second, 4 * alone, theirs);
    if (!other) return other.error();
    theirs.notes += "ratio " + Fixed(other->seconds() / alone, 2) + "; ";
  }
  Table table = JamTable();
  table.Add(ours.Row(named->name, "tusk"));
  if (!settings.alone) table.Add(theirs.Row("", "DetourCrowd"));
  table.Print(
      "A group in three sizes marches 244. The ratio is the last one's time over that of one "
      "alone,\nup to 4.");
  return {};
}

Result<> RunPile(const Settings& settings) {
  constexpr int kPileTicks = 200;
  Table table({"agents", "order", "µs an agent", "worst tick, ms"});
  for (const bool grouped : {false, true}) {
    for (const std::size_t usual : {100U, 1000U, 10000U}) {
      scenes::CrowdScene scene{{.bounds = internal::Around({}, 300)}};
      scene.agents.assign(settings.Scaled(usual), {.body = Disc{0.5}, .speed = 3});
      for (std::size_t i = 0; i < scene.agents.size(); ++i) {
        if (!grouped || i == 0) scene.commands.push_back({{}, {{grouped ? 0.0 : 200, 0}}});
        scene.commands.back().members.push_back(i);
      }
      oracle::CrowdPlay play(scene, kJamTick, settings.config);
      Samples micros;
      for (int tick = 0; tick < kPileTicks; ++tick) micros.Add(MicrosIn([&] { play.Advance(); }));
      table.Add({std::to_string(scene.agents.size()), grouped ? "gather there" : "walk away",
                 Fixed(micros.Mean() / static_cast<double>(scene.agents.size()), 2),
                 Fixed(micros.Max() / 1000, 1)});
    }
  }
  table.Print(
      "The first ten seconds of agents that are all spawned on one point, searches included.");
  return {};
}

const Benchmark kDoor("door", "Forty agents cross forty others through one door", &RunDoor);
const Benchmark kJams("jams", "Doors, bridges, guards and surrounds beside DetourCrowd", &RunJams);
const Benchmark kMarch("march", "600 agents in three sizes cross a map, beside DetourCrowd",
                       &RunMarch);
const Benchmark kPile("pile", "Up to 10,000 agents spawned on one point", &RunPile);

}  // namespace
}  // namespace tusk::bench
