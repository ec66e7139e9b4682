// Builds a catalog, and with it the sector graph, which serves every jump range.
//
// Sectors are a watershed: they grow from their hubs as the range rises, shortest hop first. Where
// two first touch, that hop links them, and its length is the range that the link needs. Only a few
// candidate hops for each star are tried, so a link may overstate that range but never understates.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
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

void Report(const OnProgress& report, std::string_view stage, std::size_t done, std::size_t all) {
  if (done % (1U << 16U) == 0) report(stage, static_cast<double>(done) / static_cast<double>(all));
}

using Hop = std::pair<StarNo, StarNo>;

// A bucket sort of hops by length, rounded up by under 0.4%. There are tens of millions of them.
using HopBins = std::vector<std::vector<Hop>>;
constexpr std::uint32_t kDroppedBits = 15;  // Of the length as a float. The rest number its bin.

void AddHop(HopBins& hops, Hop hop, double squared_length) {
  const double length = std::sqrt(squared_length);
  auto rounded = static_cast<float>(length);
  if (rounded < length) rounded = std::nextafter(rounded, 2 * rounded + 1);
  const auto bits = std::bit_cast<std::uint32_t>(rounded);
  hops[(bits + (1U << kDroppedBits) - 1) >> kDroppedBits].push_back(hop);
}

// Adds the hops to each star's nearest neighbours. Returns, for each, the squared length of the
// longest: its spread.
std::vector<double> AddNearestHops(const StarTree& tree, const OnProgress& report, HopBins& hops) {
  std::vector<double> spread(tree.size());
  std::vector<NearStar> nearest;
  for (StarNo star = 0; star < tree.size(); ++star) {
    Report(report, "finding neighbours", star, tree.size());
    const Position at = tree.At(star);
    FindNeighbours(tree, {.from = at, .aim = at, .cap = kHopsPerStar + 1}, nearest);
    for (const NearStar& other : nearest) {
      spread[star] = std::max(spread[star], other.rank);
      const bool added = other.star < star && other.rank < spread[other.star];
      if (other.star != star && !added) AddHop(hops, {star, other.star}, other.rank);
    }
  }
  return spread;
}

// Adds a leaf's minimum spanning tree, by Prim's algorithm, but for hops to nearest neighbours.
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
    const auto next = std::ranges::min_element(outside, {}, &NearStar::rank);
    newest = next->star;
    const Hop hop{first + newest, first + nearest_inside[newest]};
    if (next->rank >= std::max(spread[hop.first], spread[hop.second])) {
      AddHop(hops, hop, next->rank);
    }
    outside.erase(next);
  }
}

// Adds a hop from each of a leaf's six outermost stars to the nearest beyond it.
void AddOutwardHops(const StarTree& tree, StarNo first, std::span<const Position> leaf,
                    HopBins& hops) {
  std::vector<NearStar> beyond;
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const double sign = side % 2 == 0 ? 1 : -1;
    const auto star =
        std::ranges::max_element(leaf, {}, [&](auto& p) { return sign * Along(p, axis); });
    FindNeighbours(tree, {.from = *star, .aim = *star, .cap = 1, .within = {{axis, sign}}}, beyond);
    if (beyond.empty()) continue;
    AddHop(hops, {first + static_cast<StarNo>(star - leaf.begin()), beyond[0].star},
           beyond[0].rank);
  }
}

// A cluster's nearest neighbours all lie within it, so the hops across gaps are sought separately.
void AddGapHops(const StarTree& tree, std::span<const double> spread, const OnProgress& report,
                HopBins& hops) {
  std::vector<Position> leaf;
  for (StarNo first = 0; first < tree.size(); first += StarTree::kLeafSize) {
    Report(report, "finding borders", first, tree.size());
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

// Kruskal's algorithm on a union-find, except that two groups which both have a hub are linked and
// not merged. A group's hub, if it has one, is its root.
void LinkSectors(std::size_t stars, const Sectors& sectors, HopBins hops, const OnProgress& report,
                 PerSection<Words>& sections) {
  std::vector<StarNo> parents(stars);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&parents](StarNo star) {
    for (; parents[star] != star; star = parents[star]) parents[star] = parents[parents[star]];
    return star;
  };
  absl::flat_hash_set<Hop> linked;
  std::vector<std::vector<Sectors::Link>> links(sectors.hubs.size());
  std::size_t merged = 0;
  for (std::uint32_t bin = 0; bin < hops.size(); ++bin) {
    for (const Hop& hop : std::exchange(hops[bin], {})) {
      StarNo a = root_of(hop.first);
      StarNo b = root_of(hop.second);
      if (a == b) continue;
      if (sectors.IsHub(a)) std::swap(a, b);
      if (!sectors.IsHub(a)) {
        parents[a] = b;
        Report(report, "linking sectors", merged++, stars);
      } else if (linked.emplace(std::min(a, b), std::max(a, b)).second) {
        const auto range = std::bit_cast<float>(bin << kDroppedBits);
        links[Sectors::RunOf(a)].push_back({Sectors::RunOf(b), range});
        links[Sectors::RunOf(b)].push_back({Sectors::RunOf(a), range});
      }
    }
  }
  std::vector<Sectors::Link> all;
  sections[Section::kLinkStarts] = {0};
  for (const std::vector<Sectors::Link>& of_sector : links) {
    all.insert(all.end(), of_sector.begin(), of_sector.end());
    sections[Section::kLinkStarts].push_back(all.size());
  }
  sections[Section::kLinks] = WordsOf<Sectors::Link>(all);
}

void BuildSectors(const StarTree& tree, const OnProgress& report, PerSection<Words>& sections) {
  HopBins hops(std::size_t{1} << (31 - kDroppedBits));
  const std::vector<double> spread = AddNearestHops(tree, report, hops);
  AddGapHops(tree, spread, report, hops);
  const std::vector<Sectors::Hub> hubs = PickHubs(tree, spread);
  sections[Section::kHubs] = WordsOf<Sectors::Hub>(hubs);
  LinkSectors(tree.size(), {.hubs = hubs}, std::move(hops), report, sections);
}

PerSection<Bytes> ViewsOf(const PerSection<Words>& sections) {
  PerSection<Bytes> views;
  std::ranges::transform(sections, views.begin(), BytesOf);
  return views;
}

}  // namespace
}  // namespace tusk::internal

tusk::Result<tusk::StarCatalog> tusk::StarCatalog::Build(StarList stars,
                                                         const OnProgress& on_progress) {
  using internal::Labels;
  using internal::Section;
  if (stars.size() == 0) return Error{"the catalog has no stars"};
  const OnProgress report = on_progress ? on_progress : [](std::string_view, double) {};
  internal::PerSection<internal::Words> sections;
  report("sorting stars", 0);
  std::vector<std::uint32_t> rows = internal::StarTree::Pack(stars.rows_->positions, sections);
  report("sorting ids and names", 0);
  Labels::Pack(stars.rows_->ids, rows, Section::kIdValues, sections);
  const auto ids = Labels::Open(internal::ViewsOf(sections), Section::kIdValues, rows.size());
  if (const auto id = ids->FindRepeat()) return Error{"two stars have the id '" + *id + "'"};
  Labels::Pack(stars.rows_->names, rows, Section::kNameValues, sections);
  stars.rows_.reset();  // Building the sectors needs the memory.
  rows = std::vector<std::uint32_t>();
  internal::BuildSectors(*internal::StarTree::Open(internal::ViewsOf(sections)), report, sections);
  const auto file =
      std::make_shared<const internal::Words>(internal::JoinSections(std::move(sections)));
  return FromPacked(internal::BytesOf(*file), file);
}
