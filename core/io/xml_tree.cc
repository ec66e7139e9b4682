#include <algorithm>
#include <pugixml.hpp>
#include <string>

#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/tree.h"

namespace tusk::internal::io {
namespace {

Node Convert(pugi::xml_node element, int depth) {
  if (depth == kMaxNesting) {
    Refuse("", "elements are nested more than " + std::to_string(kMaxNesting) + " deep");
  }
  Node node{.kind = Node::Kind::kObject, .key = element.name()};
  for (const pugi::xml_attribute attribute : element.attributes()) {
    node.children.push_back(
        {.kind = Node::Kind::kString, .key = attribute.name(), .text = attribute.value()});
  }
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) {
      node.children.push_back(Convert(child, depth + 1));
    } else {
      node.text += child.value();
    }
  }
  return node;
}

}  // namespace

// pugixml expands no entities of a DOCTYPE and fetches nothing.
Node ParseXml(std::string_view text) {
  // Counted beforehand, since the library's own tree is large too.
  const auto marks =
      std::count_if(text.begin(), text.end(), [](char c) { return c == '<' || c == '='; });
  if (static_cast<std::size_t>(marks) > kMaxValues) {
    Refuse("", "more than the limit of " + std::to_string(kMaxValues) + " tags and attributes");
  }
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    Refuse(LineAndColumn(text, parsed.offset), std::string("broken XML: ") + parsed.description());
  }
  return Convert(document.document_element(), 0);
}

}  // namespace tusk::internal::io
