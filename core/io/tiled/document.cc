#include "core/io/tiled/document.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/io/bad_input.h"
#include "core/io/words.h"

namespace tusk::internal::io::tiled {
namespace {

using Property = std::pair<std::string, std::string>;

std::vector<Property> ReadProperties(const Node& node) {
  std::vector<Property> properties;
  const Node* list = node.Find("properties");
  if (list == nullptr) return properties;
  for (const Node& item : list->children) {
    if (item.kind != Node::Kind::kObject) {  // Before 1.2, JSON had plain pairs.
      properties.emplace_back(item.key, item.text);
    } else {
      const Node* value = item.Find("value");
      properties.emplace_back(item.Text("name"), value == nullptr ? item.text : value->text);
    }
  }
  return properties;
}

std::optional<bool> SaysSolid(const Property& property, std::string_view chosen) {
  const auto& [name, value] = property;
  if (!chosen.empty()) {
    const std::size_t equals = chosen.find('=');
    if (!SameWord(Trimmed(name), Trimmed(chosen.substr(0, equals)))) return std::nullopt;
    if (equals == std::string_view::npos) return ToBool(value).value_or(!value.empty());
    return SameWord(Trimmed(value), Trimmed(chosen.substr(equals + 1)));
  }
  const std::optional<bool> truth = ToBool(value);
  if (!truth) return std::nullopt;
  for (const char* word : {"solid", "collides", "collide", "collision", "collidable", "collider",
                           "blocked", "obstacle", "impassable"}) {
    if (SameWord(Trimmed(name), word)) return *truth;
  }
  for (const char* word : {"walkable", "passable"}) {
    if (SameWord(Trimmed(name), word)) return !*truth;
  }
  return std::nullopt;
}

}  // namespace

std::vector<const Node*> Items(const Node& node, std::string_view list, std::string_view element) {
  std::vector<const Node*> items;
  const Node* json = node.Find(list);
  for (const Node& child : (json == nullptr ? node : *json).children) {
    if (json == nullptr && !SameWord(child.key, element)) continue;
    if (child.kind != Node::Kind::kObject) {
      Refuse("", "each " + std::string(element) + " must be an object, not " + child.Describe());
    }
    items.push_back(&child);
  }
  if (json != nullptr && (!json->numbers.empty() || !json->text.empty())) {
    Refuse("", Quoted(list) + " must be a list of objects");
  }
  return items;
}

std::int64_t Whole(const Node& node, std::string_view name, std::int64_t least, std::int64_t most,
                   std::optional<std::int64_t> fallback) {
  const std::optional<double> value = node.Number(name);
  if (!value && fallback) return *fallback;
  if (!value) Refuse("", Quoted(name) + " is missing");
  if (*value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    Refuse("", Quoted(name) + " must be a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most) + ", not " + node.Find(name)->Describe());
  }
  return static_cast<std::int64_t>(*value);
}

std::string ClassOf(const Node& node) {
  const std::string name = node.Text("class");
  return name.empty() ? node.Text("type") : name;
}

Traits Traits::Over(const Traits& outer) const {
  // An outer role yields to an inner "solid": a rock in a layer of areas is still a rock.
  Traits both{.solid = solid ? solid : outer.solid,
              .role = role || solid.value_or(false) ? role : outer.role,
              .tags = tags,
              .cost = cost ? cost : outer.cost,
              .one_way = one_way ? one_way : outer.one_way};
  both.tags.insert(both.tags.end(), outer.tags.begin(), outer.tags.end());
  std::sort(both.tags.begin(), both.tags.end());
  both.tags.erase(std::unique(both.tags.begin(), both.tags.end()), both.tags.end());
  return both;
}

Traits Traits::WithTag(const std::string& tag) const {
  return tag.empty() ? *this : Over({.tags = {tag}});
}

std::optional<Meaning> Traits::ToMeaning(bool by_default) const {
  const Role played = role.value_or(Role::kObstacle);
  if (played == Role::kObstacle && !solid.value_or(role || by_default)) return std::nullopt;
  return Meaning{played, tags, cost, one_way.value_or(false)};
}

// Games have uses of their own for these names, so a value that means nothing here is passed over.
Traits ReadTraits(const Node& node, std::string_view solid_property) {
  Traits traits;
  for (const Property& property : ReadProperties(node)) {
    const std::string name = Lowered(Trimmed(property.first));
    if (const std::optional<bool> solid = SaysSolid(property, solid_property)) traits.solid = solid;
    if (name == "role") traits.role = ToRole(property.second);
    if (name == "tags") traits.tags = SplitWords(property.second);
    if (name == "cost") traits.cost = ToNumber(property.second);
    if (name == "one_way") traits.one_way = ToBool(property.second);
  }
  return traits;
}

}  // namespace tusk::internal::io::tiled
