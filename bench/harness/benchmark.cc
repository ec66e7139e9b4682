#include "bench/harness/benchmark.h"

#include <algorithm>

namespace tusk::bench {

std::size_t Settings::Scaled(std::size_t usual) const {
  return std::max<std::size_t>(1, usual * queries / Settings{}.queries);
}

Benchmark::Benchmark(std::string_view name, std::string_view about, Body body) noexcept
    : name_(name), about_(about), body_(body) {
  List().push_back(this);
}

std::vector<const Benchmark*>& Benchmark::List() {
  static std::vector<const Benchmark*> list;
  return list;
}

}  // namespace tusk::bench
