#include "hierarchy/rooms/landmark_shelf.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {
namespace {

constexpr std::size_t kMostRuleSets = 64;

std::size_t CountOf(const std::shared_ptr<const RoomLandmarks>& landmarks) {
  return landmarks ? landmarks->count() : 0;
}

}  // namespace

LandmarkShelf::Entry* LandmarkShelf::EntryFor(const RoomSnapshot& graph, const Rules& rules) {
  const std::uint64_t epoch = std::max(graph.grown, rules.entries().empty() ? 0 : graph.retagged);
  auto entry = std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& e) { return e.rules == rules.hash(); });
  if (entry == entries_.end()) {
    if (entries_.size() == kMostRuleSets) DropLeastUsed();
    entry = entries_.emplace(entries_.end());
  }
  if (epoch > entry->epoch) *entry = {.rules = rules.hash(), .epoch = epoch};
  entry->last_used = ++uses_;
  const bool older =
      epoch < entry->epoch || (entry->landmarks && graph.version < entry->landmarks->version());
  return older ? nullptr : &*entry;
}

LandmarkShelf::Loan LandmarkShelf::Borrow(const RoomSnapshot& graph, const Rules& rules) {
  const std::lock_guard lock(mutex_);
  Entry* entry = EntryFor(graph, rules);
  if (entry == nullptr) return {};
  const std::uint64_t price =
      entry->landmarks ? entry->landmarks->effort() / 3 + 1 : 3 * graph.slot_count;
  if (entry->paid < price || CountOf(entry->landmarks) == RoomLandmarks::kMost ||
      RoomLandmarks::kBytesPerRoom * graph.slot_count > memory_limit_) {
    return {entry->landmarks};
  }
  entry->paid = entry->longest = 0;
  return {entry->landmarks, entry->longest_from};
}

void LandmarkShelf::Pay(const RoomSnapshot& graph, const Rules& rules, SlotNo from,
                        std::uint64_t expanded) {
  const std::lock_guard lock(mutex_);
  Entry* entry = EntryFor(graph, rules);
  if (entry == nullptr) return;
  entry->paid += expanded;
  if (expanded > entry->longest) {
    entry->longest = expanded;
    entry->longest_from = from;
  }
}

void LandmarkShelf::Keep(const RoomSnapshot& graph, const Rules& rules,
                         std::shared_ptr<const RoomLandmarks> landmarks) {
  const std::lock_guard lock(mutex_);
  ++surveys_;
  Entry* entry = EntryFor(graph, rules);
  if (entry == nullptr || CountOf(entry->landmarks) >= landmarks->count()) return;
  entry->landmarks = std::move(landmarks);
  while (HeldBytes() > memory_limit_) DropLeastUsed();
}

void LandmarkShelf::SetMemoryLimit(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  memory_limit_ = bytes;
  while (HeldBytes() > memory_limit_) DropLeastUsed();
}

void LandmarkShelf::Forget() {
  const std::lock_guard lock(mutex_);
  entries_.clear();
}

std::size_t LandmarkShelf::bytes() const {
  const std::lock_guard lock(mutex_);
  return HeldBytes();
}

std::uint64_t LandmarkShelf::surveys() const {
  const std::lock_guard lock(mutex_);
  return surveys_;
}

std::size_t LandmarkShelf::HeldBytes() const {
  std::size_t bytes = 0;
  for (const Entry& entry : entries_) bytes += entry.landmarks ? entry.landmarks->bytes() : 0;
  return bytes;
}

void LandmarkShelf::DropLeastUsed() {
  entries_.erase(std::min_element(entries_.begin(), entries_.end(),
                                  [](auto& a, auto& b) { return a.last_used < b.last_used; }));
}

}  // namespace tusk::internal
