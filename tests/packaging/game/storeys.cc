// A game that reads a 3D level.
#include <tusk/level_file.h>
#include <tusk/service.h>

#include <iostream>

int main(int argc, char** argv) {
  const tusk::Result<tusk::Level> level = tusk::ReadLevel(argc > 1 ? argv[1] : "");
  if (!level) {
    std::cerr << level.error().message << "\n";
    return 1;
  }
  const tusk::Service paths(*tusk::WorldOfLevel(level->meshes[0]));
  std::cout << ToString(paths.FindNow({.from = {21, 35}, .to = {14, 12}, .to_height = 6}).status)
            << "\n";
}
