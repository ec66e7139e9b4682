// Reads stars or rooms, and routes through them.
#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "core/base/hash.h"
#include "core/stars/packed_file.h"
#include "hierarchy/stars/star_planner.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/choices.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/graph_files.h"
#include "tusk/room_service.h"
#include "tusk/star_service.h"

namespace tusk::fuzz {
namespace {

using internal::Section;
using internal::Words;

double Distance(Position a, Position b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

// A catalog whose content was forged may give wrong answers, but must give them safely.
void RouteAcross(const StarCatalog& catalog, bool forged) {
  const StarIndex from{1};
  const StarIndex to{static_cast<std::uint32_t>(catalog.size())};
  const Star first = catalog.Get(from).value_or(Star{});
  const Star last = catalog.Get(to).value_or(Star{});
  const Result<StarIndex> found = catalog.Find(last.id);
  Expect(forged || (found && *found == to), "a star is found by its id");
  const Result<StarIndex> named = catalog.Find(first.name);
  Expect(!named || catalog.Get(*named), "a star that is found is in the catalog");
  const double jump = forged ? 9 : Distance(first.position, last.position) * 0.6;
  const std::vector<StarIndex> near = catalog.Within(first.position, jump);
  Expect(forged || (!near.empty() && near.front() == from), "a star is near itself");

  const StarUpdate route =
      StarService(catalog, BriefConfig()).FindNow({.from = from, .to = to, .jump = jump});
  Position at = first.position;
  for (const StarIndex stop : route.stops) {
    const std::optional<Star> star = catalog.Get(stop);
    Expect(star.has_value(), "a route's stops are in the catalog");
    Expect(forged || Distance(at, star->position) <= jump * (1 + 1e-9) + 1e-150, "hops are short");
    at = star->position;
  }
}

// A service leaves the sectors of so small a catalog unread.
void RouteBySectors(const StarCatalog& catalog) {
  internal::StarPlanner planner(*internal::Catalog::Of(catalog));
  const auto last = static_cast<internal::StarNo>(catalog.size() - 1);
  for (const double range : {6, 9, 14}) {
    planner.Begin({.from = 0, .to = last, .range = range, .small_catalog = 0});
    internal::Budget budget(20'000);
    planner.Run(budget);
    for (const StarIndex stop : planner.Report().stops)
      Expect(catalog.Get(stop).has_value(), "a route's stops are in the catalog");
  }
}

// A strip that is too long to be crossed without asking the sectors.
StarCatalog MakeCatalog() {
  internal::Random random(1);
  StarList stars;
  for (int i = 0; i < 1500; ++i) {
    stars.Add({std::to_string(i),
               {random.Between(0, 900), random.Between(0, 12), random.Between(0, 12)},
               i % 3 == 0 ? "" : "Star " + std::to_string(i % 700)});
  }
  return *StarCatalog::Build(std::move(stars));
}

// Random changes to a packed file would get no further than its checksums.
Words Forge(Choices choices) {
  static const StarCatalog sound = MakeCatalog();
  static const internal::PerSection<internal::Bytes> parts =
      *internal::SplitSections(sound.packed());
  internal::PerSection<Words> sections;
  for (std::size_t i = 0; i < internal::kSectionCount; ++i) {
    sections[static_cast<Section>(i)] = internal::WordsOf(parts[static_cast<Section>(i)]);
  }
  while (!choices.done()) {
    Words& words = sections[static_cast<Section>(choices.Below(internal::kSectionCount))];
    if (words.empty() || choices.OneIn(16)) {
      words.resize(choices.Byte());
      continue;
    }
    const std::size_t page = choices.OneIn(2) ? choices.Byte() : 0;
    std::uint64_t& word = words[(page * 256 + choices.Byte()) % words.size()];
    if (choices.OneIn(2)) {
      word ^= std::uint64_t{1} << choices.Below(64);
    } else {
      word = std::bit_cast<std::uint64_t>(choices.Coordinate());
    }
  }
  return internal::JoinSections(std::move(sections));
}

}  // namespace

void Stars(std::string_view input) {
  if (input.starts_with('\1')) {
    const auto file = std::make_shared<const Words>(Forge(Choices(input.substr(1))));
    const Result<StarCatalog> catalog = StarCatalog::FromPacked(internal::BytesOf(*file), file);
    if (!catalog) return;
    RouteAcross(*catalog, true);
    if (catalog->size() > 0) RouteBySectors(*catalog);
    return;
  }
  const Result<StarCatalog> catalog = ParseStars(input, "sky");
  if (!catalog) return Expect(catalog.error().message.starts_with("sky"), "errors name the file");
  const Result<StarCatalog> again = StarCatalog::FromPacked(catalog->packed(), nullptr);
  Expect(again && again->Get({1}) == catalog->Get({1}), "a packed catalog opens");
  RouteAcross(*catalog, false);
}

void Rooms(std::string_view input) {
  std::vector<std::string_view> files = Split(input, '\f');
  files.resize(2);
  Result<RoomMap> map = ParseRooms(files[0], files[1]);
  if (!map) {
    const std::string& message = map.error().message;
    return Expect(message.starts_with("exits") || message.starts_with("rooms"),
                  "errors name the file");
  }
  RoomService service(std::move(map->graph), BriefConfig());
  const RoomGraph& graph = service.graph();
  const RoomRequest request{.from = graph.Find("a"), .to = graph.Find("z"), .profiles = {"dry"}};
  // Takes away the middle of each route, until there is none.
  for (int round = 0; round < 4; ++round) {
    const RoomUpdate route = service.FindNow(request);
    if (route.status != Status::kFound) return;
    Expect(route.stops.size() == route.exits.size() + 1 && route.stops.front() == request.from &&
               route.stops.back() == request.to,
           "a route joins its ends");
    for (std::size_t i = 0; i < route.exits.size(); ++i) {
      const std::vector<ExitId> ways = graph.ExitsBetween(route.stops[i], route.stops[i + 1]);
      Expect(std::count(ways.begin(), ways.end(), route.exits[i]) == 1, "a route takes exits");
    }
    const std::size_t middle = route.exits.size() / 2;
    service.Edit([&](RoomGraph& edited) {
      const Result<> removed =
          round % 2 == 0 ? edited.Remove(route.exits[middle]) : edited.Remove(route.stops[middle]);
      Expect(static_cast<bool>(removed), "what a route takes can be removed");
    });
  }
}

}  // namespace tusk::fuzz
