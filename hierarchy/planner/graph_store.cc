#include "hierarchy/planner/graph_store.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxGraphs = 128;
constexpr std::size_t kMaxOwnDiscs = 4;
// A graph that has gone unused for this many requests goes before the others lose a tile.
constexpr std::uint64_t kIdleUses = 4096;
// Half-built landmarks are given up if they get no further in this many.
constexpr std::uint64_t kUsesPerSweep = 256;

}  // namespace

GraphStore::Entry* GraphStore::Find(Hash key) {
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [key](const Entry& entry) { return entry.key == key; });
  return found == entries_.end() ? nullptr : &*found;
}

bool GraphStore::HasRoomForOwnGraph() const {
  const auto count = std::count_if(entries_.begin(), entries_.end(), [](const Entry& entry) {
    return entry.graph->widest() == 0 && entry.graph->body().is_disc();
  });
  return static_cast<std::size_t>(count) < kMaxOwnDiscs;
}

std::shared_ptr<BodyGraph> GraphStore::GraphFor(const BodyShape& body,
                                                const std::shared_ptr<const Snapshot>& snapshot,
                                                bool may_share) {
  std::shared_ptr<BodyGraph> dropped;  // Freed after the lock is let go.
  const std::lock_guard lock(mutex_);
  Entry* entry = Find(body.hash());
  if (entry == nullptr) {
    const std::optional<RadiusClass> shared = may_share && !HasRoomForOwnGraph()
                                                  ? RadiusClass::Of(body, snapshot->epsilon())
                                                  : std::nullopt;
    const BodyShape built = shared ? BodyShape(Disc{shared->least}, snapshot->epsilon()) : body;
    const double widest = shared ? shared->widest : 0;
    const Hash key = shared ? MixReal(built.hash(), widest) : body.hash();
    entry = Find(key);
    if (entry == nullptr) {
      entry = entries_.size() < kMaxGraphs ? &entries_.emplace_back()
                                           : &*std::min_element(entries_.begin(), entries_.end(),
                                                                [](const Entry& a, const Entry& b) {
                                                                  return a.last_use < b.last_use;
                                                                });
      entry->key = key;
      dropped = std::exchange(
          entry->graph, std::make_shared<BodyGraph>(built, widest, snapshot, newest_, counters_));
    }
  }
  entry->last_use = ++uses_;
  if (uses_ % kUsesPerSweep == 0) {
    for (const Entry& any : entries_)
      any.graph->landmarks.Sum(std::mem_fn(&LandmarkUpkeep::DropIdleBuild));
  }
  return entry->graph;
}

void GraphStore::SetLimit(std::size_t bytes) {
  if (bytes <= limit_.exchange(bytes, std::memory_order_relaxed)) return;
  const std::lock_guard lock(mutex_);
  for (const Entry& entry : entries_) entry.graph->ClearCramped();
}

void GraphStore::Clear() {
  std::vector<Entry> dropped;
  auto unseen = std::make_shared<NewestSnapshot>();
  const std::lock_guard lock(mutex_);
  dropped.swap(entries_);
  unseen.swap(newest_);
}

void GraphStore::Evict() {
  const std::unique_lock only_evictor(evicting_, std::try_to_lock);
  if (!only_evictor.owns_lock()) return;
  std::vector<Entry> oldest_first;
  {
    const std::lock_guard lock(mutex_);
    oldest_first = entries_;
  }
  std::sort(oldest_first.begin(), oldest_first.end(),
            [](const Entry& a, const Entry& b) { return a.last_use < b.last_use; });
  // A little extra goes each time, but not so much that one search pays for long.
  const std::size_t limit = limit_.load(std::memory_order_relaxed);
  const std::size_t aim = limit - std::min(limit / 16, std::size_t{1} << 20U);
  const auto excess = [&] {
    return std::max(counters_.bytes.load(std::memory_order_relaxed), aim) - aim;
  };
  const auto is_over = [&] { return excess() > limit - aim; };
  const auto drop = [this](Entry& entry) {
    {
      const std::lock_guard lock(mutex_);
      std::erase_if(entries_, [&entry](const Entry& kept) { return kept.graph == entry.graph; });
    }
    entry.graph = nullptr;
  };
  for (Entry& entry : oldest_first) {
    if (excess() > 0 && entry.last_use + kIdleUses < oldest_first.back().last_use) drop(entry);
  }
  // A clock sweep spares the tiles used since the last one, so it may take two.
  for (int round = 0; round < 2; ++round) {
    for (const Entry& entry : oldest_first) {
      if (entry.graph && excess() > 0) entry.graph->Evict(excess());
    }
  }
  // Landmarks go only with their graph, and the graph in use stays: its clusters go last of all.
  for (std::size_t i = 0; i + 1 < oldest_first.size() && is_over(); ++i) drop(oldest_first[i]);
  if (oldest_first.empty() || !is_over()) return;
  BodyGraph& in_use = *oldest_first.back().graph;
  if (const std::size_t wanted = excess(); in_use.Evict(wanted) < wanted && is_over())
    in_use.EvictClusters(excess());
}

}  // namespace tusk::internal
