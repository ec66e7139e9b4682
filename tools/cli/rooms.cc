// `tusk rooms route`: the cheapest way through a graph of rooms.
#include <algorithm>
#include <cctype>
#include <iostream>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/utf8.h"
#include "tools/cli/named_trips.h"
#include "tools/common/command.h"
#include "tools/common/numbers.h"
#include "tools/common/tag_notes.h"
#include "tusk/graph_files.h"
#include "tusk/room_service.h"

namespace tusk::tools {
namespace {

struct RoomsArguments {
  std::string exits;
  std::string rooms;
  ExitColumns columns;
  TripArguments trips;
  std::vector<std::string> profiles;
};

// A spreadsheet that turns "locked" into "Locked" would otherwise open every door unseen.
Result<> CheckTagCase(const std::vector<std::string>& used, const std::set<std::string>& known) {
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  for (const std::string& tag : used) {
    if (known.contains(tag)) continue;
    for (const std::string& other : known) {
      if (std::equal(tag.begin(), tag.end(), other.begin(), other.end(), same_letter)) {
        return Error{"the tag " + ToJson(tag) + " differs from the config's " + ToJson(other) +
                     " only in letter case, which counts: spell them alike"};
      }
    }
  }
  return {};
}

Result<RoomRequest> RequestFor(const NamedTrip& trip, const RoomsArguments& args,
                               const RoomGraph& graph) {
  RoomRequest request{graph.Find(trip.from), graph.Find(trip.to), args.profiles};
  if (request.from && request.to) return request;
  return Error{"no room is called " + ToJson(request.from ? trip.to : trip.from)};
}

template <class Id>
std::vector<std::string> NamesOf(const std::vector<Id>& ids, const RoomGraph& graph) {
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const Id id : ids) names.emplace_back(graph.NameOf(id));
  return names;
}

Result<> Answer(const NamedTrip& trip, const RoomsArguments& args, const RoomService& service) {
  const Result<RoomRequest> request = RequestFor(trip, args, service.graph());
  double micros = 0;
  const RoomUpdate route = TimedFind(service, request, micros);
  // One unknown room should not cost a file of queries its other answers.
  if (route.status == Status::kInvalid && (request || !args.trips.queries)) {
    return Error{route.reason};
  }
  const std::vector<std::string> stops = NamesOf(route.stops, service.graph());
  const std::vector<std::string> exits = NamesOf(route.exits, service.graph());
  if (args.trips.wants_json()) {
    PrintJson(JsonLine().AddUpdate(route).Add("stops", stops).Add("exits", exits), micros);
    return {};
  }
  std::cout << TripSummary(route, stops.size(), "exit") << ", in " << Rounded(micros / 1000, 2)
            << " ms\n";
  for (std::size_t i = 0; i < stops.size(); ++i) {
    std::cout << "  " << stops[i] << (i > 0 ? "  (by " + exits[i - 1] + ")\n" : "\n");
  }
  return {};
}

Result<> RouteRooms(const RoomsArguments& args, const Config& config) {
  const Result<std::vector<NamedTrip>> trips = args.trips.Read();
  if (!trips) return trips.error();
  Result<RoomMap> map = ReadRooms(internal::PathFromUtf8(args.exits),
                                  internal::PathFromUtf8(args.rooms), args.columns);
  if (!map) return map.error();
  for (const std::string& note : map->notes) Note("note: " + note);
  std::set<std::string> in_force = TagsOfProfiles(config, args.profiles);
  in_force.insert(config.tags.restricted.begin(), config.tags.restricted.end());
  if (Result<> tags = CheckTagCase(map->tags, in_force); !tags) return tags;
  NoteTags({map->tags.begin(), map->tags.end()}, config, args.profiles);
  const RoomService service(std::move(map->graph), config);
  for (const NamedTrip& trip : *trips) {
    if (Result<> answered = Answer(trip, args, service); !answered) return answered;
  }
  return {};
}

}  // namespace

void AddRoomsCommand(Command& tusk) {
  const auto args = std::make_shared<RoomsArguments>();
  Command route = tusk.Subcommand("rooms", "Work with a graph of rooms and exits")
                      .Subcommand("route", "Find the cheapest way between rooms");
  route.Required("EXITS", &args->exits, "A CSV of one-way exits: from, to, [cost, tags, name]");
  args->trips.AddTo(route, "a room's id");
  route.Option("--profile NAME", &args->profiles, "From the config; repeatable");
  route.Option("--rooms FILE", &args->rooms, "A CSV of the rooms' own tags: id, tags");
  route.Option("--from-column NAME", &args->columns.from, "The heading to read as `from`");
  route.Option("--to-column NAME", &args->columns.to, "The heading to read as `to`");
  route.Option("--cost-column NAME", &args->columns.cost, "The heading to read as `cost`");
  route.Option("--tags-column NAME", &args->columns.tags, "The heading to read as `tags`");
  route.Option("--name-column NAME", &args->columns.name, "The heading of the exits' names");
  route.Example("tusk rooms route examples/keep.csv --from gate --to treasury");
  route.OnRun([args](const Settings& settings) { return RouteRooms(*args, settings.config); });
}

}  // namespace tusk::tools
