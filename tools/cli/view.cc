// `tusk view`: a map and a live service, in the browser.
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tools/common/map_arguments.h"
#include "tools/common/output_file.h"
#include "tools/view/server/server.h"
#include "tools/view/server/sessions.h"

namespace tusk::tools {
namespace {

struct ViewArguments {
  MapArguments map;
  int port = 0;
  std::optional<double> radius;
  std::optional<Coordinates> from;
  std::optional<Coordinates> to;
};

// What the options set the page's panel to.
Result<JsonLine> ControlsOf(const ViewArguments& args, const Frame& frame) {
  JsonLine controls;
  if (args.radius) controls.Add("radius", *args.radius);
  for (const auto& [key, typed] : {std::pair("from", args.from), std::pair("to", args.to)}) {
    if (!typed) continue;
    const Result<Point3> place = ToWorld(*typed, frame);
    if (!place) return Error{std::string("--") + key + ": " + place.error().message};
    controls.Add(key, std::vector{place->x, place->y, place->z});
  }
  return controls;
}

Result<> View(const ViewArguments& args, const Settings& settings) {
  if (args.port < 0 || args.port > 65535) return Error{"--port needs a number from 0 to 65535"};
  Result<OpenedMap> opened = args.map.Open(settings);
  if (!opened) return opened.error();
  const Result<JsonLine> controls = ControlsOf(args, opened->frame);
  if (!controls) return controls.error();
  auto session = view::Session::Open(args.map.path(), *std::move(opened));
  if (!session) return session.error();
  if (const auto set = (*session)->Call("controls", controls->str()); !set) return set.error();
  view::Sessions sessions(*std::move(session), settings);
  Result<> served = view::Serve(sessions, args.port, [](const std::string& address) {
    std::cout << address << std::endl;
    Note("Open that address in a browser. Ctrl-C stops the viewer.");
  });
  OrFail(sessions.Rescue());
  return served;
}

}  // namespace

void AddViewCommand(Command& tusk) {
  const auto args = std::make_shared<ViewArguments>();
  Command view = tusk.Subcommand("view", "Try paths, edits and crowds on a map, in the browser");
  view.Option("--port N", &args->port, "On 127.0.0.1; the default, 0, takes any free one");
  view.Option("--from X,Y[,Z]", &args->from, "The route's start");
  view.Option("--to X,Y[,Z]", &args->to, "The route's goal");
  view.Option("--radius R", &args->radius, "The body's; the default suits the map");
  args->map.AddTo(view);
  view.Example("tusk view examples/town.geojson");
  view.OnRun([args](const Settings& settings) { return View(*args, settings); });
}

}  // namespace tusk::tools
