// What each exit costs under a request's rules.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/astar/astar.h"
#include "core/base/rules.h"
#include "core/rooms/room_snapshot.h"

namespace tusk::internal {

// A graph has few distinct sets of tags, so their effects are kept in a direct-mapped cache.
class ExitCosts {
 public:
  static constexpr double kBlocked = AStar<double>::kBlocked;

  // `rules` must outlive the calls that follow.
  void Use(const Rules& rules) {
    if (rules.hash() != hash_) known_.fill({});
    hash_ = rules.hash();
    rules_ = rules.entries().empty() ? nullptr : &rules;
  }

  // kBlocked if forbidden. Takes no notice of whether the exit is switched off.
  double Of(const ExitList& list, std::size_t at) {
    const double cost = list.entries[at].cost;
    if (rules_ == nullptr) return cost;
    const Hash tags = list.entries[at].tags_hash;
    Known& known = known_[tags % known_.size()];
    if (known.tags != tags) {
      const Effect effect = rules_->EffectOf(list.TagsOf(at));
      known = {tags, std::min(effect.factor, kLargest),
               effect.forbidden ? kBlocked : std::min(effect.toll, kLargest)};
    }
    return cost * known.factor + known.toll;
  }

 private:
  // Keeps huge factors and tolls from overflowing to kBlocked.
  static constexpr double kLargest = 1e100;

  struct Known {
    Hash tags = 0;
    double factor = 1;
    double toll = 0;
  };

  const Rules* rules_ = nullptr;
  Hash hash_ = 0;
  std::array<Known, 256> known_{};
};

}  // namespace tusk::internal
