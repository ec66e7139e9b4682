// The coordinates in which a session writes points.
#pragma once

#include <optional>

#include "tools/common/frame.h"

namespace tusk::tools::view {

// Where the world has floors, each gives points three numbers.
struct Frames {
  explicit Frames(const Frame& map)
      : script(map), page(std::nullopt, Upright(map)), saved(map.projection, Upright(map)) {}

  Frame script;  // The map's own.
  Frame page;    // The world's.
  Frame saved;   // GeoJSON's, in which z is up.

 private:
  static std::optional<Up> Upright(const Frame& map) {
    return map.up ? std::optional(Up::kZ) : std::nullopt;
  }
};

}  // namespace tusk::tools::view
