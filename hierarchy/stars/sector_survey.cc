#include "hierarchy/stars/sector_survey.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "core/stars/catalog.h"
#include "core/stars/neighbours.h"

namespace tusk::internal {
namespace {

// In three dimensions stars join up at under three neighbours each, so longer hops rarely matter.
constexpr std::size_t kHopsPerStar = 6;
constexpr std::size_t kStarsPerReport = 1 << 16;

using Hop = std::pair<StarNo, StarNo>;

// Hops by their length, rounded up by under 0.4%, which spares sorting tens of millions of them.
class HopBins {
 public:
  void Add(Hop hop, double length) {
    auto rounded = static_cast<float>(length);
    if (rounded < length) rounded = std::nextafter(rounded, 2 * rounded + 1);
    bins_[(std::bit_cast<std::uint32_t>(rounded) + (1U << kDroppedBits) - 1) >> kDroppedBits]
        .push_back(hop);
    ++size_;
  }

  std::size_t size() const { return size_; }

  // Calls `take(hop, length)`, shortest first.
  template <class Take>
  void Drain(const Take& take) {
    for (std::uint32_t bin = 0; bin < bins_.size(); ++bin) {
      for (const Hop& hop : std::exchange(bins_[bin], {})) {
        take(hop, std::bit_cast<float>(bin << kDroppedBits));
      }
    }
  }

 private:
  static constexpr std::uint32_t kDroppedBits = 15;

  std::vector<std::vector<Hop>> bins_{std::size_t{1} << (31 - kDroppedBits)};
  std::size_t size_ = 0;
};

// Returns each star's squared distance from the farthest of its nearest.
std::vector<double> AddNearestHops(const StarTree& tree, const OnProgress& report, HopBins& hops) {
  std::vector<double> spread(tree.size());
  std::vector<NearStar> nearest;
  for (StarNo star = 0; star < tree.size(); ++star) {
    if (star % kStarsPerReport == 0) {
      report("finding neighbours", static_cast<double>(star) / static_cast<double>(tree.size()));
    }
    const Position at = tree.At(star);
    FindNeighbours(tree, {.from = at, .aim = at, .cap = kHopsPerStar + 1}, nearest);
    for (const NearStar& other : nearest) {
      spread[star] = std::max(spread[star], other.rank);
      const bool added = other.star < star && other.rank < spread[other.star];
      if (other.star != star && !added) hops.Add({star, other.star}, std::sqrt(other.rank));
    }
  }
  return spread;
}

// Prim's spanning tree of a leaf, less the hops that are among the nearest already.
void AddInnerHops(StarNo first, std::span<const Position> leaf, std::span<const double> spread,
                  HopBins& hops) {
  std::vector<NearStar> outside;  // Each one's rank is its squared distance from the tree.
  std::array<StarNo, StarTree::kLeafSize> nearest_inside{};
  for (StarNo i = 1; i < leaf.size(); ++i) outside.push_back({kInfinity, i});
  for (StarNo newest = 0; !outside.empty();) {
    for (NearStar& other : outside) {
      const double distance = SquaredDistance(leaf[newest], leaf[other.star]);
      if (distance < other.rank) nearest_inside[other.star] = newest;
      other.rank = std::min(other.rank, distance);
    }
    const auto next = std::min_element(outside.begin(), outside.end(),
                                       [](auto& a, auto& b) { return a.rank < b.rank; });
    newest = next->star;
    const Hop hop{first + newest, first + nearest_inside[newest]};
    if (next->rank >= std::max(spread[hop.first], spread[hop.second])) {
      hops.Add(hop, std::sqrt(next->rank));
    }
    outside.erase(next);
  }
}

// From each of a leaf's six outermost stars to the nearest beyond it.
void AddOutwardHops(const StarTree& tree, StarNo first, std::span<const Position> leaf,
                    HopBins& hops) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const double sign = side % 2 == 0 ? 1 : -1;
    const auto outermost = std::max_element(leaf.begin(), leaf.end(), [&](auto& a, auto& b) {
      return sign * Along(a, axis) < sign * Along(b, axis);
    });
    const StarNo beyond = NearestInDirection(tree, *outermost, axis, sign);
    if (beyond == kNoStar) continue;
    hops.Add({first + static_cast<StarNo>(outermost - leaf.begin()), beyond},
             Distance(*outermost, tree.At(beyond)));
  }
}

