// tusk_bench: runs the benchmarks that are named, or all of them.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "bench/harness/benchmark.h"
#include "bench/harness/meters.h"
#include "bench/harness/table.h"
#include "tools/common/command.h"

namespace tusk::bench {
namespace {

std::string Catalog() {
  Table table({"benchmark", "measures"});
  for (const Benchmark* each : Benchmark::All()) {
    table.Add({std::string(each->name()), std::string(each->about())});
  }
  return table.Text();
}

Result<> Check(const Settings& settings) {
  if (settings.radius < 0) return Error{"--radius must not be negative"};
  if (settings.queries < 1 || settings.queries > 1000000) {
    return Error{"--queries must be from 1 to 1000000"};
  }
  // A tenth of the area must still hold a continent.
  if (settings.size < 320 || settings.size > 16000) {
    return Error{"--size must be from 320 to 16000"};
  }
  if (settings.peer_size < 100 || settings.peer_size > 8000) {
    return Error{"--peer-size must be from 100 to 8000"};
  }
  return {};
}

Result<std::vector<const Benchmark*>> Choose(const std::vector<std::string>& names) {
  const std::vector<const Benchmark*>& all = Benchmark::All();
  if (names.empty()) return all;
  std::vector<const Benchmark*> chosen;
  for (const std::string& name : names) {
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const Benchmark* each) { return each->name() == name; });
    if (found == all.end()) {
      return Error{"there is no benchmark \"" + name + "\"; maps go after --maps\n\n" + Catalog()};
    }
    chosen.push_back(*found);
  }
  return chosen;
}

// One that fails does not keep the rest from running.
Result<> RunAll(const std::vector<std::string>& names, const Settings& settings) {
  if (Result<> checked = Check(settings); !checked) return checked;
  const Result<std::vector<const Benchmark*>> chosen = Choose(names);
  if (!chosen) return chosen.error();
  std::string failures;
  for (const Benchmark* benchmark : *chosen) {
    const std::string name(benchmark->name());
    std::cout << "## " << name << ": " << benchmark->about() << '\n' << std::endl;
    const double start = WallMicros();
    if (const Result<> done = benchmark->Run(settings); !done) {
      failures += (failures.empty() ? "" : "\n") + name + ": " + done.error().message;
    } else {
      tools::Note(name + " took " + Fixed((WallMicros() - start) / 1e6, 1) + " s");
    }
  }
  return failures.empty() ? Result<>() : Error{failures};
}

}  // namespace
}  // namespace tusk::bench

int main(int argc, char** argv) {
  tusk::bench::Settings settings;
  std::vector<std::string> names;
  std::uint64_t queries = settings.queries;
  tusk::tools::Command program("tusk_bench", "Measures tusk, beside Recast/Detour", TUSK_VERSION);
  program.Option("BENCHMARK", &names, "Which to run; default all");
  program.Option("--maps PATH", &settings.maps,
                 "A map or a folder of them; repeatable; default generated levels");
  program.Option("--radius R", &settings.radius, "Of the body; default 0.5");
  program.Option("--queries N", &queries, "Timed on each map; default 2000; other counts follow");
  program.Option("--seed N", &settings.seed, "For generated maps and queries; default 1");
  program.Option("--alone", &settings.alone, "Leave Detour and the checks out, for a profiler");
  program.Option("--size M", &settings.size, "The side of the continent; default 2000");
  program.Option("--peer-size M", &settings.peer_size, "The side that Detour bakes; default 500");
  program.Option("--only TEXT", &settings.only, "Only the cases with this in their names");
  program.Option("--chart FILE", &settings.chart, "Draw the results of `routes` as SVG");
  program.Example("tusk_bench routes --maps levels/ --set cache.enabled=false\n\n" +
                  tusk::bench::Catalog());
  program.OnRun([&](const tusk::tools::Settings& given) {
    settings.config = given.config;
    settings.queries = queries;
    return tusk::bench::RunAll(names, settings);
  });
  return program.Run(argc, argv);
}
