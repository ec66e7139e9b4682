// Reads a 3D level, builds its world, and routes across it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/io/text/words.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/level_file.h"

namespace tusk::fuzz {
namespace {

Point3 MiddleOfTriangle(const Mesh& mesh, std::size_t first) {
  Point3 sum;
  for (std::size_t i = first; i < first + 3; ++i) {
    const Point3& at = mesh.vertices[mesh.indices[i]];
    sum = {sum.x + at.x / 3, sum.y + at.y / 3, sum.z + at.z / 3};
  }
  return sum;
}

// The walker is scaled to the level, so that finding its floors is soon over.
void RouteOver(const Mesh& mesh, const Box& bounds) {
  Result<World> world = WorldOfLevel(mesh);
  if (!world) return Expect(!world.error().message.empty(), "a refusal has a reason");
  const Service service(*std::move(world), BriefConfig());
  const double size = std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
  const Point3 from = MiddleOfTriangle(mesh, 0),
               to = MiddleOfTriangle(mesh, mesh.indices.size() - 3);
  const PathUpdate path = service.FindNow({.from = {from.x, from.y},
                                           .to = {to.x, to.y},
                                           .body = Disc{size / 32},
                                           .from_height = from.z,
                                           .to_height = to.z,
                                           .walker = {.height = size / 4, .step = size / 16}});
  Expect(path.heights.size() == path.points.size(), "each point has a height");
  Expect(std::isfinite(path.length), "a length is finite");
}

// The input's length chooses the options, so that a seed is a plain level.
void TryLevel(std::string_view input) {
  LevelOptions options{.up = input.size() % 4 == 3 ? Up::kZ : Up::kY};
  if (input.size() % 2 == 0) options.tags = {"mud", "ramp"};
  const Result<Level> level = ParseLevel(input, "level", options);
  if (!level) return Expect(level.error().message.starts_with("level"), "errors name the file");
  Expect(!level->meshes.empty(), "a level has a mesh");
  for (const Mesh& mesh : level->meshes) {
    Expect(!mesh.indices.empty() && mesh.indices.size() % 3 == 0, "a mesh is whole triangles");
    Expect(*std::ranges::max_element(mesh.indices) < mesh.vertices.size(), "indices are in range");
    for (const Point3& at : mesh.vertices)
      Expect(std::isfinite(at.x + at.y + at.z), "vertices are finite");
  }
  if (level->meshes[0].indices.size() < 3000) RouteOver(level->meshes[0], level->bounds);
}

}  // namespace

void Obj(std::string_view input) {
  if (input.find('{') == std::string_view::npos) TryLevel(input);
}

void Gltf(std::string_view input) {
  // The fuzzer is to read no files, so every address must be plain to see, and must be data.
  if (input.find("\\u") != std::string_view::npos) return;
  for (std::size_t i = 0; i + 3 <= input.size(); ++i) {
    const bool names_a_file = internal::io::SameWord(input.substr(i, 3), "uri") &&
                              !input.substr(i + 3).starts_with("\":\"data:");
    if (names_a_file) return;
  }
  if (input.starts_with("{\"") || input.starts_with("glTF")) TryLevel(input);
}

}  // namespace tusk::fuzz
