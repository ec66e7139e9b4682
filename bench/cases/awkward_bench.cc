// Awkward but legal worlds, each at a tenth of its size and in full.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness/benchmark.h"
#include "bench/harness/overruns.h"
#include "bench/harness/table.h"
#include "core/geometry/vec.h"
#include "tools/scenes/awkward.h"

namespace tusk::bench {
namespace {

using scenes::AwkwardKind;
using scenes::AwkwardScene;

constexpr std::size_t kLeastCount = 16;
constexpr int kRepeats = 5;
constexpr double kEnoughMicros = 200'000;

template <class Work>
double MedianMillis(const Work& work) {
  Samples micros;
  for (int i = 0; i < kRepeats && micros.Sum() < kEnoughMicros; ++i) micros.Add(MicrosIn(work));
  return micros.Median() / 1000;
}

Result<Service> Open(const AwkwardScene& scene, const Config& config) {
  Result<MapWorld> built =
      scene.starts_empty ? BuildWorld({.bounds = scene.map.bounds}) : BuildWorld(scene.map);
  if (!built) return built.error();
  Service service(std::move(built->world), config);
  if (scene.starts_empty) {
    for (const MapFeature& item : scene.map.features) service.Add(item.feature);
  }
  return service;
}

// In the order of the table's columns.
Result<std::vector<double>> MeasureAwkward(const AwkwardScene& scene, Config config) {
  config.service.threads = false;
  const std::size_t heap = HeapBytes();
  const double start = ThreadMicros();
  Result<Service> service = Open(scene, config);
  if (!service) return service.error();
  std::vector<double> figures{(ThreadMicros() - start) / 1000};

  Samples overruns;
  PathUpdate warm;
  PathRequest request{.from = scene.from, .body = scene.body};
  for (auto [goal, expected] :
       {std::pair{scene.to, Status::kFound}, std::pair{scene.sealed, Status::kUnreachable}}) {
    if (!scene.body_fits) expected = Status::kStartBlocked;
    request.to = goal;
    service->Reset();
    Status status{};
    figures.push_back(MicrosIn([&] { status = AskInBoxes(*service, request, overruns); }) / 1000);
    if (status != expected) return Error{"a request ended as " + std::string(ToString(status))};
    figures.push_back(MedianMillis([&] { warm = service->FindNow(request); }));
  }
  figures.push_back((static_cast<double>(HeapBytes()) - static_cast<double>(heap)) / 0x1p20);

  const Point thickest = warm.closest.value_or(scene.sealed);
  figures.push_back(
      MedianMillis([&] { service->Remove(service->Add(internal::Around(thickest, 1))); }) / 2);
  overruns.Add(0);
  figures.insert(figures.end(), {overruns.P99() / 1000, overruns.Max() / 1000});
  return figures;
}

Result<> RunAwkward(const Settings& settings) {
  Table table({"world", "count", "build", "found: cold", "warm", "unreachable: cold", "warm", "MiB",
               "edit", "overrun: p99", "worst"});
  const auto is_named = [&](const AwkwardKind& kind) {
    return std::count(settings.maps.begin(), settings.maps.end(), kind.name) > 0;
  };
  const bool all = std::ranges::none_of(scenes::AwkwardKinds(), is_named);
  for (const AwkwardKind& kind : scenes::AwkwardKinds()) {
    if (!all && !is_named(kind)) continue;
    const std::size_t full = std::min(kind.full_count, settings.Scaled(kind.full_count));
    const std::size_t tenth = std::max(kLeastCount, full / 10);
    for (const std::size_t count : {tenth, 10 * tenth}) {
      std::vector<std::string> row{std::string(kind.name), std::to_string(count)};
      const Result<std::vector<double>> figures = MeasureAwkward(kind.make(count), settings.config);
      if (!figures) return Error{row[0] + " of " + row[1] + ": " + figures.error().message};
      for (const double figure : *figures) row.push_back(Figure(figure));
      table.Add(std::move(row));
    }
  }
  table.Print(
      "CPU time in ms. Cold requests run in time boxes, partial paths included. Memory is that of\n"
      "the world and one cold request's tile costs. The edit is a box against the awkward part.");
  return {};
}

const Benchmark kAwkward("awkward", "Piles, huge polygons, long walls and giants; --maps picks",
                         &RunAwkward);

}  // namespace
}  // namespace tusk::bench
