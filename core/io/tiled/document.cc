#include "core/io/tiled/document.h"

#include <algorithm>

#include "core/io/text/words.h"

namespace tusk::internal::io::tiled {
namespace {

struct Property {
  std::string name;
  std::string path;  // With the names of the class properties that hold it, as "physics.solid".
  std::string value;
  std::vector<std::string> items{};  // Of a list.
};

// Appends the properties in `list`, each after its own members, so that the outer ones win. XML and
// JSON have a list of named nodes; the value of a class in JSON, and JSON before 1.2, plain pairs.
void ReadProperties(const Node& list, const std::string& prefix,
                    std::vector<Property>& properties) {
  std::vector<Property> own;
  for (const Node& item : list.children) {
    const bool named = item.kind == Node::Kind::kObject &&
                       (list.kind == Node::Kind::kArray || SameWord(item.key, "property"));
    const std::string name(Trimmed(named ? item.Text("name") : item.key));
    const Node* found = named ? item.Find("value") : nullptr;
    const Node& value = found == nullptr ? item : *found;
    Property& property = own.emplace_back(Property{name, prefix + name, value.text});
    const Node* members = &value == &item && named ? item.Find("properties") : &value;
    if (members != nullptr && members->kind == Node::Kind::kObject) {
      ReadProperties(*members, property.path.substr(0, 200) + ".", properties);
    }
    for (const Node& entry : value.children) {
      if (value.kind != Node::Kind::kArray && !SameWord(entry.key, "item")) continue;
      const Node* inner = entry.Find("value");
      const std::string& text = inner == nullptr ? entry.text : inner->text;
      if (!Trimmed(text).empty()) property.items.push_back(text);
    }
  }
  properties.insert(properties.end(), own.begin(), own.end());
}

std::optional<bool> SaysSolid(const Property& property, std::string_view chosen) {
  const auto& [name, path, value, items] = property;
  if (!chosen.empty()) {
    const std::size_t equals = chosen.find('=');
    if (!IsListed({name, path}, chosen.substr(0, equals))) return std::nullopt;
    if (equals == std::string_view::npos)
      return ToBool(value).value_or(!value.empty() || !items.empty());
    return IsListed({value}, chosen.substr(equals + 1)) ||
           IsListed(items, chosen.substr(equals + 1));
  }
  const std::optional<bool> truth = ToBool(value);
  if (!truth) return std::nullopt;
  for (const char* word : {"solid", "collides", "collide", "collision", "collidable", "collider",
                           "blocked", "obstacle", "impassable"}) {
    if (SameWord(name, word)) return *truth;
  }
  for (const char* word : {"walkable", "passable"}) {
    if (SameWord(name, word)) return !*truth;
  }
  return std::nullopt;
}

}  // namespace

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
              .one_way = one_way ? one_way : outer.one_way,
              .misspelt = misspelt.empty() ? outer.misspelt : misspelt};
  both.tags.insert(both.tags.end(), outer.tags.begin(), outer.tags.end());
  std::sort(both.tags.begin(), both.tags.end());
  both.tags.erase(std::unique(both.tags.begin(), both.tags.end()), both.tags.end());
  return both;
}

Traits Traits::WithTag(const std::string& tag) const {
  return tag.empty() ? *this : Over({.tags = {tag}});
}

std::optional<Attributes> Traits::ToAttributes(bool by_default) const {
  const Role played = role.value_or(Role::kObstacle);
  if (played == Role::kObstacle && !solid.value_or(role || by_default)) return std::nullopt;
  return Attributes{played, tags, cost, one_way.value_or(false)};
}

// Games have uses of their own for these names, so a value that means nothing here is passed over.
Traits ReadTraits(const Node& node, std::string_view solid_property) {
  Traits traits;
  std::vector<Property> properties;
  if (const Node* list = node.Find("properties")) ReadProperties(*list, "", properties);
  for (const Property& property : properties) {
    const std::string name = Lowered(property.name);
    if (const std::optional<bool> solid = SaysSolid(property, solid_property)) traits.solid = solid;
    if (name == "role") traits.role = ToRole(property.value);
    if (name == "cost") traits.cost = ToNumber(property.value);
    if (name == "one_way") traits.one_way = ToBool(property.value);
    if (name == "tags") {
      const std::vector<std::string> tags =
          property.items.empty() ? SplitWords(property.value) : property.items;
      traits.tags.insert(traits.tags.end(), tags.begin(), tags.end());
    }
    if (!IntendedProperty(name).empty()) traits.misspelt = property.name;
  }
  return traits;
}

}  // namespace tusk::internal::io::tiled
