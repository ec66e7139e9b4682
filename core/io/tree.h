// JSON and XML as one kind of tree, so that a reader is written once and needs neither library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

// A JSON value, or an XML element or attribute. An element is an object whose members are its
// attributes and child elements.
struct Node {
  enum class Kind : std::uint8_t { kNull, kBool, kNumber, kString, kArray, kObject };

  // The first member of this name, in any letter case if there is none in this. Nulls are absent.
  const Node* Find(std::string_view name) const;

  // These read a member, take a number or truth that is written as a string, and throw BadInput if
  // it is of another kind.
  std::string Text(std::string_view name) const;
  std::optional<double> Number(std::string_view name) const;
  std::optional<bool> Bool(std::string_view name) const;

  // For messages: the value, or "a list" or "an object".
  std::string Describe() const;

  Kind kind = Kind::kNull;
  double number = 0;
  std::string key{};
  // A string, the spelling of a member's number or truth, or an element's content.
  std::string text{};
  std::vector<Node> children{};
  // An array of nothing but numbers keeps them here, at a tenth of the size, and has no children.
  std::vector<double> numbers{};
};

// A list among the root's members whose objects are handed over as they end, and not kept. A tree
// takes many times the memory of its text.
struct Stream {
  std::string_view key{};
  std::function<void(const Node&)> take{};
};

// These throw BadInput, with the line and column.
Node ParseJson(std::string_view text, const Stream& stream = {});
Node ParseXml(std::string_view text);

}  // namespace tusk::internal::io
