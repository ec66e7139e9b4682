// Routes a ship along a spiral of stars.
#include <cmath>
#include <iostream>
#include <string>
#include <utility>

#include "tusk/star_service.h"

int main() {
  tusk::StarList list;
  for (int i = 0; i < 100; ++i) {
    const tusk::Position at{i * std::cos(i / 10.0), i * std::sin(i / 10.0), 0};
    if (!list.Add({.id = std::to_string(i), .position = at})) return 1;
  }
  const tusk::Result<tusk::StarCatalog> catalog = tusk::StarCatalog::Build(std::move(list));
  if (!catalog) return 1;

  tusk::StarService routes(*catalog);
  routes.Request({.from = *catalog->Find("0"), .to = *catalog->Find("99"), .jump = 25});
  while (routes.open_requests() > 0) {
    routes.Wait();  // A game would get on with its frame instead.
    for (const tusk::StarUpdate& update : routes.Tick()) {
      std::cout << ToString(update.status) << ":";
      for (const tusk::StarIndex stop : update.stops) std::cout << " " << catalog->Get(stop)->id;
      std::cout << "\n";
    }
  }
}
