// HTTP on loopback, for the viewer's own page and no other site.
#pragma once

#include <functional>
#include <string>

#include "tools/view/session.h"
#include "tusk/result.h"

namespace tusk::tools::view {

// Listens on 127.0.0.1, tells `on_ready` the page's address, and serves until the program ends.
// Port 0 takes any free one.
Result<> Serve(Session& session, int port, const std::function<void(const std::string&)>& on_ready);

}  // namespace tusk::tools::view
