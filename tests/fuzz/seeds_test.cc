// Plays every seed, among them the inputs that once found a fault, in any build.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "tests/fuzz/targets/targets.h"

namespace tusk::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

using Seeds = testing::TestWithParam<Target>;

TEST_P(Seeds, BreakNoPromise) {
  int played = 0;
  for (const auto& seed :
       std::filesystem::directory_iterator(std::filesystem::path(TUSK_SEEDS) / GetParam().name)) {
    std::cerr << seed.path() << '\n';  // A broken promise aborts.
    std::ostringstream bytes;
    bytes << std::ifstream(seed.path(), std::ios::binary).rdbuf();
    GetParam().run(bytes.str());
    ++played;
  }
  EXPECT_GT(played, 0);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Seeds, testing::ValuesIn(kTargets));

}  // namespace
}  // namespace tusk::fuzz
