// `tusk stars`: pack a catalog, or route across one.
#include "tools/cli/stars.h"

#include <chrono>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/utf8.h"
#include "tools/cli/named_trips.h"
#include "tools/common/command.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"
#include "tools/draw/star_picture.h"
#include "tusk/graph_files.h"
#include "tusk/star_service.h"

namespace tusk::tools {
namespace {

struct CatalogArguments {
  void AddTo(Command& command) {
    command.Required("CATALOG", &path, "A CSV of id, x, y, z, [name]; or a packed catalog");
    command.Option("--id-column NAME", &columns.id, "The heading to read as `id`");
    command.Option("--x-column NAME", &columns.x, "The heading to read as `x`");
    command.Option("--y-column NAME", &columns.y, "The heading to read as `y`");
    command.Option("--z-column NAME", &columns.z, "The heading to read as `z`");
    command.Option("--name-column NAME", &columns.name, "The heading to read as `name`");
  }

  Result<StarCatalog> Open() const {
    Result<StarCatalog> catalog = ReadStars(internal::PathFromUtf8(path), columns, NoteProgress());
    if (catalog || catalog.error().message.find("has no column") == std::string::npos) {
      return catalog;
    }
    return Error{catalog.error().message +
                 ". Name the right ones with --id-column, --x-column, --y-column and --z-column"};
  }

  std::string path;
  StarColumns columns;
};

void AddPack(Command& stars) {
  struct Arguments {
    CatalogArguments catalog;
    std::string out;
  };
  const auto args = std::make_shared<Arguments>();
  Command pack = stars.Subcommand("pack", "Pack a CSV catalog, so that it opens at once");
  args->catalog.AddTo(pack);
  pack.Required("OUT", &args->out, "The packed file to write");
  pack.Example("tusk stars pack examples/cluster.csv cluster.stars");
  pack.OnRun([args](const Settings& settings) -> Result<> {
    if (std::error_code none; std::filesystem::equivalent(
            internal::PathFromUtf8(args->catalog.path), internal::PathFromUtf8(args->out), none)) {
      return Error{args->out + " is the catalog itself; name another file to write"};
    }
    if (Result<> target = CheckOutput(args->out, {internal::PathFromUtf8(settings.file)}); !target)
      return target;
    return SavePacked(args->catalog.Open(), args->out);
  });
}

struct StarRouteArguments {
  CatalogArguments catalog;
  TripArguments trips;
  StarRequest request;  // What all the trips share.
  std::optional<std::string> svg;
};

Result<StarRequest> RequestFor(const NamedTrip& trip, StarRequest request,
                               const StarCatalog& catalog) {
  const Result<StarIndex> from = catalog.Find(trip.from);
  const Result<StarIndex> to = catalog.Find(trip.to);
  if (!from || !to) return (from ? to : from).error();
  request.from = *from;
  request.to = *to;
  return request;
}

void Print(const StarUpdate& route, double micros, const StarCatalog& catalog, bool as_json) {
  if (!as_json) {
    std::cout << TripSummary(route, route.stops.size(), "jump") << ", in "
              << Rounded(micros / 1000, 2) << " ms\n";
    for (const StarIndex stop : route.stops) {
      const Star star = catalog.Get(stop).value();
      std::cout << "  " << star.id << (star.name.empty() ? "" : "  ") << star.name << '\n';
    }
    return;
  }
  std::vector<std::string> ids;
  for (const StarIndex stop : route.stops) ids.push_back(catalog.Get(stop).value().id);
  JsonLine line;
  line.AddUpdate(route).Add("stops", ids);
  if (route.closest) line.Add("closest", catalog.Get(route.closest).value().id);
  PrintJson(line, micros);
}

Result<> RouteStars(const StarRouteArguments& args, const Settings& settings) {
  const Result<> target =
      CheckOutput(args.svg, {internal::PathFromUtf8(args.catalog.path),
                             internal::PathFromUtf8(args.trips.queries.value_or("")),
                             internal::PathFromUtf8(settings.file)});
  if (!target) return target.error();
  const Result<std::vector<NamedTrip>> trips = args.trips.Read();
  if (!trips) return trips.error();
  const Result<StarCatalog> catalog = args.catalog.Open();
  if (!catalog) return catalog.error();
  const StarService service(*catalog, settings.config);
  std::vector<DrawnRoute> drawn;
  for (const NamedTrip& trip : *trips) {
    const Result<StarRequest> request = RequestFor(trip, args.request, *catalog);
    double micros = 0;
    const StarUpdate route = TimedFind(service, request, micros);
    // One unknown star should not cost a file of queries its other answers.
    if (route.status == Status::kInvalid && (request || !args.trips.queries)) {
      return Error{route.reason};
    }
    Print(route, micros, *catalog, args.trips.wants_json());
    if (args.svg && request) {
      drawn.push_back({*request, route,
                       args.trips.queries ? "" : TripSummary(route, route.stops.size(), "jump")});
    }
  }
  if (args.svg) OrFail(DrawStars(*catalog, drawn).Save(*args.svg));
  return {};
}

void AddRoute(Command& stars) {
  const auto args = std::make_shared<StarRouteArguments>();
  Command route = stars.Subcommand("route", "Find a way from star to star");
  args->trips.AddTo(route, "a star's id or name");
  route.Required("--jump RANGE", &args->request.jump, "The longest hop, in the catalog's unit");
  route.Option("--shortest", &args->request.shortest, "Insist on the very shortest route");
  route.Option("--svg FILE", &args->svg, "Draw the routes and the stars round them");
  args->catalog.AddTo(route);
  route.Example("tusk stars route examples/cluster.csv --from Anvil --to Zenith --jump 6");
  route.OnRun([args](const Settings& settings) { return RouteStars(*args, settings); });
}

}  // namespace

OnProgress NoteProgress() {
  using Clock = std::chrono::steady_clock;
  const auto last = std::make_shared<Clock::time_point>(Clock::now());
  return [last](std::string_view stage, double done) {
    if (Clock::now() - *last < std::chrono::seconds(1)) return;
    *last = Clock::now();
    Note(std::string(stage) + ": " + Rounded(100 * done, 0) + "%");
  };
}

Result<> SavePacked(const Result<StarCatalog>& catalog, const std::string& path) {
  if (!catalog) return catalog.error();
  OrFail(WriteStars(*catalog, internal::PathFromUtf8(path)));
  Note("packed " + std::to_string(catalog->size()) + " stars into " + path + ", " +
       std::to_string(catalog->packed().size()) + " bytes");
  return {};
}

void AddStarsCommand(Command& tusk) {
  Command stars = tusk.Subcommand("stars", "Work with a star catalog");
  AddRoute(stars);
  AddPack(stars);
  AddGenerateStarsCommand(stars);
}

}  // namespace tusk::tools
