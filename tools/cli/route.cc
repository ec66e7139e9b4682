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

#include "core/base/utf8.h"
#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tools/common/line_fields.h"
#include "tools/common/map_arguments.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"
#include "tools/common/query_file.h"
#include "tools/common/summary.h"
#include "tools/draw/floor_picture.h"
#include "tools/draw/map_picture.h"
#include "tusk/service.h"

namespace tusk::tools {
namespace {

constexpr char kNoTrip[] = "give either --from and --to, or --queries";

struct RouteArguments {
  MapArguments map;
  std::optional<Coordinates> from;
  std::optional<Coordinates> to;
  std::optional<std::string> queries;
  std::optional<double> radius;
  std::optional<std::string> body;
  std::optional<double> range;
  std::optional<double> margin;
  PathRequest request;  // The rest of what all the queries share.
  bool json = false;
  std::optional<std::string> svg;
};

struct Trip {  // In the world.
  Point3 from;
  Point3 to;
};

Result<std::vector<Trip>> ReadTrips(const std::string& file, const Frame& frame) {
  using Columns = std::vector<std::string>;
  const Result<std::vector<QueryLine>> lines =
      ReadQueryFile(file, frame.up ? Columns{"sx", "sy", "sz", "gx", "gy", "gz"}
                                   : Columns{"sx", "sy", "gx", "gy"});
  if (!lines) return lines.error();
  std::vector<Trip> trips;
  for (const QueryLine& line : *lines) {
    const auto end = [&](std::size_t first) {
      const double* values = &line.numbers[first];
      return ToWorld(frame.up ? Coordinates{values[0], values[1], values[2]}
                              : Coordinates{values[0], values[1]},
                     frame);
    };
    const Result<Point3> from = end(0), to = end(frame.up ? 3 : 2);
    if (!from || !to) return Error{line.place + ": " + (from ? to : from).error().message};
    trips.push_back({*from, *to});
  }
  return trips;
}

// An end that is not given is the saved one.
Result<std::vector<Trip>> SingleTrip(const RouteArguments& args, const OpenedMap& opened) {
  const Setup& saved = opened.setup;
  if (!(args.from || saved.from) || !(args.to || saved.to)) return Error{kNoTrip};
  const PathRequest heights = saved.request.value_or(PathRequest{});
  const auto end = [&](const std::optional<Coordinates>& given, const std::optional<Point>& kept,
                       double height) -> Result<Point3> {
    if (!given) return Point3{kept->x, kept->y, height};
    if (given->z && !opened.frame.up)
      return Error{"the map has no floors, so a point is two numbers, as X,Y"};
    return ToWorld(*given, opened.frame);
  };
  const Result<Point3> from = end(args.from, saved.from, heights.from_height);
  const Result<Point3> to = end(args.to, saved.to, heights.to_height);
  if (!from || !to) return Error{"--from and --to: " + (from ? to : from).error().message};
  return std::vector<Trip>{{*from, *to}};
}

Result<Body> ReadBody(const RouteArguments& args) {
  if (!args.body) return Body{Disc{args.radius.value_or(0)}};
  if (args.radius) return Error{"give either --radius or --body"};
  std::optional<std::vector<Point>> corners = ParsePoints(*args.body);
  if (!corners) return Error{R"(--body needs corners as "X,Y X,Y ...", not )" + ToJson(*args.body)};
  return Body{Convex{std::move(*corners)}};
}

// The options, on top of the request that the viewer saved, if there is one.
PathRequest RequestOf(const RouteArguments& args, const Body& body, const OpenedMap& opened) {
  const Setup& setup = opened.setup;
  const PathRequest saved = setup.request.value_or(PathRequest{});
  PathRequest request = args.request;
  request.body = args.body || args.radius ? Turned(body, opened.frame) : saved.body;
  request.walker = opened.walker.For(request.body);
  request.range = args.range.value_or(saved.range);
  request.margin = args.margin.value_or(saved.margin);
  request.refine |= saved.refine;
  for (const std::string& name : saved.profiles) {
    if (std::ranges::count(request.profiles, name) == 0) request.profiles.push_back(name);
  }
  if (setup.request) {
    JsonLine manner;
    AddManner(manner, request, opened.frame);
    Note("note: with the settings that the map holds, the request is " + manner.str());
  }
  return request;
}

void PrintForPeople(const PathUpdate& found, double micros, const OpenedMap& opened) {
  const ShownPath path = FromWorld(found, opened.frame);
  const int decimals = opened.frame.projection ? 8 : DecimalsFor(found.length);
  std::cout << Summary(found, opened.map) << ", in " << Rounded(micros / 1000, 2) << " ms\n";
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const bool linked = i > 0 && std::count(path.links.begin(), path.links.end(), i - 1) > 0;
    std::cout << "  " << Rounded(path.points[i], decimals) << (linked ? "  (by a link)\n" : "\n");
  }
}

std::string WhereItCanStand(const PathRequest& request, const Service& service,
                            const Frame& frame) {
  Result<BodyView> view = service.ViewFor(request.body, request.profiles, request.walker);
  if (!view) return "";
  view->SetHeight(request.from_height);
  const std::optional<Point3> place = view->NearestFloor(request.from, 4 * request.walker.height);
  if (!place) return ", or near it; see --up, --height and --slope";
  return "; the nearest place where it can is " +
         Rounded(FromWorld({place->x, place->y}, place->z, frame), frame.projection ? 8 : 4);
}

// The usual cause of a blocked start is a slip in the coordinates, so say where the map is.
void ExplainBlockedStart(const PathRequest& request, const Service& service,
                         const OpenedMap& opened) {
  const Frame& frame = opened.frame;
  const Box& box = opened.map.bounds;
  if (request.from.x >= box.min.x && request.from.x <= box.max.x && request.from.y >= box.min.y &&
      request.from.y <= box.max.y) {
    Note(frame.up
             ? "note: the body cannot stand at the start" + WhereItCanStand(request, service, frame)
             : "note: the body does not fit at the start; --snap D moves it by up to D to where "
               "it does");
    return;
  }
  const Point min = FromWorld(box.min, frame), max = FromWorld(box.max, frame);
  const bool turned = frame.up == Up::kY;
  Note("note: the start is outside the map, which runs from " +
       Rounded(Coordinates{min.x, turned ? max.y : min.y}, 5) + " to " +
       Rounded(Coordinates{max.x, turned ? min.y : max.y}, 5) +
       (frame.projection ? " (longitude first)" : "") + (turned ? " in x and z; see --up" : ""));
}

// It comes after the answers, so that finding all the floors does not flatter their times.
Result<> Draw(const RouteArguments& args, const PathRequest& manner,
              const std::vector<std::pair<PathRequest, PathUpdate>>& answers,
              const Service& service, const OpenedMap& opened) {
  std::optional<FloorPicture> floors;
  std::optional<Svg> flat;
  if (!opened.frame.up) {
    flat = DrawMap(opened.map);
  } else if (Result<FloorPicture> picture = FloorPicture::Of(service, opened.map, manner)) {
    floors = *std::move(picture);
  } else {
    return Error{*args.svg + ": the floors cannot be drawn: " + picture.error().message};
  }
  Svg& svg = floors ? floors->svg() : *flat;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const auto& [request, path] = answers[i];
    if (path.status != Status::kInvalid) {
      floors ? floors->AddPath(request, path, PathColour(i))
             : DrawPath(svg, request, path, PathColour(i));
    }
    if (!args.queries) svg.Caption(Summary(path, opened.map), PathColour(i));
  }
  OrFail(svg.Save(*args.svg));
  return {};
}

