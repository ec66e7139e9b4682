#include "core/io/tree.h"

#include "core/io/bad_input.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

[[noreturn]] void WrongKind(const Node& node, std::string_view wanted) {
  Refuse("", Quoted(node.key) + " must be " + std::string(wanted) + ", not " + node.Describe());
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

std::string Node::Describe() const {
  if (kind == Kind::kArray) return "a list";
  if (kind == Kind::kObject) return "an object";
  if (kind == Kind::kNull) return "null";
  if (kind == Kind::kString) return Quoted(text);
  return text.empty() ? "a number" : text;
}

}  // namespace tusk::internal::io