// A cluster's nearest neighbours all lie within it, so the hops across gaps are sought apart.
void AddGapHops(const StarTree& tree, std::span<const double> spread, const OnProgress& report,
                HopBins& hops) {
  std::vector<Position> leaf;
  for (StarNo first = 0; first < tree.size(); first += StarTree::kLeafSize) {
    if (first % kStarsPerReport == 0) {
      report("finding borders", static_cast<double>(first) / static_cast<double>(tree.size()));
    }
    leaf.clear();
    for (StarNo star = first; star < std::min(tree.size(), first + StarTree::kLeafSize); ++star) {
      leaf.push_back(tree.At(star));
    }
    AddInnerHops(first, leaf, spread, hops);
    AddOutwardHops(tree, first, leaf, hops);
  }
}

// The star in the densest spot is the likeliest to be joined to the rest at any range.
std::vector<Sectors::Hub> PickHubs(const StarTree& tree, std::span<const double> spread) {
  std::vector<Sectors::Hub> hubs;
  for (std::size_t first = 0; first < tree.size(); first += Sectors::kStarsPerHub) {
    const auto run = spread.subspan(first, std::min(Sectors::kStarsPerHub, tree.size() - first));
    const auto hub =
        static_cast<StarNo>(first + (std::min_element(run.begin(), run.end()) - run.begin()));
    hubs.push_back({tree.At(hub), hub});
  }
  return hubs;
}

// Kruskal's algorithm, except that two groups which both have a hub are linked and not merged.
class Watershed {
 public:
  Watershed(std::size_t stars, const Sectors& sectors)
      : sectors_(sectors), parents_(stars), links_(sectors.hubs.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void Join(Hop hop, float length) {
    const StarNo a = RootOf(hop.first);
    const StarNo b = RootOf(hop.second);
    if (a == b) return;
    if (!sectors_.IsHub(a)) {
      parents_[a] = b;
    } else if (!sectors_.IsHub(b)) {
      parents_[b] = a;
    } else if (linked_.emplace(std::min(a, b), std::max(a, b)).second) {
      const auto sector_a = static_cast<std::uint32_t>(a / Sectors::kStarsPerHub);
      const auto sector_b = static_cast<std::uint32_t>(b / Sectors::kStarsPerHub);
      links_[sector_a].push_back({sector_b, length});
      links_[sector_b].push_back({sector_a, length});
    }
  }

  void WriteTo(PerSection<Words>& sections) const {
    Words starts = {0};
    std::vector<Sectors::Link> all;
    for (const std::vector<Sectors::Link>& links : links_) {
      all.insert(all.end(), links.begin(), links.end());
      starts.push_back(all.size());
    }
    sections[Section::kHubs] = WordsOf(sectors_.hubs);
    sections[Section::kLinkStarts] = std::move(starts);
    sections[Section::kLinks] = WordsOf<Sectors::Link>(all);
  }

 private:
  StarNo RootOf(StarNo star) {
    for (; parents_[star] != star; star = parents_[star]) parents_[star] = parents_[parents_[star]];
    return star;
  }

  Sectors sectors_;
  std::vector<StarNo> parents_;  // A group's hub, if it has one, is its root.
  absl::flat_hash_set<Hop> linked_;
  std::vector<std::vector<Sectors::Link>> links_;
};

}  // namespace

void SurveySectors(const StarTree& tree, const OnProgress& on_progress,
                   PerSection<Words>& sections) {
  HopBins hops;
  const std::vector<double> spread = AddNearestHops(tree, on_progress, hops);
  AddGapHops(tree, spread, on_progress, hops);
  const std::vector<Sectors::Hub> hubs = PickHubs(tree, spread);

  Watershed watershed(tree.size(), {.hubs = hubs});
  std::size_t done = 0;
  hops.Drain([&](Hop hop, float length) {
    if (done++ % (kStarsPerReport * kHopsPerStar) == 0) {
      on_progress("linking sectors", static_cast<double>(done) / static_cast<double>(hops.size()));
    }
    watershed.Join(hop, length);
  });
  watershed.WriteTo(sections);
}

}  // namespace tusk::internal
