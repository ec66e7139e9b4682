// JSON and XML as one kind of tree, so that a reader is written once and needs neither library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal::io {

// A JSON value, or an XML element or attribute. An element is an object whose members are its
// attributes and child elements.
struct Node {
  enum class Kind : std::uint8_t { kNull, kBool, kNumber, kString, kArray, kObject };

  // The first member called `name`, preferring the same letter case. A null counts as absent.
  const Node* Find(std::string_view name) const;

  // These read a member. They accept a number or boolean written as a string, and refuse other
  // kinds.
  std::string Text(std::string_view name) const;
  std::optional<double> Number(std::string_view name) const;
  std::optional<bool> Bool(std::string_view name) const;
  // It must be in range, and with no `fallback` it must be there.
  std::int64_t Whole(std::string_view name, std::int64_t least, std::int64_t most,
                     std::optional<std::int64_t> fallback = std::nullopt) const;
  // Two members as a point.
  Point Pair(std::string_view x, std::string_view y, Point fallback = {}) const;
  // The objects in the JSON list `list`, or else the XML elements called `element`.
  std::vector<const Node*> Items(std::string_view list, std::string_view element = "item") const;

  // For messages: the value, or "a list" or "an object".
  std::string Describe() const;

  Kind kind = Kind::kNull;
  double number = 0;
  std::string key{};
  // A string, the spelling of a member's number or boolean, or an element's content.
  std::string text{};
  std::vector<Node> children{};
  // An array of nothing but numbers keeps them here, at a tenth of the size, and has no children.
  std::vector<double> numbers{};
};

// Passes each object of the root's list `key` to `take` as soon as it is parsed, then drops it,
// which saves memory.
struct Stream {
  std::string_view key{};
  std::function<void(const Node&)> take{};
};

// A syntax error is refused with its line and column.
Node ParseJson(std::string_view text, const Stream& stream = {});
Node ParseXml(std::string_view text);

}  // namespace tusk::internal::io