Result<> Answer(const RouteArguments& args, PathRequest request, const std::vector<Trip>& trips,
                const Service& service, const OpenedMap& opened) {
  std::vector<std::pair<PathRequest, PathUpdate>> drawn;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    const auto& [from, to] = trips[i];
    request.from = {from.x, from.y};
    request.from_height = from.z;
    request.to = {to.x, to.y};
    request.to_height = to.z;
    const auto began = std::chrono::steady_clock::now();
    const PathUpdate path = service.FindNow(request);
    const double micros =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
    if (args.json || args.queries) {
      JsonLine line;
      line.AddPath(path, opened.frame).Add("micros", std::round(micros * 10) / 10);
      std::cout << line.str() << '\n';
    } else {
      PrintForPeople(path, micros, opened);
      if (path.status == Status::kStartBlocked) ExplainBlockedStart(request, service, opened);
    }
    if (args.svg) drawn.emplace_back(request, path);
  }
  return args.svg ? Draw(args, request, drawn, service, opened) : Result<>();
}

Result<> Route(const RouteArguments& args, const Settings& settings) {
  if (args.queries && (args.from || args.to)) return Error{kNoTrip};
  const Result<Body> body = ReadBody(args);
  if (!body) return body.error();
  Result<OpenedMap> opened = args.map.Open(settings, args.request.profiles);
  if (!opened) return opened.error();
  const Result<std::vector<Trip>> trips =
      args.queries ? ReadTrips(*args.queries, opened->frame) : SingleTrip(args, *opened);
  if (!trips) return trips.error();
  if (!opened->frame.up && opened->walker != WalkerOptions{})
    Note("note: the map has no floors, so --height, --step, --slope and --cell have no effect");
  opened->files.insert(opened->files.end(), {internal::PathFromUtf8(settings.file),
                                             internal::PathFromUtf8(args.queries.value_or(""))});
  if (Result<> target = CheckOutput(args.svg, opened->files); !target) return target;

  if (!args.svg) opened->map.features = std::vector<MapFeature>();  // The world has its own copy.

  const Service service(std::move(opened->built.world), opened->settings.config);
  return Answer(args, RequestOf(args, *body, *opened), *trips, service, *opened);
}

}  // namespace

void AddRouteCommand(Command& tusk) {
  const auto args = std::make_shared<RouteArguments>();
  Command route = tusk.Subcommand("route", "Find paths on a map");
  route.Option("--from X,Y[,Z]", &args->from, "The start");
  route.Option("--to X,Y[,Z]", &args->to, "The goal");
  route.Option("--queries FILE", &args->queries,
               "Lines of `sx sy gx gy`, or with floors `sx sy sz gx gy gz`; answered in JSON");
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
