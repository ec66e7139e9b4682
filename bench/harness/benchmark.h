// How a benchmark joins tusk_bench. Put its file in bench/cases, and end the file with
//
//   const Benchmark kRoutes("routes", "Warm queries beside Detour", &Run);
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/config.h"
#include "tusk/result.h"

namespace tusk::bench {

// The command line. Each benchmark takes what applies to it.
struct Settings {
  Config config;
  std::vector<std::string> maps;  // See LoadMaps.
  double radius = 0.5;
  std::size_t queries = 2000;  // Timed on each map. Other counts scale with it: see Scaled.
  std::uint64_t seed = 1;
  bool alone = false;      // Leaves out the peers and the checks, for a profiler.
  double size = 2000;      // The side of the continent.
  double peer_size = 500;  // The side of the continent that Detour bakes.
  std::string only;   // Keeps the cases whose names hold this, in a benchmark that has several.
  std::string chart;  // Where to draw the comparison with Detour, if anywhere.

  // `usual` at the default number of queries, in proportion at any other, and at least 1.
  std::size_t Scaled(std::size_t usual) const;
};

class Benchmark {
 public:
  // Prints its tables to standard output.
  using Body = Result<> (*)(const Settings&);

  Benchmark(std::string_view name, std::string_view about, Body body) noexcept;

  // In the order in which their files are linked.
  static const std::vector<const Benchmark*>& All() { return List(); }

  std::string_view name() const { return name_; }
  std::string_view about() const { return about_; }
  Result<> Run(const Settings& settings) const { return body_(settings); }

 private:
  static std::vector<const Benchmark*>& List();

  std::string_view name_;
  std::string_view about_;
  Body body_;
};

}  // namespace tusk::bench
