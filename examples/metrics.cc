// Serves a few requests, then prints what a server would answer a Prometheus scrape with.
#include <tusk/metrics.h>
#include <tusk/service.h>

#include <iostream>

int main() {
  tusk::Service paths(*tusk::World::InBounds({{0, 0}, {20, 10}}));
  paths.Add(tusk::Circle{{10, 5}, 3});
  for (const double x : {18.0, 10.0, 4.0}) {  // Round the pillar, into it, and short of it.
    paths.Request({.from = {2, 5}, .to = {x, 5}, .body = tusk::Disc{0.5}});
  }
  while (paths.open_requests() > 0) paths.Tick();
  std::cout << ToPrometheus(paths.metrics());
}
