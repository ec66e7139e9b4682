// Boost.Graph's Dijkstra at its fair best: a compressed graph, costs worked out beforehand for one
// profile, memory kept between queries, and a stop at the goal.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace tusk::bench {

struct PeerExit {
  std::size_t from = 0;
  std::size_t to = 0;
  double cost = 0;
};

class RoomPeer {
 public:
  RoomPeer(std::size_t rooms, const std::vector<PeerExit>& exits);
  ~RoomPeer();

  // -1 if there is no way.
  double Cost(std::size_t from, std::size_t to);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tusk::bench
