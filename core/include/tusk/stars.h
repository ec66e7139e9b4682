// Star catalogs, where a ship may jump to any star within its range, and routes across them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/result.h"
#include "tusk/update.h"

namespace tusk {

namespace internal {
struct Catalog;
struct StarRows;
}  // namespace internal

// In any unit, the same as the jump range.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

// A star's place in one catalog, from 1 to its size. Zero is null. Packing again may renumber the
// stars, so a saved game keeps Star::id instead.
struct StarIndex {
  std::uint32_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const StarIndex&, const StarIndex&) = default;
};

struct Star {
  std::string id{};  // Unique. Whole numbers take the least room.
  Position position{};
  std::string name{};  // May be empty or repeat.

  friend bool operator==(const Star&, const Star&) = default;
};

// Called now and then during long work, on the caller's thread. `done` runs from 0 to 1 in a stage.
using OnProgress = std::function<void(std::string_view stage, double done)>;

// Collects stars for a catalog, compactly. It belongs to one thread at a time.
class StarList {
 public:
  StarList();
  StarList(StarList&&) noexcept;
  StarList& operator=(StarList&&) noexcept;
  ~StarList();

  // Refuses an empty id, an id or name of over 1,024 bytes, and a coordinate beyond ±1e30.
  Result<> Add(const Star& star);
  std::size_t size() const;

 private:
  friend class StarCatalog;
  std::unique_ptr<internal::StarRows> rows_;
};

// Immutable. Copies share their memory, and any thread may use one.
class StarCatalog {
 public:
  // Fails if there is no star, or if an id repeats.
  static Result<StarCatalog> Build(StarList stars, const OnProgress& on_progress = {});
  // Checks what packed() gave and uses it in place. `bytes` must start at a multiple of 8, and stay
  // unchanged for as long as the catalog holds `owner`.
  static Result<StarCatalog> FromPacked(std::span<const std::byte> bytes,
                                        std::shared_ptr<const void> owner);

  std::size_t size() const;
  // By id or else by name, in any ASCII letter case. Fails if no star or several are so called.
  Result<StarIndex> Find(std::string_view id_or_name) const;
  // Nothing if the catalog has no such index.
  std::optional<Star> Get(StarIndex index) const;
  // The stars within `range` of `center`, in the order of their indexes.
  std::vector<StarIndex> Within(Position center, double range) const;
  // The content of a packed file, which every later release opens. Lives as long as the catalog.
  std::span<const std::byte> packed() const;

 private:
  friend struct internal::Catalog;
  explicit StarCatalog(std::shared_ptr<const internal::Catalog> catalog);

  std::shared_ptr<const internal::Catalog> catalog_;
};

struct StarRequest {
  StarIndex from{};
  StarIndex to{};
  double jump = 0;        // The longest hop. Positive.
  bool shortest = false;  // Insist on the very shortest route, which is slow over many hops.
  // The game's own number for who asks. Requests that share one throttle and replace each other.
  std::optional<std::uint64_t> agent{};
  int priority = 0;  // Higher is served sooner.
};

struct StarUpdate : Update {
  std::vector<StarIndex> stops{};  // Both ends included.
  StarIndex closest{};             // If unreachable or backed off: the closest star seen.
};

}  // namespace tusk
