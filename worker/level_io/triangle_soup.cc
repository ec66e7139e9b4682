#include "worker/level_io/triangle_soup.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/geometry/collision_shape.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "worker/level_io/triangulation.h"

namespace tusk::internal::io {
namespace {

constexpr std::array kAxes = {&Point3::x, &Point3::y, &Point3::z};

std::vector<std::uint32_t> UsedVertices(const TriangleSoup& soup) {
  std::vector<bool> is_used(soup.vertices.size());
  for (const std::uint32_t index : soup.indices) is_used[index] = true;
  std::vector<std::uint32_t> used;
  for (std::uint32_t index = 0; index < is_used.size(); ++index) {
    if (is_used[index]) used.push_back(index);
  }
  return used;
}

double SizeOf(const Heights& range) { return range.max - range.min; }

// Where the vertices lie, but for the outermost twentieth at each end.
Heights SpreadAlong(double Point3::*axis, const TriangleSoup& soup,
                    const std::vector<std::uint32_t>& used) {
  std::vector<double> values;
  values.reserve(used.size());
  for (const std::uint32_t index : used) values.push_back(soup.vertices[index].*axis);
  const auto ranked = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
    return values[rank];
  };
  const std::size_t last = values.size() - 1;
  const std::size_t outer = (last + 19) / 20;
  return {ranked(outer), ranked(last - outer)};
}

// It is only a note, since a plain that reaches the horizon looks the same.
void NoteStrayVertex(TriangleSoup& soup, const std::vector<std::uint32_t>& used,
                     const std::array<Heights, 3>& spreads) {
  double size = 0;
  for (const Heights& spread : spreads) size = std::max(size, SizeOf(spread));
  const auto distance = [&](std::uint32_t index) {
    double farthest = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double value = soup.vertices[index].*kAxes[axis];
      farthest = std::max({farthest, spreads[axis].min - value, value - spreads[axis].max});
    }
    return farthest;
  };
  const std::uint32_t stray = *std::ranges::max_element(used, {}, distance);
  if (size == 0 || distance(stray) <= 100 * size) return;
  const Point3& at = soup.vertices[stray];
  soup.notes.push_back(absl::StrCat(soup.place_of(stray), ": the vertex at ", at.x, ",", at.y, ",",
                                    at.z, " lies far from the rest, which are about ", size,
                                    " across"));
}

// A level is mostly floor, and wider than it is tall.
void NoteOtherUpAxis(TriangleSoup& soup, Up up, const std::array<Heights, 3>& spreads) {
  std::array<double, 3> facing{};
  for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
    const Point3 normal = NormalOf(soup.vertices, std::span(soup.indices).subspan(i, 3));
    for (std::size_t axis = 0; axis < 3; ++axis) facing[axis] += std::abs(normal.*kAxes[axis]);
  }
  const std::size_t taken = up == Up::kY ? 1 : 2;
  const std::size_t other = 3 - taken;
  if (facing[other] > 1.5 * std::max(facing[taken], facing[0]) &&
      SizeOf(spreads[other]) < SizeOf(spreads[taken])) {
    const std::array names = {"x", "y", "z"};
    soup.notes.push_back(absl::StrCat(names[taken], " is taken as up, but most of the level faces ",
                                      "along ", names[other], "; if that is up, give --up ",
                                      names[other]));
  }
}

// Holds only the vertices that the spans use.
Mesh MeshOf(const std::vector<Point3>& vertices,
            const std::vector<std::span<const std::uint32_t>>& spans, Up up) {
  constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> renumbered(vertices.size(), kUnused);
  Mesh mesh;
  for (const std::span<const std::uint32_t> span : spans) {
    for (const std::uint32_t index : span) {
      if (renumbered[index] == kUnused) {
        renumbered[index] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(FromFileAxes(vertices[index], up));
      }
      mesh.indices.push_back(renumbered[index]);
    }
  }
  return mesh;
}

}  // namespace

TagSet WithName(TagSet tags, std::string_view name, const std::vector<std::string>& wanted) {
  // Blender calls the copies of "water" "water.001" and so on.
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const bool is_copy = stem.ends_with('.') && stem.size() + 3 == name.size();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const bool matches = SameWord(name, wanted[i]) ||
                         (is_copy && SameWord(stem.substr(0, stem.size() - 1), wanted[i]));
    const auto place = std::ranges::lower_bound(tags, i);
    if (matches && (place == tags.end() || *place != i)) tags.insert(place, i);
  }
  return tags;
}

void TriangleSoup::Tag(TagSet tags) {
  if (tags == runs.back().tags) return;
  if (runs.back().first_index == indices.size()) runs.pop_back();
  runs.push_back({indices.size(), std::move(tags)});
}

Level ToLevel(TriangleSoup soup, const LevelOptions& options) {
  const std::vector<std::uint32_t> used = UsedVertices(soup);
  Level level{.bounds = kEmptyBox};
  for (const std::uint32_t index : used) {
    const Point3& at = soup.vertices[index];
    if (!IsInRange(at)) Refuse(soup.place_of(index), CheckPoint(at, "a vertex").error().message);
    level.bounds = Union(level.bounds, PlanOf(FromFileAxes(at, options.up)));
  }
  std::array<Heights, 3> spreads;
  for (std::size_t axis = 0; axis < 3; ++axis) spreads[axis] = SpreadAlong(kAxes[axis], soup, used);
  NoteStrayVertex(soup, used, spreads);
  NoteOtherUpAxis(soup, options.up, spreads);

  std::map<TagSet, std::vector<std::span<const std::uint32_t>>> by_tags;
  for (std::size_t i = 0; i < soup.runs.size(); ++i) {
    const std::size_t first = soup.runs[i].first_index;
    const std::size_t end =
        i + 1 < soup.runs.size() ? soup.runs[i + 1].first_index : soup.indices.size();
    if (first < end) by_tags[soup.runs[i].tags].emplace_back(&soup.indices[first], end - first);
  }
  CheckLimit(by_tags.size(), 256, "different sets of tags");
  for (const auto& [tags, spans] : by_tags) {
    Mesh& mesh = level.meshes.emplace_back(MeshOf(soup.vertices, spans, options.up));
    for (const std::size_t tag : tags) mesh.tags.push_back(options.tags[tag]);
  }
  level.notes = std::move(soup.notes);
  level.sources = std::move(soup.sources);
  return level;
}

}  // namespace tusk::internal::io
