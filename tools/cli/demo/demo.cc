// What `tools/dev demo` runs: five travellers cross the sample town, each as its body allows.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "core/base/utf8.h"
#include "tools/common/numbers.h"
#include "tools/common/summary.h"
#include "tools/draw/map_picture.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::tools {
namespace {

struct Traveller {
  std::string name;
  PathRequest request;
};

std::vector<Traveller> Travellers() {
  const Convex cart{{{-1.5, -0.9}, {1.5, -0.9}, {1.5, 0.9}, {-1.5, 0.9}}};
  return {
      {"cat, radius 0.2", {.from = {4, 44}, .to = {112, 58}, .body = Disc{0.2}}},
      {"villager, radius 0.5", {.from = {4, 30}, .to = {110, 52}, .body = Disc{0.5}}},
      {"cart, 3 by 1.8", {.from = {5, 20}, .to = {113, 36}, .body = cart}},
      {"giant, radius 2.4", {.from = {5, 9}, .to = {113, 24}, .body = Disc{2.4}}},
      {"otter, radius 0.3, prefers water",
       {.from = {30, 62}, .to = {51, 1.5}, .body = Disc{0.3}, .profiles = {"swimmer"}}},
  };
}

Result<> Run(const std::string& town, const std::string& picture) {
  const Result<Map> map = ReadMap(internal::PathFromUtf8(town));
  if (!map) return map.error();
  Result<MapWorld> built = BuildWorld(*map);
  if (!built) return built.error();
  const Service service(
      std::move(built->world),
      {.profiles = {{"swimmer", {.allow = {"water"}, .cost = {{"water", 0.3}}}}}});

  Svg svg = DrawMap(*map);
  std::size_t count = 0;
  for (const Traveller& traveller : Travellers()) {
    const auto began = std::chrono::steady_clock::now();
    const PathUpdate path = service.FindNow(traveller.request);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    std::cout << std::left << std::setw(34) << traveller.name << Summary(path, *map) << ", in "
              << Rounded(took.count(), 2) << " ms\n";
    if (path.status != Status::kFound) return Error{"no path for the " + traveller.name};
    DrawPath(svg, traveller.request, path, PathColour(count));
    svg.Caption(traveller.name + ": " + Rounded(path.length, 0) + " m", PathColour(count++));
  }
  if (Result<> saved = svg.Save(picture); !saved) return saved;
  std::cout << "The picture is in " << picture << "\n";
  return {};
}

}  // namespace
}  // namespace tusk::tools

int main(int argc, char** argv) {
  const tusk::Result<> done = argc == 3 ? tusk::tools::Run(argv[1], argv[2])
                                        : tusk::Error{"usage: tusk_demo TOWN.geojson PICTURE.svg"};
  if (!done) std::cerr << done.error().message << "\n";
  return done ? 0 : 1;
}
