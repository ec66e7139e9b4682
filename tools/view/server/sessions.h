// The user's map, and beside it each crowd scene that a page has opened.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "tools/common/command.h"
#include "tools/view/session.h"

namespace tusk::tools::view {

class Sessions {
 public:
  // Scenes get `settings`.
  Sessions(std::unique_ptr<Session> map, Settings settings);

  // The empty name is the user's map.
  Result<Session*> Find(const std::string& scene);
  // Saves each map with edits that were not downloaded in a new temporary folder, and says where.
  Result<> Rescue() const;

 private:
  std::map<std::string, std::unique_ptr<Session>> sessions_;
  Settings settings_;
};

}  // namespace tusk::tools::view
