// A tile game: a wall shuts the way until one of its cells is dug out.
#include <tusk/grid.h>
#include <tusk/service.h>

#include <iostream>
#include <utility>

namespace {

tusk::Status Walk(tusk::Service& paths) {
  paths.Request({.from = {0.5, 0.5}, .to = {2.5, 0.5}, .body = tusk::Disc{0.4}});
  for (;;) {
    for (const tusk::PathUpdate& update : paths.Tick()) {
      if (update.final()) return update.status;
    }
  }
}

}  // namespace

int main() {
  const tusk::Grid cells{.width = 3, .height = 2, .values = {0, 1, 0, 0, 1, 0}};
  tusk::World world = *tusk::World::InBounds(cells.bounds());
  tusk::PlacedGrid walls = *tusk::PlacedGrid::Place(world, cells);
  tusk::Service paths(std::move(world));
  std::cout << ToString(Walk(paths)) << " then ";
  paths.Edit([&](tusk::World& edited) { walls.Set(edited, 1, 1, 0); });
  std::cout << ToString(Walk(paths)) << "\n";
}
