#include "cache/shortcut_cache.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

namespace tusk::internal {
namespace {

// A destination is popular if it was asked for three times within this many searches. With a longer
// window, trips between random places would fill the cache and save next to nothing.
constexpr std::uint64_t kLately = 128;
// So that no table can outgrow its indices.
constexpr std::size_t kMostShardBytes = EntryTable::kMostRows * EntryTable::kRowBytes;

bool IsWithin(std::uint64_t searches, std::uint64_t then, std::uint64_t now) {
  return then != 0 && then + searches > now;
}

}  // namespace

bool ShortcutCache::Destination::IsPopular(std::uint64_t now) const {
  return IsWithin(kLately, asked.back(), now);
}

void ShortcutCache::Destination::Forget(Hash portal) {
  if (EntryTable::Row* row = entries ? entries->Find(portal) : nullptr) row->dead = true;
}

void ShortcutCache::Destination::Repack(std::size_t more) {
  std::size_t count = more;
  const std::shared_ptr<EntryTable> old = std::exchange(entries, nullptr);
  if (old) old->ForEachLive([&count](const EntryTable::Row&) { ++count; });
  if (count == 0) return;
  entries = std::make_shared<EntryTable>(more > 0 ? count + count / 2 : count);
  if (!old) return;
  old->ForEachLive([this](const EntryTable::Row& row) {
    EntryTable::Row& copy = entries->Add(row.portal, row.entry);
    copy.uses = row.uses;
    copy.swept.store(row.swept, std::memory_order_relaxed);
  });
}

ShortcutCache::Destination& ShortcutCache::Shard::At(Hash key) {
  const auto [found, is_new] = destinations.try_emplace(key);
  if (is_new) stats.bytes += found->second.bytes();
  return found->second;
}

ShortcutSource::Demand ShortcutCache::DemandFor(DestinationKey destination) const {
  const Shard& shard = shards_[destination.tile % kShards];
  const std::lock_guard lock(shard.mutex);
  const std::uint64_t now = clock_.load(std::memory_order_relaxed);
  if (const auto point = shard.destinations.find(destination.point);
      point != shard.destinations.end()) {
    const bool is_popular = point->second.IsPopular(now);
    if (is_popular || point->second.entries) return {point->second.entries, is_popular, true};
  }
  const auto tile = shard.destinations.find(destination.tile);
  if (tile == shard.destinations.end()) return {};
  return {tile->second.entries, tile->second.IsPopular(now)};
}

void ShortcutCache::Learn(CacheUpdate& cache_update) {
  if (!cache_update.destination) return;
  const auto [tile_key, point_key] = *cache_update.destination;
  const std::uint64_t now = clock_.fetch_add(1, std::memory_order_relaxed) + 1;
  const auto note_asked = [now](Destination& asked_for) {
    asked_for.asked = {now, asked_for.asked[0], asked_for.asked[1]};
  };
  Shard& shard = shards_[tile_key % kShards];
  const std::lock_guard lock(shard.mutex);
  ++(cache_update.taken ? shard.stats.hits : shard.stats.misses);
  // Most points are asked for only once, and are not worth a row.
  if (!cache_update.to_point && point_key != 0 &&
      (std::exchange(shard.At(tile_key).last_point, point_key) == point_key ||
       shard.destinations.contains(point_key))) {
    note_asked(shard.At(point_key));
  }

  Destination& destination = shard.At(cache_update.to_point ? point_key : tile_key);
  note_asked(destination);
  shard.stats.bytes -= destination.bytes();
  if (cache_update.taken && destination.entries) {
    if (EntryTable::Row* taken = destination.entries->Find(*cache_update.taken)) ++taken->uses;
  }
  for (const Hash portal : cache_update.dead) destination.Forget(portal);
  if (!cache_update.entries.empty() &&
      !(destination.entries && destination.entries->HasRoomFor(cache_update.entries.size()))) {
    destination.Repack(cache_update.entries.size());
  }
  for (CacheUpdate::NewEntry& added : cache_update.entries) {
    destination.Forget(added.portal);
    destination.entries->Add(added.portal, std::move(added.entry));
  }
  shard.stats.bytes += destination.bytes();
  const std::size_t limit = static_cast<std::size_t>(
      std::min<std::uint64_t>(limit_.load(std::memory_order_relaxed) / kShards, kMostShardBytes));
  while (shard.stats.bytes > limit) Evict(shard, limit - limit / 4, now);
}

// Keeps the entries that are used most and span the most. Counts are halved, so old use fades.
void ShortcutCache::Evict(Shard& shard, std::size_t limit, std::uint64_t now) {
  std::vector<std::tuple<double, Hash, Hash>> by_worth;
  for (auto& [key, destination] : shard.destinations) {
    if (!destination.entries) continue;
    destination.entries->ForEachLive([&by_worth, filed_under = key](EntryTable::Row& row) {
      by_worth.emplace_back((1.0 + row.uses) * row.entry.cost, filed_under, row.portal);
      row.uses /= 2;
    });
  }
  std::sort(by_worth.begin(), by_worth.end());
  const std::uint64_t kept = std::uint64_t{by_worth.size()} * limit / shard.stats.bytes;
  const std::size_t dropped = by_worth.size() - static_cast<std::size_t>(kept);
  for (const auto& [worth, key, portal] : std::span(by_worth).first(dropped))
    shard.destinations[key].Forget(portal);
  for (auto& [key, destination] : shard.destinations) destination.Repack(0);
  // With no entries left to drop, even the memory of recent demand must go.
  absl::erase_if(shard.destinations, [&](const auto& pair) {
    return !pair.second.entries &&
           (by_worth.empty() || !IsWithin(kLately, pair.second.asked[0], now));
  });
  shard.stats.bytes = 0;
  for (const auto& [key, destination] : shard.destinations)
    shard.stats.bytes += destination.bytes();
}

void ShortcutCache::Clear() {
  for (Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    shard.destinations.clear();
    shard.stats.bytes = 0;
  }
  clock_.store(0, std::memory_order_relaxed);
}

ShortcutCache::Stats ShortcutCache::stats() const {
  Stats total;
  for (const Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    total = {total.hits + shard.stats.hits, total.misses + shard.stats.misses,
             total.bytes + shard.stats.bytes};
  }
  return total;
}

std::vector<std::vector<Point>> ShortcutCache::Sketch() const {
  std::vector<std::vector<Point>> sketches;
  for (const Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    absl::flat_hash_set<const Shortcut*> seen;
    for (const auto& [key, destination] : shard.destinations) {
      if (!destination.entries) continue;
      destination.entries->ForEachLive([&](const EntryTable::Row& row) {
        const Shortcut& shortcut = *row.entry.shortcut;
        if (seen.insert(&shortcut).second)
          sketches.emplace_back(shortcut.bends.begin(), shortcut.bends.end())
              .push_back(shortcut.exit);
      });
    }
  }
  return sketches;
}

}  // namespace tusk::internal
