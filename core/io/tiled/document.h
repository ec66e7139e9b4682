// Tiled's XML and JSON differ in little but how they hold lists and properties.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/roles.h"
#include "core/io/tree.h"

namespace tusk::internal::io::tiled {

// The items of the JSON list `list`, or else the XML elements called `element`.
std::vector<const Node*> Items(const Node& node, std::string_view list, std::string_view element);

// The member `name`, which must be a whole number in range. With no `fallback` it must be there.
std::int64_t Whole(const Node& node, std::string_view name, std::int64_t least, std::int64_t most,
                   std::optional<std::int64_t> fallback = std::nullopt);

// The class of an object or tile, which most versions of Tiled save as "type".
std::string ClassOf(const Node& node);

// What the custom properties of a layer, tile or object say about it.
struct Traits {
  std::optional<bool> solid{};
  std::optional<Role> role{};
  std::vector<std::string> tags{};
  std::optional<double> cost{};
  std::optional<bool> one_way{};

  // These traits, with `outer` filling the gaps. Tags unite.
  Traits Over(const Traits& outer) const;
  Traits WithTag(const std::string& tag) const;
  // What a shape with these traits is, if anything. `by_default` is for when they do not say.
  std::optional<Meaning> ToMeaning(bool by_default) const;
};

// `solid_property` is as in MapOptions.
Traits ReadTraits(const Node& node, std::string_view solid_property);

}  // namespace tusk::internal::io::tiled
