#include <tusk/service.h>

#include <iostream>

int main() {
  tusk::Service paths(*tusk::World::InBounds({{0, 0}, {20, 10}}));
  paths.Add(tusk::Box{{8, 2}, {12, 7}});  // Nothing to bake: it counts from the next request on.

  paths.Request({.from = {2, 5}, .to = {18, 5}, .body = tusk::Disc{0.5}});
  for (;;) {  // The game's loop. Workers search meanwhile, and Tick never waits for them.
    for (const tusk::PathUpdate& update : paths.Tick()) {
      if (!update.final()) continue;  // A partial path, for an agent to set off along.
      std::cout << ToString(update.status) << ", " << update.length << " long\n";
      for (const tusk::Point& point : update.points) std::cout << point.x << "," << point.y << "\n";
      return 0;
    }
  }
}
