#include "core/io/roles.h"

#include <utility>
#include <variant>

#include "core/io/bad_input.h"
#include "core/io/words.h"

namespace tusk::internal::io {

std::optional<Role> ToRole(std::string_view word) {
  word = Trimmed(word);
  if (SameWord(word, "obstacle")) return Role::kObstacle;
  if (SameWord(word, "area")) return Role::kArea;
  if (SameWord(word, "link")) return Role::kLink;
  return std::nullopt;
}

Feature MakeFeature(Shape shape, const Meaning& meaning) {
  if (meaning.role == Role::kObstacle) return Obstacle{std::move(shape), meaning.tags};
  if (meaning.role == Role::kArea) return Area{std::move(shape), meaning.tags};
  const Wall* line = std::get_if<Wall>(&shape);
  if (line == nullptr || line->points.size() != 2) {
    Refuse("", "a link must be a line of exactly 2 points");
  }
  if (meaning.cost && *meaning.cost <= 0) Refuse("", "the cost of a link must be positive");
  return Link{line->points[0], line->points[1], meaning.cost, meaning.one_way, meaning.tags};
}

}  // namespace tusk::internal::io
