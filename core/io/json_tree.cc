#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/tree.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

using Json = nlohmann::json;

// Receives the parser's events, under the names that it calls.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const Stream& stream) : text_(text), stream_(stream) {}

  Node Finish() && { return std::move(root_); }

  bool null() { return Add(Node::Kind::kNull, ""); }
  bool boolean(bool value) { return Add(Node::Kind::kBool, value ? "true" : "false"); }
  bool string(std::string& value) { return Add(Node::Kind::kString, std::move(value)); }
  bool number_integer(Json::number_integer_t value) { return AddWhole(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return AddWhole(value); }
  bool number_float(double value, const std::string& spelling) {
    return Pack(value) || Add(Node::Kind::kNumber, spelling, value);
  }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return Open(Node::Kind::kObject); }
  bool start_array(std::size_t /*size*/) { return Open(Node::Kind::kArray); }
  bool end_object() { return Close(); }
  bool end_array() { return Close(); }

  bool parse_error(std::size_t read, const std::string& token, const Json::exception& error) const {
    // The library's message has a place of its own, and may end in a token of any length.
    std::string cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash == std::string::npos ? cause.find("] ") + 2 : dash + 3);
    if (const std::size_t at = cause.rfind("'" + token + "'"); at != std::string::npos) {
      cause.replace(at, token.size() + 2, Quoted(token));
    }
    Refuse(LineAndColumn(text_, read > 0 ? read - 1 : 0), "broken JSON: " + cause);
  }

 private:
  template <class Whole>
  bool AddWhole(Whole whole) {
    const auto value = static_cast<double>(whole);
    return Pack(value) || Add(Node::Kind::kNumber, std::to_string(whole), value);
  }

  bool Pack(double value) {
    if (open_.empty() || open_.back()->kind != Node::Kind::kArray) return false;
    if (!open_.back()->children.empty()) return false;
    if (open_.back()->numbers.empty()) open_.back()->numbers.reserve(2);
    if (open_.back()->numbers.size() == kMaxCells) {
      Refuse("", "a list is longer than the limit of " + Counted(kMaxCells, "number"));
    }
    open_.back()->numbers.push_back(value);
    return true;
  }

  Node& Append(Node::Kind kind) {
    Node* node = &root_;
    if (!open_.empty()) {
      Node& parent = *open_.back();
      held_ += parent.numbers.size() + 1;
      if (held_ > kMaxValues) {
        Refuse("", "more than the limit of " + Counted(kMaxValues, "value") +
                       " in one feature, or outside the features");
      }
      for (const double value : std::exchange(parent.numbers, {})) {  // The array is mixed.
        parent.children.push_back({.kind = Node::Kind::kNumber, .number = value});
      }
      node = &parent.children.emplace_back();
    }
    node->kind = kind;
    node->key = std::exchange(key_, {});
    return *node;
  }

  bool Add(Node::Kind kind, std::string text, double number = 0) {
    Node& node = Append(kind);
    node.text = std::move(text);
    node.number = number;
    return true;
  }

  bool Open(Node::Kind kind) {
    if (std::ssize(open_) == kMaxNesting) {
      Refuse("", "brackets are nested more than " + std::to_string(kMaxNesting) + " deep");
    }
    open_.push_back(&Append(kind));
    if (open_.size() == 3) held_before_item_ = held_ - 1;
    return true;
  }

  bool Close() {
    open_.pop_back();
    if (stream_.take && open_.size() == 2 && open_[1]->kind == Node::Kind::kArray &&
        SameWord(open_[1]->key, stream_.key)) {
      stream_.take(open_[1]->children.back());
      open_[1]->children.pop_back();
      held_ = held_before_item_;
    }
    return true;
  }

  std::string_view text_;
  const Stream& stream_;
  Node root_;
  std::vector<Node*> open_;
  std::string key_;
  std::size_t held_ = 0;  // Nodes under the root.
  std::size_t held_before_item_ = 0;
};

}  // namespace

Node ParseJson(std::string_view text, const Stream& stream) {
  TreeBuilder builder(text, stream);
  Json::sax_parse(text.data(), text.data() + text.size(), &builder, Json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  return std::move(builder).Finish();
}

}  // namespace tusk::internal::io
