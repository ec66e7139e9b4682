#include "core/stars/catalog.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "core/stars/neighbours.h"

namespace tusk {
namespace internal {
namespace {

constexpr std::size_t kMostStars = 1'000'000'000;
constexpr std::size_t kLongestLabel = 1024;
constexpr double kLargestCoordinate = 1e30;

std::optional<Sectors> OpenSectors(const PerSection<Bytes>& sections, std::size_t stars) {
  const Sectors sectors{.hubs = ItemsOf<Sectors::Hub>(sections[Section::kHubs]),
                        .starts = ItemsOf<std::uint64_t>(sections[Section::kLinkStarts]),
                        .links = ItemsOf<Sectors::Link>(sections[Section::kLinks])};
  const std::size_t count = (stars + Sectors::kStarsPerHub - 1) / Sectors::kStarsPerHub;
  const bool sound =
      sectors.hubs.size() == count && sectors.starts.size() == count + 1 &&
      std::ranges::is_sorted(sectors.starts) && sectors.starts.back() == sectors.links.size() &&
      std::ranges::all_of(sectors.hubs,
                          [stars](const Sectors::Hub& hub) { return hub.star < stars; }) &&
      std::ranges::all_of(sectors.links, [count](const Sectors::Link& link) {
        return link.sector < count && link.range >= 0;
      });
  return sound ? std::optional(sectors) : std::nullopt;
}

Error Ambiguous(const Catalog& catalog, std::string_view name, std::span<const StarNo> stars) {
  constexpr std::size_t kMostListed = 8;
  std::string message =
      std::to_string(stars.size()) + " stars are called '" + std::string(name) + "': use an id (";
  for (std::size_t i = 0; i < std::min(stars.size(), kMostListed); ++i) {
    message += (i == 0 ? "" : ", ") + catalog.ids.Of(stars[i]);
  }
  return {message + (stars.size() > kMostListed ? ", ...)" : ")")};
}

}  // namespace
}  // namespace internal

using internal::Section;

StarList::StarList() : rows_(std::make_unique<internal::StarRows>()) {}
StarList::StarList(StarList&&) noexcept = default;
StarList& StarList::operator=(StarList&&) noexcept = default;
StarList::~StarList() = default;

std::size_t StarList::size() const { return rows_->positions.size(); }

Result<> StarList::Add(const Star& star) {
  if (star.id.empty()) return Error{"a star has no id"};
  if (std::max(star.id.size(), star.name.size()) > internal::kLongestLabel) {
    return Error{"a star's id or name is over 1024 bytes long"};
  }
  for (const double coordinate : {star.position.x, star.position.y, star.position.z}) {
    if (!(std::abs(coordinate) <= internal::kLargestCoordinate)) {
      return Error{"star '" + star.id + "' has a coordinate that is not a number within ±1e30"};
    }
  }
  if (size() == internal::kMostStars) return Error{"a catalog holds at most a billion stars"};
  rows_->positions.push_back(star.position);
  rows_->ids.Add(star.id);
  rows_->names.Add(star.name);
  return {};
}

StarCatalog::StarCatalog(std::shared_ptr<const internal::Catalog> catalog)
    : catalog_(std::move(catalog)) {}

Result<StarCatalog> StarCatalog::FromPacked(std::span<const std::byte> bytes,
                                            std::shared_ptr<const void> owner) {
  const auto split = internal::SplitSections(bytes);
  if (!split) return split.error();
  const auto& sections = *split;
  std::optional<internal::StarTree> tree = internal::StarTree::Open(sections);
  if (!tree) return internal::Damaged("its positions do not fit together");
  const auto ids = internal::Labels::Open(sections, Section::kIdValues, tree->size());
  const auto names = internal::Labels::Open(sections, Section::kNameValues, tree->size());
  if (!ids || !names) return internal::Damaged("its ids or names do not fit its stars");
  const auto sectors = internal::OpenSectors(sections, tree->size());
  if (!sectors) return internal::Damaged("its sectors do not fit its stars");
  return StarCatalog(std::make_shared<const internal::Catalog>(
      internal::Catalog{*std::move(tree), *ids, *names, *sectors, bytes, std::move(owner)}));
}

std::size_t StarCatalog::size() const { return catalog_->tree.size(); }

std::span<const std::byte> StarCatalog::packed() const { return catalog_->bytes; }

Result<StarIndex> StarCatalog::Find(std::string_view id_or_name) const {
  std::vector<internal::StarNo> stars = catalog_->ids.Find(id_or_name);
  if (stars.empty()) stars = catalog_->names.Find(id_or_name);
  if (stars.empty()) return Error{"no star has the id or name '" + std::string(id_or_name) + "'"};
  if (stars.size() > 1) return internal::Ambiguous(*catalog_, id_or_name, stars);
  return internal::IndexOf(stars[0]);
}

std::optional<Star> StarCatalog::Get(StarIndex index) const {
  if (!index || index.value > size()) return std::nullopt;
  const internal::StarNo star = internal::NumberOf(index);
  return Star{catalog_->ids.Of(star), catalog_->tree.At(star), catalog_->names.Of(star)};
}

std::vector<StarIndex> StarCatalog::Within(Position center, double range) const {
  if (!(range >= 0)) return {};
  std::vector<internal::NearStar> found;
  FindNeighbours(catalog_->tree, {.from = center, .range = range, .aim = center}, found);
  std::vector<StarIndex> stars;
  stars.reserve(found.size());
  for (const internal::NearStar& neighbour : found) {
    stars.push_back(internal::IndexOf(neighbour.star));
  }
  std::sort(stars.begin(), stars.end());
  return stars;
}

}  // namespace tusk
