#include "core/io/text/tree.h"

#include <cmath>

#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

[[noreturn]] void WrongKind(const Node& node, std::string_view wanted) {
  Refuse(Quoted(node.key) + " must be " + std::string(wanted) + ", not " + node.Describe());
}

}  // namespace

const Node* Node::Find(std::string_view name) const {
  const Node* alike = nullptr;
  for (const Node& child : children) {
    if (child.kind == Kind::kNull) continue;
    if (child.key == name) return &child;
    if (alike == nullptr && SameWord(child.key, name)) alike = &child;
  }
  return alike;
}

std::string Node::Text(std::string_view name) const {
  const Node* member = Find(name);
  if (member == nullptr) return "";
  if (member->kind == Kind::kArray || member->kind == Kind::kObject) WrongKind(*member, "text");
  return member->text;
}

std::optional<double> Node::Number(std::string_view name) const {
  const Node* member = Find(name);
  if (member == nullptr) return std::nullopt;
  if (member->kind == Kind::kNumber) return member->number;
  const std::optional<double> value = ToNumber(member->text);
  if (!value) WrongKind(*member, "a finite number");
  return value;
}

std::optional<bool> Node::Bool(std::string_view name) const {
  const Node* member = Find(name);
  if (member == nullptr) return std::nullopt;
  const std::optional<bool> value = ToBool(member->text);
  if (!value) WrongKind(*member, "true or false");
  return value;
}

std::int64_t Node::Whole(std::string_view name, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> fallback) const {
  const std::optional<double> value = Number(name);
  if (!value && fallback) return *fallback;
  if (!value) Refuse(Quoted(name) + " is missing");
  if (*value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    WrongKind(*Find(name),
              "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(*value);
}

Point Node::Pair(std::string_view x, std::string_view y, Point fallback) const {
  return {Number(x).value_or(fallback.x), Number(y).value_or(fallback.y)};
}

std::vector<const Node*> Node::Items(std::string_view list, std::string_view element) const {
  std::vector<const Node*> items;
  const Node* json = Find(list);
  for (const Node& child : json == nullptr ? children : json->children) {
    if (json == nullptr && !SameWord(child.key, element)) continue;
    if (child.kind != Kind::kObject) {
      Refuse("each " + std::string(element) + " must be an object, not " + child.Describe());
    }
    items.push_back(&child);
  }
  if (json != nullptr && (!json->numbers.empty() || !json->text.empty())) {
    Refuse(Quoted(list) + " must be a list of objects");
  }
  return items;
}

std::string Node::Describe() const {
  if (kind == Kind::kArray) return "a list";
  if (kind == Kind::kObject) return "an object";
  if (kind == Kind::kNull) return "null";
  if (kind == Kind::kString) return Quoted(text);
  return text.empty() ? "a number" : text;
}

}  // namespace tusk::internal::io
