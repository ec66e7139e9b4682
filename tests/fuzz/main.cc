// The entry points of libFuzzer, which passes over arguments that begin with two dashes.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>

#include "tests/fuzz/targets/targets.h"

namespace {

const tusk::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  std::string names;
  for (const tusk::fuzz::Target& target : tusk::fuzz::kTargets) {
    names.append(" ").append(target.name);
    for (const char* argument : std::span(*argv, *argc)) {
      if (argument == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::cerr << "give --target=NAME, one of:" << names << '\n';
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
