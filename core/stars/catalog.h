// What a StarCatalog holds: views of the sections of a packed file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/stars/labels.h"
#include "core/stars/packed_file.h"
#include "core/stars/star_tree.h"
#include "tusk/stars.h"

namespace tusk::internal {

// What a StarList holds.
struct StarRows {
  std::vector<Position> positions;
  TextList ids;
  TextList names;
};

// The abstract graph over the stars, which hierarchy/stars builds and searches. A sector is a
// cluster of stars round one of them, its hub.
struct Sectors {
  // Each run of this many stars holds one sector's hub.
  static constexpr std::size_t kStarsPerHub = 256;

  // A ship with this range can get from one hub to the other, by way of their sectors' stars.
  struct Link {
    std::uint32_t sector = 0;
    float range = 0;
  };
  struct Hub {
    Position position;
    std::uint64_t star = 0;
  };

  static std::uint32_t RunOf(StarNo star) { return star / kStarsPerHub; }
  bool IsHub(StarNo star) const { return hubs[RunOf(star)].star == star; }
  // The least range first.
  std::span<const Link> LinksOf(std::size_t sector) const {
    return links.subspan(starts[sector], starts[sector + 1] - starts[sector]);
  }

  std::span<const Hub> hubs{};
  std::span<const std::uint64_t> starts{};
  std::span<const Link> links{};
};

// Immutable, so any thread may share one.
struct Catalog {
  static const std::shared_ptr<const Catalog>& Of(const StarCatalog& catalog) {
    return catalog.catalog_;
  }

  StarTree tree;
  Labels ids;
  Labels names;
  Sectors sectors;
  Bytes bytes;
  std::shared_ptr<const void> owner;
};

}  // namespace tusk::internal
