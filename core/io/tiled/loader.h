// Reads objects and tilesets, and follows their references to other files.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/io/map_limits.h"
#include "core/io/tiled/model.h"
#include "core/io/tree.h"

namespace tusk::internal::io::tiled {

// Each file is read once. `folder` is that of the file in which a node stands. Throws BadInput.
class Loader {
 public:
  using Path = std::filesystem::path;

  explicit Loader(std::string solid_property) : solid_property_(std::move(solid_property)) {}

  // Those that a map or template lists.
  Tilesets ReadTilesets(const Node& owner, const Path& folder);
  Object ReadObject(const Node& node, const Tilesets& tilesets, const Path& folder);

 private:
  template <class T, class Read>
  const T& Load(std::map<Path, T>& cache, const Path& folder, const std::string& source,
                const std::string& kind, const Read& read);

  std::shared_ptr<const Tileset> ReadTileset(const Node& node, const Path& folder);
  TileInfo ReadTile(const Node& node, Point size, const Path& folder);
  const Object& LoadTemplate(const std::string& source, const Path& folder);

  std::string solid_property_;
  std::map<Path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<Path, Object> templates_;
  std::vector<Path> open_;  // The files being read, outermost first.
  Quota copied_;            // From templates.
};

// "object 12", for messages.
std::string PlaceOfObject(const Node& node);

}  // namespace tusk::internal::io::tiled
