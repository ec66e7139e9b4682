// Maps from the Tiled editor, as XML or JSON.
#pragma once

#include <filesystem>

#include "core/io/tree.h"
#include "tusk/map.h"

namespace tusk::internal::io::tiled {

// Tilesets and templates are looked for relative to `folder`. Throws BadInput.
Map ReadTiledMap(const Node& root, const std::filesystem::path& folder, const MapOptions& options);

}  // namespace tusk::internal::io::tiled
