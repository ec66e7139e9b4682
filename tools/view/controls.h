// What the page's panel is set to. The server keeps it, so that every tab shows the same.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/common/script_line.h"
#include "tools/common/walker_options.h"
#include "tusk/path.h"
#include "tusk/profile.h"

namespace tusk::tools::view {

struct Controls {
  std::optional<Point3> from{};
  std::optional<Point3> to{};
  PathRequest
      manner{};  // The body and walker, the config's profiles, range, margin and refinement.
  WalkerOptions walker{};             // As much of the walker as the user has given.
  Profile rules{};                    // What the panel says of each tag.
  std::int64_t steps_per_second = 0;  // 0 is full speed.
  bool repeat = false;
  int crowd_size = 100;
  std::vector<std::string> overlays{"backed_off"};

  // Changes those that `fields` gives. "clear" takes away both ends.
  void Read(ScriptLine& fields);
  JsonLine Json(const Frame& frame) const;
  // Whether both ask for the same route.
  bool AsksAs(Controls other) const;

  // The part that means nothing outside the viewer.
  void ReadOwn(ScriptLine& fields);
  void AddOwn(JsonLine& json) const;
};

}  // namespace tusk::tools::view
