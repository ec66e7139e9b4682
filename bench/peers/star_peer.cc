#include "bench/peers/star_peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <cstdint>
#include <functional>
#include <iterator>
#include <queue>
#include <utility>

#include "core/stars/space.h"

namespace tusk::bench {
namespace {

namespace bg = boost::geometry;
using Point3 = bg::model::point<double, 3, bg::cs::cartesian>;
using Entry = std::pair<Point3, std::uint32_t>;
using Tree = bg::index::rtree<Entry, bg::index::linear<16>>;

}  // namespace

struct StarPeer::Impl {
  std::vector<Position> stars;
  Tree tree;
};

StarPeer::StarPeer(std::vector<Position> stars) {
  std::vector<Entry> entries;
  entries.reserve(stars.size());
  for (const Position& p : stars) entries.emplace_back(Point3(p.x, p.y, p.z), entries.size());
  impl_ = std::make_unique<Impl>(Impl{std::move(stars), Tree(entries)});
}

StarPeer::~StarPeer() = default;

double StarPeer::Length(std::size_t from, std::size_t to, double range) const {
  using internal::Distance;
  const std::vector<Position>& stars = impl_->stars;
  std::vector<double> lengths(stars.size(), internal::kInfinity);
  std::vector<bool> closed(stars.size());
  using Open = std::pair<double, std::size_t>;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  std::vector<Entry> near;
  lengths[from] = 0;
  open.emplace(0, from);
  while (!open.empty()) {
    const std::size_t star = open.top().second;
    open.pop();
    if (star == to) return lengths[to];
    if (closed[star]) continue;
    closed[star] = true;
    const Position& p = stars[star];
    const bg::model::box<Point3> cube({p.x - range, p.y - range, p.z - range},
                                      {p.x + range, p.y + range, p.z + range});
    near.clear();
    impl_->tree.query(bg::index::intersects(cube), std::back_inserter(near));
    for (const Entry& entry : near) {
      const std::size_t next = entry.second;
      if (closed[next]) continue;
      const double hop = Distance(p, stars[next]);
      if (hop > range || lengths[star] + hop >= lengths[next]) continue;
      lengths[next] = lengths[star] + hop;
      open.emplace(lengths[next] + Distance(stars[next], stars[to]), next);
    }
  }
  return -1;
}

}  // namespace tusk::bench
