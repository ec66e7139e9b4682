#include "bench/harness/levels.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "bench/harness/maps.h"
#include "bench/peers/level_peer.h"
#include "core/base/hash.h"
#include "core/io/text/words.h"
#include "tools/common/query_file.h"
#include "tools/common/walker_options.h"
#include "tools/scenes/storeys.h"
#include "tusk/level_file.h"
#include "tusk/service.h"
#include "tusk/text_file.h"

namespace tusk::bench {
namespace {

constexpr char kGeneratedLevel[] = "storeys";

// Its first line is "# radius=R height=H step=S slope=D".
Result<> ReadTable(const std::filesystem::path& file, NamedLevel& level) {
  const Result<std::string> text = ReadTextFile(file);
  if (!text) return text.error();
  std::map<std::string, std::optional<double>> given;
  for (const std::string& word : internal::io::SplitWords(text->substr(0, text->find('\n')))) {
    const std::size_t equals = word.find('=');
    given[word.substr(0, equals)] = internal::io::ToNumber(word.substr(equals + 1));
  }
  level.radius = given["radius"].value_or(level.radius);
  level.walker =
      tools::WalkerOptions{given["height"], given["step"], given["slope"]}.For(Disc{level.radius});
  const auto lines = tools::ReadQueryFile(
      file.string(), {"sx", "sy", "sz", "gx", "gy", "gz", "reachable", "length"});
  if (!lines) return lines.error();
  if (lines->size() < 2) return Error{file.string() + ": there must be at least two trips"};
  for (const tools::QueryLine& line : *lines) {
    const std::vector<double>& row = line.numbers;
    level.trips.push_back({FromFileAxes({row[0], row[1], row[2]}, Up::kY),
                           FromFileAxes({row[3], row[4], row[5]}, Up::kY),
                           row[6] != 0 ? row[7] : -1});
  }
  return {};
}

// Between points of Detour's mesh where tusk lets the body stand too, in services that are not
// timed.
Result<> DrawTrips(std::uint64_t seed, NamedLevel& level) {
  const auto peer = LevelPeer::Bake(level.mesh, level.radius, level.walker, 64);
  if (!peer) return peer.error();
  Result<World> world = WorldOfLevel(level.mesh);
  if (!world) return world.error();
  const Service service(*std::move(world));
  const Mesh& mesh = level.mesh;
  internal::Random random(seed);
  std::vector<Point3> points;
  for (int tries = 0; tries < 100'000 && points.size() < 400; ++tries) {
    const std::size_t first = 3 * random.Below(mesh.indices.size() / 3);
    double u = random.Between(0, 1);
    double v = random.Between(0, 1);
    if (u + v > 1) u = 1 - u, v = 1 - v;
    const auto between = [&](double Point3::*axis) {
      const auto corner = [&](int i) { return mesh.vertices[mesh.indices[first + i]].*axis; };
      return corner(0) + u * (corner(1) - corner(0)) + v * (corner(2) - corner(0));
    };
    const Point3 at{between(&Point3::x), between(&Point3::y), between(&Point3::z)};
    if ((*peer)->Covers(at) && service.FindNow(level.RequestFor({at, at})).status == Status::kFound)
      points.push_back(at);
  }
  if (points.size() < 4) return Error{"the body fits almost nowhere"};
  for (std::size_t i = 1; i < points.size(); i += 2)
    level.trips.push_back({points[i - 1], points[i]});
  return {};
}

Result<NamedLevel> LoadLevel(const std::filesystem::path& file, const Settings& settings) {
  NamedLevel level{
      file.stem().string(), {}, settings.radius, tools::WalkerOptions().For(Disc{settings.radius})};
  if (file == kGeneratedLevel) {
    level.mesh = scenes::Merged(scenes::Storeys(settings.seed, 120).parts);
  } else if (Result<Level> read = ReadLevel(file)) {
    level.mesh = std::move(read->meshes.front());
  } else {
    return read.error();
  }
  const std::filesystem::path table = std::filesystem::path(file).replace_extension(".tsv");
  std::error_code ignored;
  const Result<> asked = std::filesystem::exists(table, ignored) ? ReadTable(table, level)
                                                                 : DrawTrips(settings.seed, level);
  if (!asked) return Error{level.name + ": " + asked.error().message};
  return level;
}

}  // namespace

PathRequest NamedLevel::RequestFor(const LevelTrip& trip) const {
  return {.from = {trip.from.x, trip.from.y},
          .to = {trip.to.x, trip.to.y},
          .body = Disc{radius},
          .from_height = trip.from.z,
          .to_height = trip.to.z,
          .walker = walker};
}

Result<std::vector<NamedLevel>> LoadLevels(const Settings& settings) {
  std::vector<std::filesystem::path> files;
  for (const std::string& name : settings.maps) {
    const std::vector<std::string> kinds = {".obj", ".gltf", ".glb"};
    if (name == kGeneratedLevel) files.emplace_back(name);
    for (const std::filesystem::path& file : FilesCalled(name, kinds)) {
      if (std::ranges::count(kinds, file.extension().string()) > 0) files.push_back(file);
    }
  }
  // When all the benchmarks run, the maps that are named may be flat ones, for the others.
  if (files.empty() && !settings.maps.empty() && !LoadMap(settings, ""))
    return Error{settings.maps.front() + ": no such level, and no such folder of levels"};
  if (files.empty()) files = SharedFiles("levels", {".obj"});
  if (files.empty()) files = {kGeneratedLevel};
  std::vector<NamedLevel> levels;
  for (const std::filesystem::path& file : files) {
    Result<NamedLevel> level = LoadLevel(file, settings);
    if (!level) return level.error();
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace tusk::bench
