// `tusk route`: paths on a map, one at a time.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tools/common/line_fields.h"
#include "tools/common/map_arguments.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"
#include "tools/common/query_file.h"
#include "tools/common/summary.h"
#include "tools/draw/map_picture.h"
#include "tusk/service.h"

namespace tusk::tools {
namespace {

constexpr char kNoTrip[] = "give either --from and --to, or --queries";

struct RouteArguments {
  MapArguments map;
  std::optional<Point> from;
  std::optional<Point> to;
  std::optional<std::string> queries;
  std::optional<double> radius;
  std::optional<std::string> body;
  std::optional<double> range;
  std::optional<double> margin;
  PathRequest request;  // The rest of what all the queries share.
  bool json = false;
  std::optional<std::string> svg;
};

struct Trip {
  std::string place;  // For messages.
  Point from;
  Point to;
};

Result<std::vector<Trip>> ReadTrips(const RouteArguments& args) {
  if (args.queries && (args.from || args.to)) return Error{kNoTrip};
  if (!args.queries) return std::vector<Trip>();
  const Result<std::vector<QueryLine>> lines =
      ReadQueryFile(*args.queries, {"sx", "sy", "gx", "gy"});
  if (!lines) return lines.error();
  std::vector<Trip> trips;
  for (const QueryLine& line : *lines) {
    const std::vector<double>& values = line.numbers;
    trips.push_back({line.place, {values[0], values[1]}, {values[2], values[3]}});
  }
  return trips;
}

// In the map's own coordinates. An end that is not given is the saved one.
Result<Trip> SingleTrip(const RouteArguments& args, const OpenedMap& opened) {
  const Setup& saved = opened.setup;
  if (!(args.from || saved.from) || !(args.to || saved.to)) return Error{kNoTrip};
  const auto end = [&](const std::optional<Point>& given, const std::optional<Point>& kept) {
    return given ? *given : FromWorld(*kept, opened.map.projection);
  };
  return Trip{"--from and --to", end(args.from, saved.from), end(args.to, saved.to)};
}

Result<Body> ReadBody(const RouteArguments& args) {
  if (!args.body) return Body{Disc{args.radius.value_or(0)}};
  if (args.radius) return Error{"give either --radius or --body"};
  std::optional<std::vector<Point>> corners = ParsePoints(*args.body);
  if (!corners) return Error{R"(--body needs corners as "X,Y X,Y ...", not )" + ToJson(*args.body)};
  return Body{Convex{std::move(*corners)}};
}

// The options, on top of the request that the viewer saved, if there is one.
PathRequest RequestOf(const RouteArguments& args, const Body& body, const Setup& setup) {
  const PathRequest saved = setup.request.value_or(PathRequest{});
  PathRequest request = args.request;
  request.body = args.body || args.radius ? body : saved.body;
  request.range = args.range.value_or(saved.range);
  request.margin = args.margin.value_or(saved.margin);
  request.refine |= saved.refine;
  for (const std::string& name : saved.profiles) {
    if (std::ranges::count(request.profiles, name) == 0) request.profiles.push_back(name);
  }
  if (setup.request) {
    JsonLine manner;
    AddManner(manner, request);
    Note("note: with the settings that the map holds, the request is " + manner.str());
  }
  return request;
}

Result<> MoveToWorld(std::vector<Trip>& trips, const std::optional<Projection>& projection) {
  for (Trip& trip : trips) {
    for (Point* end : {&trip.from, &trip.to}) {
      const Result<Point> moved = ToWorld(*end, projection);
      if (!moved) return Error{trip.place + ": " + moved.error().message};
      *end = *moved;
    }
  }
  return {};
}

void PrintForPeople(const PathUpdate& found, double micros, const Map& map) {
  const PathUpdate path = FromWorld(found, map.projection);
  const int decimals = map.projection ? 8 : DecimalsFor(path.length);
  std::cout << Summary(path, map) << ", in " << Rounded(micros / 1000, 2) << " ms\n";
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const Point point = path.points[i];
    const bool linked = i > 0 && std::count(path.links.begin(), path.links.end(), i - 1) > 0;
    std::cout << "  " << Rounded(point.x, decimals) << "," << Rounded(point.y, decimals)
              << (linked ? "  (by a link)\n" : "\n");
  }
}

// The usual cause of a blocked start is a slip in the coordinates, so say where the map is.
void ExplainBlockedStart(const PathRequest& request, const Map& map) {
  const Box& box = map.bounds;
  if (request.from.x >= box.min.x && request.from.x <= box.max.x && request.from.y >= box.min.y &&
      request.from.y <= box.max.y) {
    Note("note: the body does not fit at the start; --snap D moves it by up to D to where it does");
    return;
  }
  const auto spelled = [&](Point corner) {
    const Point typed = FromWorld(corner, map.projection);
    return Rounded(typed.x, 5) + "," + Rounded(typed.y, 5);
  };
  Note("note: the start is outside the map, which runs from " + spelled(box.min) + " to " +
       spelled(box.max) + (map.projection ? " (longitude first)" : ""));
}

void Answer(const RouteArguments& args, PathRequest request, const std::vector<Trip>& trips,
            const Service& service, const Map& map) {
  std::optional<Svg> svg;
  if (args.svg) svg = DrawMap(map);
  for (std::size_t i = 0; i < trips.size(); ++i) {
    request.from = trips[i].from;
    request.to = trips[i].to;
    const auto began = std::chrono::steady_clock::now();
    const PathUpdate path = service.FindNow(request);
    const double micros =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
    if (args.json || args.queries) {
      JsonLine line;
      line.AddPath(path, map.projection).Add("micros", std::round(micros * 10) / 10);
      std::cout << line.str() << '\n';
    } else {
      PrintForPeople(path, micros, map);
      if (path.status == Status::kStartBlocked) ExplainBlockedStart(request, map);
    }
    if (svg && path.status != Status::kInvalid) DrawPath(*svg, request, path, PathColour(i));
    if (svg && !args.queries) svg->Caption(Summary(path, map), PathColour(i));
  }
  if (svg) OrFail(svg->Save(*args.svg));
}

Result<> Route(const RouteArguments& args, const Settings& settings) {
  Result<std::vector<Trip>> trips = ReadTrips(args);
  if (!trips) return trips.error();
  const Result<Body> body = ReadBody(args);
  if (!body) return body.error();
  Result<OpenedMap> opened = args.map.Open(settings, args.request.profiles);
  if (!opened) return opened.error();
  if (!args.queries) {
    const Result<Trip> trip = SingleTrip(args, *opened);
    if (!trip) return trip.error();
    trips->push_back(*trip);
  }
  opened->files.insert(opened->files.end(), {settings.file, args.queries.value_or("")});
  if (Result<> target = CheckOutput(args.svg, opened->files); !target) return target;
  if (Result<> moved = MoveToWorld(*trips, opened->map.projection); !moved) return moved;

  if (!args.svg) opened->map.features = std::vector<MapFeature>();  // The world has its own copy.

  const Service service(std::move(opened->built.world), opened->settings.config);
  Answer(args, RequestOf(args, *body, opened->setup), *trips, service, opened->map);
  return {};
}

}  // namespace

