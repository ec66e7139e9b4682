// A plain A* over a Boost rtree, which gives the shortest route among stars.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "tusk/stars.h"

namespace tusk::bench {

class StarPeer {
 public:
  explicit StarPeer(std::vector<Position> stars);
  ~StarPeer();

  // Between places in `stars`. -1 if there is no way.
  double Length(std::size_t from, std::size_t to, double range) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tusk::bench
