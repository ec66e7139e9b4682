// Millions of mixed operations on one service. It fails on any fault, or if memory keeps growing.
#include <algorithm>
#include <array>

#include "bench/harness/benchmark.h"
#include "bench/harness/meters.h"
#include "bench/harness/table.h"
#include "tests/support/soak/soak.h"
#include "tools/common/command.h"

namespace tusk::bench {
namespace {

constexpr int kSoakWorkers = 3;
constexpr std::uint64_t kStages = 40;
constexpr std::uint64_t kStagesPerNote = 4;
// The heap's peak in the second half may pass that of the first by this share. In a run shorter
// than `kSettled` operations the caches are still filling, and it is not judged.
constexpr double kMostGrowth = 0.1;
constexpr std::uint64_t kSettled = 1000000;

void Print(const soak::Tally& tally, const Metrics& metrics) {
  const auto text = [](std::uint64_t count) { return std::to_string(count); };
  Table made({"operations", "requests", "cancels", "edits", "ticks", "FindNow", "small queries",
              "paths checked", "partial ones"});
  made.Add({text(tally.operations()), text(tally.requests), text(tally.cancels), text(tally.edits),
            text(tally.ticks), text(tally.finds), text(tally.small_queries),
            text(tally.checked_paths), text(tally.checked_partials)});
  made.Print("On three workers, with two more threads calling FindNow.");
  Table updates({"status", "updates"});
  for (std::size_t i = 0; i < Metrics::kStatuses; ++i) {
    updates.Add({std::string(ToString(static_cast<Status>(i))), text(metrics.updates[i])});
  }
  updates.Print("What Tick handed out.");
}

Result<> RunSoak(const Settings& settings) {
  Config config = settings.config;
  config.service.workers = kSoakWorkers;
  soak::Soak soak(settings.seed, config);
  const std::uint64_t operations = settings.Scaled(kSettled);
  std::array<double, 4> peaks{};  // By quarter.
  for (std::uint64_t stage = 0; stage < kStages; ++stage) {
    if (Result<> sound = soak.RunTo(operations * (stage + 1) / kStages); !sound) return sound;
    double& peak = peaks[stage * peaks.size() / kStages];
    peak = std::max(peak, static_cast<double>(HeapBytes()));
    if ((stage + 1) % kStagesPerNote != 0) continue;
    tools::Note(std::to_string(soak.tally().operations()) + " operations, " + Mebibytes(peak) +
                " MiB");
  }
  Print(soak.tally(), soak.metrics());
  Table heap({"first quarter", "second", "third", "fourth"});
  heap.Add({Mebibytes(peaks[0]), Mebibytes(peaks[1]), Mebibytes(peaks[2]), Mebibytes(peaks[3])});
  heap.Print("The most that the heap held in each quarter, of ten looks with no request open.");
  const double growth = std::max(peaks[2], peaks[3]) / std::max(peaks[0], peaks[1]) - 1;
  if (operations >= kSettled && growth > kMostGrowth) {
    return Error{"the heap grew by " + Percent(growth) + " from the first half to the second"};
  }
  return {};
}

const Benchmark kSoak("soak", "A million mixed operations, audited, in flat memory", &RunSoak);

}  // namespace
}  // namespace tusk::bench
