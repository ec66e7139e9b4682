// `tusk view`: a map and a live service, in the browser.
#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include "tools/common/command.h"
#include "tools/common/map_arguments.h"
#include "tools/common/tag_notes.h"
#include "tools/scenes/crowds.h"
#include "tools/view/server.h"
#include "tools/view/session.h"

namespace tusk::tools {
namespace {

struct ViewArguments {
  MapArguments map;
  int port = 0;
};

Result<> Serve(view::Session& session, int port) {
  return view::Serve(session, port, [](const std::string& address) {
    std::cout << address << std::endl;
    Note("Open that address in a browser. Ctrl-C stops the viewer.");
  });
}

Result<> ViewCrowdScene(const ViewArguments& args, const Config& config) {
  std::string names;
  for (const auto& [name, scene] : scenes::CrowdScenes(1)) {
    names += (names.empty() ? "" : ", ") + name;
    if (args.map.path() != "crowd:" + name) continue;
    view::Session session(name, {scene.map, *BuildWorld(scene.map)}, config);
    session.Play(scene);
    return Serve(session, args.port);
  }
  return Error{"there is no scene " + args.map.path() + "; the crowd scenes are " + names};
}

Result<> View(const ViewArguments& args, const Config& config) {
  if (args.port < 0 || args.port > 65535) return Error{"--port needs a number from 0 to 65535"};
  if (args.map.path().starts_with("crowd:")) return ViewCrowdScene(args, config);
  Result<OpenedMap> opened = args.map.Open({config});
  if (!opened) return opened.error();
  const std::string& path = args.map.path();
  view::Session session(path.substr(path.find_last_of("/\\") + 1), *std::move(opened), config);
  return Serve(session, args.port);
}

}  // namespace

void AddViewCommand(Command& tusk) {
  const auto args = std::make_shared<ViewArguments>();
  Command view = tusk.Subcommand("view", "Try paths, edits and crowds on a map, in the browser");
  view.Option("--port N", &args->port, "On 127.0.0.1; the default, 0, takes any free one");
  args->map.AddTo(view);
  view.Example("tusk view examples/town.geojson");
  view.OnRun([args](const Settings& settings) { return View(*args, settings.config); });
}

}  // namespace tusk::tools
