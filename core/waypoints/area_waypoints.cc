// The waypoints on priced ground: along the edges of areas, and in a lattice over cost grids.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>

#include "core/waypoints/waypoints.h"

namespace tusk::internal {
namespace {

// Smoothing later slides each bend along its edge, so these need only pick the right edges.
constexpr double kSamplesPerTileSide = 12;
// A tile's costs grow with the square of its waypoints, so where areas pile up they are thinned.
constexpr std::size_t kMostSamples = 1024;
constexpr std::size_t kMostAreaWaypoints = 112;

// Two points, just either side of an edge.
struct Sample {
  Point a;
  Point b;
  // If `a` is outside a curve and is kept, it moves to where steps can pass round that.
  Point tip;
};

class EdgeSampler {
 public:
  EdgeSampler(const Box& box, double spacing, double offset)
      : box_(box), spacing_(spacing), offset_(offset) {}

  std::vector<Sample> Take() { return std::move(samples_); }

  void Add(const Vertex& edge) {
    if (edge.shape->radius() > 0) {
      outline_.Clear();
      outline_.Add(edge, BodyShape(), kAllStretches);
      for (const Segment& segment : outline_.segments) AddSegment(segment);
      for (const Arc& arc : outline_.arcs) AddArc(arc);
    } else if (edge.shape->filled() && edge.to_next != 0) {
      // A sharp corner may be worth rounding on the outside or cutting on the inside.
      AddPair(edge.at, OuterDirection(edge) * (2 * offset_));
      AddSegment({edge.at, edge.next()});
    }
  }

 private:
  void AddPair(Point at, Point out) {
    if (Contains(box_, at)) samples_.push_back({at + out, at - out, at + out});
  }

  void AddSegment(const Segment& segment) {
    const double length = Distance(segment.a, segment.b);
    const Point out = Left(Unit(segment.b - segment.a)) * offset_;
    const double count = std::max(2.0, std::ceil(length / spacing_));
    // Only the samples near the tile are tried, however long the edge.
    const double middle =
        Dot(Center(box_) - segment.a, segment.b - segment.a) / Square(length) * count;
    const double spread = LongerSide(box_) / length * count;
    const auto first = static_cast<std::int64_t>(std::clamp(middle - spread, 1.0, count));
    const auto end = static_cast<std::int64_t>(std::clamp(middle + spread + 1, 1.0, count));
    for (std::int64_t i = first; i < end; ++i)
      AddPair(Lerp(segment.a, segment.b, static_cast<double>(i) / count), out);
  }

  void AddArc(const Arc& arc) {
    if (!Overlap(box_, arc.box())) return;
    const bool is_coarse = Dot(arc.first, arc.last) < 0.6 || arc.Standout() > spacing_ / 16;
    if (is_coarse || arc.Leg() > spacing_) {
      for (const Arc& half : HalvesOf(arc)) AddArc(half);
      return;
    }
    const Point out = arc.Middle() * offset_;
    const Point at = MiddleOf(arc);
    if (Contains(box_, at)) samples_.push_back({at + out, at - out, arc.Tip() + out});
  }

  Box box_;
  double spacing_;
  double offset_;
  Outline outline_;
  std::vector<Sample> samples_;
};

// Keeps the first in each square of a grid, which is made coarser until at most `most` are left.
template <class T, class PlaceOf>
void Thin(std::vector<T>& items, std::size_t most, const Box& box, const PlaceOf& place_of) {
  for (double side = LongerSide(box) / 64; items.size() > most; side *= 1.25) {
    absl::flat_hash_map<std::pair<int, int>, bool> taken;
    std::erase_if(items, [&](const T& item) {
      const Point at = (place_of(item) - box.min) * (1 / side);
      return std::exchange(taken[{static_cast<int>(at.x), static_cast<int>(at.y)}], true);
    });
  }
}

}  // namespace

Task<bool> AddAreaWaypoints(Pacer& pacer, Stepper stepper, Tiling tiling, Quad tile,
                            std::span<const Vertex* const> edges,
                            std::vector<Waypoint>& waypoints) {
  const Box root = tiling.root().quad.box();
  const Box box = Intersection(Grown(tile.box(), tiling.Overhang(tile) / 2), root);
  EdgeSampler sampler(box, 2 * tile.half / kSamplesPerTileSide,
                      EdgeOffset(stepper.collider.snapshot()));
  co_await InChunks(pacer, edges.size(), 64, [&](std::size_t i) {
    if (stepper.terrain.IsPriced(*edges[i])) sampler.Add(*edges[i]);
  });
  std::vector<Sample> samples = sampler.Take();
  Thin(samples, kMostSamples, box, [](const Sample& sample) { return sample.a; });

  struct Kept {
    Point at;
    double factor;
  };
  std::vector<Kept> kept;
  co_await InChunks(pacer, samples.size(), 4, [&](std::size_t i) {
    const auto keep = [&](Point at, const Terrain::Ground& own, const Terrain::Ground& other) {
      // Where one side has the lower toll and the other the lower cost, both are worth having.
      if ((own.toll < other.toll || own.factor < other.factor) && stepper.collider.Fits(at))
        kept.push_back({at, own.factor});
    };
    const Terrain::Ground at_a = stepper.terrain.AreasAt(samples[i].a);
    const Terrain::Ground at_b = stepper.terrain.AreasAt(samples[i].b);
    keep(at_a.IsCheaperThan(at_b) ? samples[i].tip : samples[i].a, at_a, at_b);
    keep(samples[i].b, at_b, at_a);
  });
  std::ranges::stable_sort(kept, {}, &Kept::factor);
  Thin(kept, kMostAreaWaypoints, box, [](const Kept& one) { return one.at; });
  for (const Kept& one : kept) waypoints.push_back({one.at});
  co_return true;
}

double AddLatticeWaypoints(const Stepper& stepper, const Quad& tile,
                           std::vector<Waypoint>& waypoints) {
  constexpr double kMostPerSide = 8;
  const Box box = tile.box();
  const double cell = stepper.terrain.CellSizeIn(box);
  if (cell == kInfinity) return 0;
  const auto count =
      static_cast<int>(std::clamp(std::ceil(2 * tile.half / cell), 2.0, kMostPerSide));
  const double spacing = 2 * tile.half / count;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < count; ++column) {
      const Point at = box.min + Point{column + 0.5, row + 0.5} * spacing;
      if (stepper.terrain.CellSizeIn(Around(at, spacing)) < kInfinity && stepper.collider.Fits(at))
        waypoints.push_back({at});
    }
  }
  return spacing;
}

}  // namespace tusk::internal
