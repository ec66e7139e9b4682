// A game that reads its level from a file.
#include <tusk/map.h>
#include <tusk/service.h>

#include <iostream>
#include <utility>

int main(int argc, char** argv) {
  tusk::Result<tusk::MapWorld> level = tusk::LoadWorld(argc > 1 ? argv[1] : "");
  if (!level) {
    std::cerr << level.error().message << "\n";
    return 1;
  }
  const tusk::Service paths(std::move(level->world));
  std::cout << ToString(paths.FindNow({.from = {4, 30}, .to = {110, 52}}).status) << "\n";
}
