#include "core/io/maps/features.h"

#include <utility>
#include <variant>

#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {

std::optional<Role> ToRole(std::string_view word) {
  word = Trimmed(word);
  if (SameWord(word, "obstacle")) return Role::kObstacle;
  if (SameWord(word, "area")) return Role::kArea;
  if (SameWord(word, "link")) return Role::kLink;
  return std::nullopt;
}

Feature MakeFeature(Shape shape, const Attributes& attributes) {
  if (attributes.role == Role::kLink) {
    const std::vector<Point>& ends = std::get<Wall>(shape).points;
    const auto [from, to] = attributes.heights.value_or(Heights{0, 0});
    return Link{ends[0], ends[1], attributes.cost, attributes.one_way, attributes.tags, from, to};
  }
  const Heights heights = attributes.heights.value_or(Heights{});
  if (attributes.role == Role::kArea) return Area{std::move(shape), attributes.tags, heights};
  return Obstacle{std::move(shape), attributes.tags, heights};
}

const char* FaultOfLink(const Shape& shape, const Attributes& attributes) {
  const Wall* line = std::get_if<Wall>(&shape);
  const bool fits = attributes.role != Role::kLink || (line != nullptr && line->points.size() == 2);
  return fits ? nullptr : "a link must be a line of exactly 2 points";
}

std::string IntendedProperty(std::string_view name) {
  if (name.size() > 16) return "";
  const std::string squashed = Squashed(name);
  for (const char* known : {"role", "tags", "radius", "cost", "one_way"}) {
    const std::string plain = Squashed(known);
    if (squashed == plain || squashed + 's' == plain) return SameWord(name, known) ? "" : known;
  }
  return "";
}

void PropertyNotes::Add(const std::string& property, const std::string& cause) {
  ++ignored_.try_emplace(property, cause, 0).first->second.second;
}

void PropertyNotes::CheckSpelling(std::string_view name, bool on_link) {
  const std::string intended = IntendedProperty(name);
  const bool applies = on_link || (intended != "one_way" && intended != "cost");
  if (!intended.empty() && applies) misspelt_.try_emplace(intended, name);
}

void PropertyNotes::AppendTo(std::vector<std::string>& notes) const {
  for (const auto& [property, found] : ignored_) {
    notes.push_back("ignored " + Quoted(property) + " on " + Counted(found.second, "feature") +
                    ", since other programs use that name too: " + found.first);
  }
  for (const auto& [intended, name] : misspelt_) {
    notes.push_back("ignored the property " + Quoted(name) + "; did you mean " + Quoted(intended) +
                    "?");
  }
}

Box ExtentOf(const Feature& feature) {
  Box box = kEmptyBox;
  ForEachPoint(feature, [&](Point point) { box = Union(box, point); });
  const auto grow = [&](const auto& shape) {
    if constexpr (requires { shape.radius; }) box = Grown(box, shape.radius);
  };
  if (const Shape* shape = ShapeOf(feature)) std::visit(grow, *shape);
  return box;
}

Box ExtentOf(const Map& map) {
  Box box = kEmptyBox;
  for (const Polygon& polygon : map.floor) {
    for (const Point point : polygon.outline) box = Union(box, point);
  }
  for (const MapFeature& part : map.features) box = Union(box, ExtentOf(part.feature));
  return box;
}

}  // namespace tusk::internal::io
