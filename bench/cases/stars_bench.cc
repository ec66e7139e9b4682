// Routes across a galaxy, and across a small one beside a plain A*.
#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "bench/harness/benchmark.h"
#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/peers/star_peer.h"
#include "core/base/hash.h"
#include "core/stars/space.h"
#include "tools/scenes/galaxy.h"
#include "tusk/graph_files.h"
#include "tusk/star_service.h"

namespace tusk::bench {
namespace {

using internal::Random;

constexpr std::size_t kGalaxyStars = 10'800'000;
constexpr std::size_t kPeerStars = 200'000;

// Runs the `tusk` command in a new process. Returns how many milliseconds that took.
Result<double> RunCommand(std::vector<std::string> words) {
  words.insert(words.begin(), TUSK_COMMAND);
  std::vector<char*> argv(words.size() + 1);
  std::transform(words.begin(), words.end(), argv.begin(), [](auto& word) { return word.data(); });
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const double began = WallMicros();
  pid_t child = 0;
  int status = posix_spawn(&child, argv[0], &quiet, nullptr, argv.data(), environ);
  if (status == 0) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&quiet);
  if (status != 0) return Error{"`tusk stars " + words[2] + "` failed"};
  return (WallMicros() - began) / 1000;
}

void ResetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

double PeakMemory() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return 1024 * kibibytes;
  }
  return std::nan("");
}

// It keeps the pages that a process has mapped.
void DropFromPageCache(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY);
  posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
  close(file);
}

StarIndex AnyStar(const StarCatalog& catalog, Random& random) {
  return {static_cast<std::uint32_t>(1 + random.Below(catalog.size()))};
}

double Span(const StarCatalog& catalog, const StarRequest& trip) {
  return internal::Distance(catalog.Get(trip.from)->position, catalog.Get(trip.to)->position);
}

// The longest of `tries` uniform pairs.
StarRequest DrawTrip(const StarCatalog& catalog, Random& random, double jump, int tries) {
  StarRequest longest{AnyStar(catalog, random), AnyStar(catalog, random), jump};
  for (int i = 1; i < tries; ++i) {
    const StarRequest trip{AnyStar(catalog, random), AnyStar(catalog, random), jump};
    if (Span(catalog, trip) > Span(catalog, longest)) longest = trip;
  }
  return longest;
}

struct Tally {
  void Add(const StarUpdate& route, double span, double micros) {
    millis.Add(micros / 1000);
    spans.Add(span);
    if (route.status == Status::kFound) jumps.Add(static_cast<double>(route.stops.size() - 1));
  }
  void AddRow(Table& table, const std::string& jump, const std::string& kind) const {
    table.Add({kind, jump, Fixed(spans.Mean(), 0), Fixed(spans.Max(), 0),
               Percent(static_cast<double>(jumps.size()) / static_cast<double>(millis.size())),
               Fixed(jumps.Mean(), 0), Figure(millis.Median()), Figure(millis.Quantile(0.95)),
               Figure(millis.Max())});
  }

  Samples millis;
  Samples spans;
  Samples jumps;
};

// Returns the arguments of a route from rim to rim, for a new process to find again.
Result<std::vector<std::string>> RunWarm(const std::string& path, const Settings& settings) {
  const Result<StarCatalog> catalog = ReadStars(path);
  if (!catalog) return catalog.error();
  const StarService service(*catalog, settings.config);
  Random random(settings.seed);
  Table table({"pairs", "jump", "mean span", "longest", "found", "mean jumps", "median ms",
               "p95 ms", "worst ms"});
  Tally all;
  for (const int tries : {1, 1000}) {
    for (const double jump : {20, 30, 50, 100, 200}) {
      Tally tally;
      for (std::size_t i = 0; i < settings.Scaled(tries == 1 ? 200 : 100); ++i) {
        const StarRequest trip = DrawTrip(*catalog, random, jump, tries);
        StarUpdate route;
        const double micros = MicrosIn([&] { route = service.FindNow(trip); });
        tally.Add(route, Span(*catalog, trip), micros);
        all.Add(route, Span(*catalog, trip), micros);
      }
      tally.AddRow(table, Fixed(jump, 0), tries == 1 ? "uniform" : "rim to rim");
    }
  }
  all.AddRow(table, "", "all");
  table.Print(std::to_string(catalog->size()) +
              " stars, in light years. The rest of the pairs are proved unreachable, and their\n"
              "times include the route to the closest star.");
  const StarRequest trip = DrawTrip(*catalog, random, 50, 1000);
  return std::vector<std::string>{"stars",
                                  "route",
                                  path,
                                  "--jump=50",
                                  "--from=" + catalog->Get(trip.from)->id,
                                  "--to=" + catalog->Get(trip.to)->id};
}

