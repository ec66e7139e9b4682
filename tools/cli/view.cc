// `tusk view`: a map and a live service, in the browser.
#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include "tools/common/command.h"
#include "tools/common/map_arguments.h"
#include "tools/common/output_file.h"
#include "tools/view/server/server.h"
#include "tools/view/server/sessions.h"

namespace tusk::tools {
namespace {

struct ViewArguments {
  MapArguments map;
  int port = 0;
};

Result<> View(const ViewArguments& args, const Settings& settings) {
  if (args.port < 0 || args.port > 65535) return Error{"--port needs a number from 0 to 65535"};
  Result<OpenedMap> opened = args.map.Open(settings);
  if (!opened) return opened.error();
  auto session = view::Session::Open(args.map.path(), *std::move(opened));
  if (!session) return session.error();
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
  args->map.AddTo(view);
  view.Example("tusk view examples/town.geojson");
  view.OnRun([args](const Settings& settings) { return View(*args, settings); });
}

}  // namespace tusk::tools
