#include "bench/peers/room_peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cstdint>
#include <utility>

namespace tusk::bench {
namespace {

struct Weight {
  double cost = 0;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                 boost::no_property, std::uint32_t, std::uint32_t>;

// Throwing is Boost.Graph's own way to stop a search.
struct Arrived {};
struct StopAt : boost::default_dijkstra_visitor {
  explicit StopAt(std::size_t room) : goal(room) {}
  void examine_vertex(std::uint32_t room, const Graph& /*graph*/) const {
    if (room == goal) throw Arrived();
  }
  std::size_t goal;
};

}  // namespace

struct RoomPeer::Impl {
  Graph graph;
  std::vector<double> costs;
  std::vector<std::uint32_t> parents;
};

RoomPeer::RoomPeer(std::size_t rooms, const std::vector<PeerExit>& exits)
    : impl_(std::make_unique<Impl>()) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  std::vector<Weight> weights;
  for (const PeerExit& exit : exits) {
    ends.emplace_back(exit.from, exit.to);
    weights.push_back({exit.cost});
  }
  impl_->graph = Graph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(),
                       weights.begin(), static_cast<std::uint32_t>(rooms));
  impl_->costs.resize(rooms);
  impl_->parents.resize(rooms);
}

RoomPeer::~RoomPeer() = default;

double RoomPeer::Cost(std::size_t from, std::size_t to) {
  try {
    boost::dijkstra_shortest_paths_no_color_map(
        impl_->graph, static_cast<std::uint32_t>(from),
        boost::weight_map(boost::get(&Weight::cost, impl_->graph))
            .distance_map(impl_->costs.data())
            .predecessor_map(impl_->parents.data())
            .visitor(StopAt(to)));
  } catch (const Arrived&) {
    return impl_->costs[to];
  }
  return -1;
}

}  // namespace tusk::bench
