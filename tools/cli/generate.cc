// `tusk generate`: seeded maps, from the scenes that the tests and benchmarks use.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/utf8.h"
#include "tools/common/command.h"
#include "tools/common/geojson_writer.h"
#include "tools/common/json_line.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"
#include "tools/draw/obj_writer.h"
#include "tools/scenes/scenes.h"
#include "tools/scenes/storeys.h"

namespace tusk::tools {
namespace {

using scenes::Scene;

struct GenerateArguments {
  std::string kind = "continent";
  std::optional<double> size;
  std::uint64_t seed = 1;
  std::optional<std::string> out;
};

struct Kind {
  std::string_view name;
  double least_size;
  double usual_size;
  double most_size;
  // Null for the 3D level.
  Scene (*make)(std::uint64_t seed, double size);  // With equal ends if it has no trip.
};

Scene MakeLevel(std::uint64_t seed, double size) { return {scenes::Level(seed, size), {}, {}}; }
Scene MakeMessy(std::uint64_t seed, double size) {
  const int count = static_cast<int>(size);
  return {scenes::Messy(seed, {count, count / 3, count / 5}), {}, {}};
}
Scene MakeMaze(std::uint64_t seed, double size) {
  return scenes::Maze(seed, static_cast<int>(size / 2));
}
Scene MakeUTrap(std::uint64_t /*seed*/, double size) { return scenes::UTrap(size / 2); }
Scene MakeDoor(std::uint64_t /*seed*/, double size) { return scenes::Door(size); }

// The largest sizes keep a map to a few gigabytes of memory.
constexpr std::array kKinds{
    Kind{"continent", 100, 2000, 32000, &scenes::Continent},
    Kind{"level", 20, 300, 20000, &MakeLevel},
    Kind{"pen", 40, 100, 20000, &scenes::Pen},
    Kind{"maze", 2, 32, 8000, &MakeMaze},
    Kind{"u-trap", 12, 80, 1e9, &MakeUTrap},
    Kind{"door", 0.01, 2, 9, &MakeDoor},
    Kind{"messy", 0, 10, 10000, &MakeMessy},
    Kind{"storeys", 40, 40, 1200, nullptr},
};

std::string KindNames() {
  std::string names;
  for (const Kind& kind : kKinds) names.append(names.empty() ? "" : ", ").append(kind.name);
  return names;
}

void Write(const GenerateArguments& args, const std::function<void(std::ostream&)>& write) {
  args.out ? OrFail(WriteOutput(*args.out, write)) : write(std::cout);
}

void GenerateStoreys(const GenerateArguments& args, double size) {
  const scenes::LevelScene scene = scenes::Storeys(args.seed, size);
  Write(args, [&](std::ostream& out) { WriteObj(scene.parts, out); });
  std::size_t indices = 0;
  for (const Mesh& part : scene.parts) indices += part.indices.size();
  const auto spelled = [](Point3 at) {
    return Rounded(FromWorld({at.x, at.y}, at.z, {std::nullopt, Up::kY}), 3);
  };
  Note(std::to_string(indices / 3) + " triangles, as OBJ; try --from " + spelled(scene.from) +
       " --to " + spelled(scene.to) + " --radius 0.4");
}

Result<> Generate(const GenerateArguments& args) {
  const auto kind = std::find_if(kKinds.begin(), kKinds.end(),
                                 [&](const Kind& each) { return each.name == args.kind; });
  if (kind == kKinds.end()) {
    return Error{"there is no kind of map " + ToJson(args.kind) + "; the kinds are " + KindNames()};
  }
  const double size = args.size.value_or(kind->usual_size);
  if (size < kind->least_size || size > kind->most_size) {
    return Error{"--size must be from " + Rounded(kind->least_size, 2) + " to " +
                 Rounded(kind->most_size, 2) + " for " + args.kind + ", not " + Exact(size)};
  }
  if (kind->make == nullptr) {
    GenerateStoreys(args, size);
    return {};
  }
  const Scene scene = kind->make(args.seed, size);
  Write(args, [&](std::ostream& out) { WriteGeoJson(scene.map, out); });
  const auto spelled = [](Point p) { return Exact(p.x) + "," + Exact(p.y); };
  const std::string trip = "; try --from " + spelled(scene.from) + " --to " + spelled(scene.to);
  Note(std::to_string(scene.map.features.size()) + " features" +
       (scene.from == scene.to ? "" : trip));
  return {};
}

}  // namespace

void AddGenerateCommand(Command& tusk) {
  const auto args = std::make_shared<GenerateArguments>();
  Command generate =
      tusk.Subcommand("generate", "Write a seeded map as GeoJSON, or a 3D level as OBJ");
  generate.Option("KIND", &args->kind, "One of " + KindNames() + "; default continent");
  generate.Option("--size N", &args->size,
                  "The side in metres; for door, its width; for messy, the number of obstacles");
  generate.Option("--seed N", &args->seed, "The same seed gives the same map; default 1");
  generate.Option("--out FILE", &args->out, "Default: standard output");
  generate.Example("tusk generate continent --size 8000 --out continent.geojson");
  generate.OnRun([args](const Settings& settings) {
    const Result<> target = CheckOutput(args->out, {internal::PathFromUtf8(settings.file)});
    return target ? Generate(*args) : target;
  });
}

}  // namespace tusk::tools