void AddRouteCommand(Command& tusk) {
  const auto args = std::make_shared<RouteArguments>();
  Command route = tusk.Subcommand("route", "Find paths on a map");
  route.Option("--from X,Y", &args->from, "The start");
  route.Option("--to X,Y", &args->to, "The goal");
  route.Option("--queries FILE", &args->queries, "Lines of `sx sy gx gy`, answered in JSON");
  route.Option("--radius R", &args->radius, "A round body; default 0, a point");
  route.Option("--body CORNERS", &args->body, "A convex body, as \"X,Y X,Y ...\"");
  route.Option("--profile NAME", &args->request.profiles, "From the config; repeatable");
  route.Option("--range D", &args->range, "Stop within this distance of the goal");
  route.Option("--refine", &args->request.refine, "Search on for the shortest path");
  route.Option("--clear-line", &args->request.clear_line, "With --range: and in sight of it");
  route.Option("--margin D", &args->margin, "Keep this far from walls where there is room");
  route.Option("--snap D", &args->request.snap, "How far a start that does not fit may be moved");
  route.Option("--json", &args->json, "Print a JSON line");
  route.Option("--svg FILE", &args->svg, "Draw the map, the paths and the bands that they sweep");
  args->map.AddTo(route);
  route.Example("tusk route examples/town.geojson --from 4,30 --to 110,52 --radius 0.5");
  route.OnRun([args](const Settings& settings) { return Route(*args, settings); });
}

}  // namespace tusk::tools
