#include "cache/shortcut_cache.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace tusk::internal {
namespace {

// A heading is popular when it has been asked for three times in this many searches. Under uniform
// traffic few are, so little is spent on ramps that no one will take.
constexpr std::uint64_t kPopularWithin = 512;
constexpr std::size_t kHeadingBytes = 96;
constexpr std::size_t kEntryBytes = 64;

std::size_t BytesOf(const Shortcut& shortcut) {
  return sizeof(Shortcut) + shortcut.bends.size() * sizeof(Point);
}

bool IsRecent(std::uint64_t asked, std::uint64_t now) {
  return asked != 0 && asked + kPopularWithin > now;
}

}  // namespace

ShortcutSource::Demand ShortcutCache::DemandFor(Digest heading) const {
  const Shard& shard = shards_[heading % kShards];
  const std::lock_guard lock(shard.mutex);
  const auto found = shard.headings.find(heading);
  if (found == shard.headings.end()) return {};
  return {!found->second.entries.empty(),
          IsRecent(found->second.asked.back(), clock_.load(std::memory_order_relaxed))};
}

std::optional<Ramp> ShortcutCache::Find(Digest heading, Digest gate) const {
  const Shard& shard = shards_[heading % kShards];
  const std::lock_guard lock(shard.mutex);
  const auto found = shard.headings.find(heading);
  if (found == shard.headings.end()) return std::nullopt;
  const auto entry = found->second.entries.find(gate);
  return entry == found->second.entries.end() ? std::nullopt : std::optional(entry->second.ramp);
}

void ShortcutCache::Learn(Lesson& lesson) {
  if (!lesson.heading) return;
  const std::uint64_t now = clock_.fetch_add(1, std::memory_order_relaxed) + 1;
  Shard& shard = shards_[*lesson.heading % kShards];
  const std::lock_guard lock(shard.mutex);
  ++(lesson.taken ? shard.stats.hits : shard.stats.misses);
  const auto [found, is_new] = shard.headings.try_emplace(*lesson.heading);
  Heading& heading = found->second;
  if (is_new) shard.stats.bytes += kHeadingBytes;
  heading.asked = {now, heading.asked[0], heading.asked[1]};
  if (lesson.taken) {
    if (const auto taken = heading.entries.find(*lesson.taken); taken != heading.entries.end())
      ++taken->second.uses;
  }
  for (const Digest gate : lesson.dead) Erase(shard, heading, gate);
  for (Lesson::NewRamp& added : lesson.ramps) {
    Erase(shard, heading, added.gate);
    const auto bytes = static_cast<std::uint32_t>(kEntryBytes + BytesOf(*added.ramp.shortcut));
    heading.entries[added.gate] = {std::move(added.ramp), 0, bytes};
    shard.stats.bytes += bytes;
  }
  const std::size_t limit = limit_.load(std::memory_order_relaxed) / kShards;
  if (shard.stats.bytes > limit) Evict(shard, limit - limit / 4, now);
}

void ShortcutCache::Erase(Shard& shard, Heading& heading, Digest gate) {
  const auto entry = heading.entries.find(gate);
  if (entry == heading.entries.end()) return;
  shard.stats.bytes -= entry->second.bytes;
  heading.entries.erase(entry);
}

// Keeps the ramps that are used most and span the most. Counts are halved, so old use fades.
void ShortcutCache::Evict(Shard& shard, std::size_t limit, std::uint64_t now) {
  std::vector<std::tuple<double, Digest, Digest>> by_worth;
  for (auto& [key, heading] : shard.headings) {
    for (auto& [gate, entry] : heading.entries) {
      by_worth.emplace_back((1.0 + entry.uses) * entry.ramp.cost, key, gate);
      entry.uses /= 2;
    }
  }
  std::sort(by_worth.begin(), by_worth.end());
  for (const auto& [worth, key, gate] : by_worth) {
    if (shard.stats.bytes <= limit) break;
    Erase(shard, shard.headings[key], gate);
  }
  const std::size_t before = shard.headings.size();
  absl::erase_if(shard.headings, [now](const auto& pair) {
    return pair.second.entries.empty() && !IsRecent(pair.second.asked[0], now);
  });
  shard.stats.bytes -= (before - shard.headings.size()) * kHeadingBytes;
  for (auto& [key, heading] : shard.headings) heading.entries.rehash(0);
}

void ShortcutCache::Clear() {
  for (Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    shard.headings.clear();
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
    for (const auto& [key, heading] : shard.headings) {
      for (const auto& [gate, entry] : heading.entries) {
        const Shortcut& shortcut = *entry.ramp.shortcut;
        if (seen.insert(&shortcut).second)
          sketches.emplace_back(shortcut.bends).push_back(shortcut.exit);
      }
    }
  }
  return sketches;
}

}  // namespace tusk::internal
