// HTTP on loopback, for the viewer's own page and no other site.
#pragma once

#include <functional>
#include <string>

#include "tools/view/server/sessions.h"
#include "tusk/result.h"

namespace tusk::tools::view {

// Listens on 127.0.0.1, tells `on_ready` the page's address, and serves until it is told to stop.
// Port 0 takes any free one.
Result<> Serve(Sessions& sessions, int port,
               const std::function<void(const std::string&)>& on_ready);

}  // namespace tusk::tools::view
