// Reads the members and custom properties of a node in the same way from Tiled's XML and its JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/maps/features.h"
#include "core/io/text/tree.h"

namespace tusk::internal::io::tiled {

// "map", "tileset" and so on: the element's name in XML, or the "type" in JSON.
inline std::string KindOf(const Node& node) {
  return node.key.empty() ? node.Text("type") : node.key;
}

// The class of an object or tile, which most versions of Tiled save as "type".
std::string ClassOf(const Node& node);

// What the custom properties of a layer, tile or object say about it.
struct Traits {
  std::optional<bool> solid{};
  std::optional<Role> role{};
  std::vector<std::string> tags{};
  std::optional<double> cost{};
  std::optional<bool> one_way{};
  std::string misspelt{};  // The name of a property that is nearly one of these.

  // These traits, with those of `outer` where these say nothing, and the tags of both.
  Traits Over(const Traits& outer) const;
  Traits WithTag(const std::string& tag) const;
  // Empty if a shape with these traits is left out. One that they say nothing about is an obstacle
  // if `by_default`.
  std::optional<Attributes> ToAttributes(bool by_default) const;
};

// `solid_property` is as in MapOptions.
Traits ReadTraits(const Node& node, std::string_view solid_property);

}  // namespace tusk::internal::io::tiled