Result<> RunGalaxy(const std::string& path, double packing_ms, const Settings& settings) {
  ResetPeakMemory();
  const Result<std::vector<std::string>> route = RunWarm(path, settings);
  if (!route) return route.error();
  const double peak = PeakMemory();
  const Result<double> cached = RunCommand(*route);
  DropFromPageCache(path);
  const Result<double> from_disk = RunCommand(*route);
  if (!cached || !from_disk) return (cached ? from_disk : cached).error();
  Table table({"generate and pack s", "file MiB", "peak resident MiB", "new process ms",
               "with the file not cached"});
  table.Add({Figure(packing_ms / 1000),
             Mebibytes(static_cast<double>(std::filesystem::file_size(path))), Mebibytes(peak),
             Figure(*cached), Figure(*from_disk)});
  table.Print(
      "The peak is this whole process's, over all those routes. The new process opens the file,\n"
      "checks it and routes from rim to rim; its time and the packing's are by the wall clock.");
  return {};
}

Result<> RunBesidePeer(const Settings& settings) {
  const Result<StarCatalog> catalog = scenes::CatalogOf(
      {.seed = settings.seed, .stars = std::min(kPeerStars, settings.Scaled(kPeerStars))});
  if (!catalog) return catalog.error();
  std::vector<Position> stars;
  for (std::uint32_t i = 1; i <= catalog->size(); ++i) stars.push_back(catalog->Get({i})->position);
  const StarPeer peer(std::move(stars));
  const StarService service(*catalog, settings.config);
  Random random(settings.seed);
  Table table({"jump", "tusk: mean ms", "length", "rtree A*: mean ms", "length", "rtree over tusk",
               "length over shortest: mean", "worst"});
  for (const double jump : {20, 30, 50, 100, 200}) {
    std::array<Samples, 2> millis;
    std::array<Samples, 2> lengths;
    Samples ratios;
    for (std::size_t i = 0; i < settings.Scaled(20); ++i) {
      const StarRequest trip = DrawTrip(*catalog, random, jump, 1);
      StarUpdate route;
      double shortest = 0;
      millis[0].Add(MicrosIn([&] { route = service.FindNow(trip); }) / 1000);
      millis[1].Add(
          MicrosIn([&] { shortest = peer.Length(trip.from.value - 1, trip.to.value - 1, jump); }) /
          1000);
      if ((route.status == Status::kFound) != (shortest >= 0)) return Error{"a status differs"};
      if (shortest <= 0) continue;
      lengths[0].Add(route.length);
      lengths[1].Add(shortest);
      ratios.Add(route.length / shortest);
    }
    table.Add({Fixed(jump, 0), Figure(millis[0].Mean()), Figure(lengths[0].Mean()),
               Figure(millis[1].Mean()), Figure(lengths[1].Mean()),
               Times(millis[1].Mean() / millis[0].Mean()), Fixed(ratios.Mean(), 4),
               Fixed(ratios.Max(), 3)});
  }
  table.Print(std::to_string(catalog->size()) +
              " stars at the same density, beside a plain A* over a Boost rtree. Every status is\n"
              "checked against it.");
  return {};
}

Result<> RunOnNewGalaxy(const Settings& settings) {
  const std::string path =
      std::filesystem::temp_directory_path() / ("tusk-" + std::to_string(getpid()) + ".stars");
  const Result<double> packing = RunCommand(
      {"stars", "generate", path, "--seed=" + std::to_string(settings.seed),
       "--stars=" + std::to_string(std::min(kGalaxyStars, settings.Scaled(kGalaxyStars)))});
  if (!packing) return packing.error();
  Result<> ran = RunGalaxy(path, *packing, settings);
  std::filesystem::remove(path);
  return ran;
}

Result<> RunStars(const Settings& settings) {
  const bool from_file = !settings.maps.empty() && settings.maps[0].ends_with(".stars");
  Result<> ran =
      from_file ? RunGalaxy(settings.maps[0], std::nan(""), settings) : RunOnNewGalaxy(settings);
  return ran && !settings.alone ? RunBesidePeer(settings) : ran;
}

const Benchmark kStars("stars", "10.8 million stars (or --maps FILE.stars), and a plain A*",
                       &RunStars);

}  // namespace
}  // namespace tusk::bench
