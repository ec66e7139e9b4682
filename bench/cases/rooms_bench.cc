// Routes among rooms, beside Boost.Graph's Dijkstra.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness/benchmark.h"
#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/peers/room_peer.h"
#include "core/base/hash.h"
#include "core/io/text/csv_table.h"
#include "core/io/text/words.h"
#include "tools/scenes/dungeon.h"
#include "tusk/graph_files.h"
#include "tusk/room_service.h"
#include "tusk/text_file.h"

namespace tusk::bench {
namespace {

// The peer's own view of the file: rooms by number, and costs under one profile.
struct PlainGraph {
  std::vector<std::string> rooms;
  std::vector<PeerExit> exits;
};

PlainGraph Flatten(const std::string& csv, const Profile& profile) {
  PlainGraph graph;
  std::map<std::string, std::size_t> numbers;
  const auto number_of = [&](std::string_view name) {
    const auto [entry, is_new] = numbers.emplace(name, graph.rooms.size());
    if (is_new) graph.rooms.emplace_back(name);
    return entry->second;
  };
  internal::io::CsvTable table(csv, {{"", "from", true},
                                     {"", "to", true},
                                     {"", "cost", false, internal::io::CsvColumn::kNumber},
                                     {"", "tags", false}});
  while (table.Next()) {
    PeerExit exit{number_of(table.Text(0, true)), number_of(table.Text(1, true)),
                  table.Number(2, false).value_or(1)};
    double toll = 0;
    bool forbidden = false;
    for (const std::string& tag : internal::io::SplitWords(table.Text(3, false))) {
      forbidden = forbidden || std::count(profile.forbid.begin(), profile.forbid.end(), tag) > 0;
      if (profile.cost.contains(tag)) exit.cost *= profile.cost.at(tag);
      if (profile.toll.contains(tag)) toll += profile.toll.at(tag);
    }
    exit.cost += toll;
    if (!forbidden) graph.exits.push_back(exit);
  }
  return graph;
}

// A real MUD is mostly zones that are shut off, so uniform pairs would hardly ever have a way.
std::pair<std::size_t, std::size_t> DrawPair(RoomPeer& peer, std::size_t rooms,
                                             internal::Random& random) {
  for (int tries = random.Below(10) == 0 ? 1 : 1000;; --tries) {
    const std::size_t from = random.Below(rooms);
    const std::size_t to = random.Below(rooms);
    if (tries == 1 || peer.Cost(from, to) >= 0) return {from, to};
  }
}

Result<> AddRow(Table& table, const std::string& csv, const std::string& name,
                const Profile& profile, const Settings& settings) {
  if (const Result<RoomMap> map = ParseRooms(csv); !map) return map.error();
  Config config = settings.config;
  config.profiles[name] = profile;
  std::optional<RoomService> service;
  Samples ready;
  for (int i = 0; i < 5; ++i) {
    service.reset();
    ready.Add(MicrosIn([&] { service.emplace(std::move(ParseRooms(csv)->graph), config); }));
  }
  const PlainGraph plain = Flatten(csv, profile);
  RoomPeer peer(plain.rooms.size(), plain.exits);

  internal::Random random(settings.seed);
  Samples ours;
  Samples theirs;
  std::size_t found = 0;
  std::vector<std::pair<std::size_t, std::size_t>> pairs(settings.queries);
  for (auto& pair : pairs) pair = DrawPair(peer, plain.rooms.size(), random);
  for (const auto& pair : pairs) {
    const std::size_t from = pair.first;
    const std::size_t to = pair.second;
    const RoomRequest request{
        service->graph().Find(plain.rooms[from]), service->graph().Find(plain.rooms[to]), {name}};
    RoomUpdate route;
    ours.Add(MicrosIn([&] { route = service->FindNow(request); }));
    found += route.status == Status::kFound ? 1 : 0;
    if (settings.alone) continue;
    double cost = 0;
    theirs.Add(MicrosIn([&] { cost = peer.Cost(from, to); }));
    if (std::abs((route.status == Status::kFound ? route.cost : -1) - cost) >
        1e-9 * std::abs(cost)) {
      return Error{"the costs from " + plain.rooms[from] + " to " + plain.rooms[to] + " differ"};
    }
  }
  table.Add({name, std::to_string(plain.rooms.size()), Figure(ready.Median() / 1000),
             Percent(static_cast<double>(found) / static_cast<double>(ours.size())),
             Figure(ours.Mean()), Figure(ours.Median()), Figure(ours.P99()), Figure(theirs.Mean()),
             Figure(theirs.Median()), Times(theirs.Mean() / ours.Mean())});
  return {};
}

Result<> RunRooms(const Settings& settings) {
  const bool from_file = !settings.maps.empty() && settings.maps[0].ends_with(".csv");
  const Result<std::string> csv =
      from_file ? ReadTextFile(settings.maps[0]) : scenes::Dungeon(settings.seed, 180);
  if (!csv) return csv.error();
  const std::vector<std::pair<std::string, Profile>> profiles = {
      {"plain", {}},
      {"mob", {.forbid = {"no_mob"}}},
      {"ranger",
       {.forbid = {"locked"}, .cost = {{"forest", 0.5}, {"city", 3}}, .toll = {{"door", 100}}}}};
  Table table({"profile", "rooms", "ready ms", "found", "tusk: mean µs", "median", "p99",
               "Boost: mean µs", "median", "Boost over tusk"});
  for (const auto& [name, profile] : profiles) {
    if (Result<> added = AddRow(table, *csv, name, profile, settings); !added) return added;
  }
  table.Print(
      "Uniform pairs, nine in ten of them drawn again until there is a way. The service is new,\n"
      "so tusk's times include measuring its landmarks. \"Ready\" is from CSV text to a\n"
      "service. Every cost is checked against Boost.Graph's Dijkstra.");
  return {};
}

const Benchmark kRooms("rooms", "18,000 rooms (or --maps EXITS.csv), beside Boost.Graph",
                       &RunRooms);

}  // namespace
}  // namespace tusk::bench
