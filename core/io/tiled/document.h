// Reads the members and custom properties of a node in the same way from Tiled's XML and its JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/maps/features.h"
#include "core/io/text/tree.h"

namespace tusk::internal::io::tiled {

// The items of the JSON list `list`, or else the XML elements called `element`.
std::vector<const Node*> Items(const Node& node, std::string_view list, std::string_view element);

// The member `name`, which must be a whole number in range. With no `fallback` it must be there.
std::int64_t Whole(const Node& node, std::string_view name, std::int64_t least, std::int64_t most,
                   std::optional<std::int64_t> fallback = std::nullopt);

// The members `x` and `y` as a point.
Point Pair(const Node& node, std::string_view x, std::string_view y, Point fallback = {});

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
