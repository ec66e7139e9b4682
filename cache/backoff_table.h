// Recent failures and their proofs, shared by all agents.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cache/backoff_rule.h"
#include "core/base/brief_mutex.h"
#include "core/base/hash.h"

namespace tusk::internal {

// The table only counts and keeps; what a Proof covers is for the caller to say. Safe from any
// thread. Reading changes nothing, which lockstep relies on.
template <class Proof>
class BackoffTable {
 public:
  static constexpr std::size_t kMaxEntries = 4096;
  static constexpr std::size_t kMaxProofs = 8;

  // Newest first. Immutable, so they are examined outside the lock.
  using Proofs = std::shared_ptr<const std::vector<Proof>>;

  struct Found {
    Proofs proofs;  // Null if there is no entry.
    bool armed = false;
  };

  void SetRule(const BackoffRule& rule) {
    const std::lock_guard lock(mutex_);
    rule_ = rule;
    if (!rule.enabled()) Trim(0);
    armed_until_ = entries_.empty() ? 0 : entries_.back().streak.last_tick + rule.ticks;
  }

  // False only if no entry is armed. It takes no lock.
  bool MayBeArmed(std::uint64_t now) const { return now < armed_until_; }

  Found Find(Hash key, std::uint64_t now) const {
    const std::lock_guard lock(mutex_);
    const auto at = index_.find(key);
    if (at == index_.end()) return {};
    return {at->second->proofs, IsArmed(rule_, at->second->streak, now)};
  }

  // Older proofs that fail `holds` are dropped. With none left, the count starts again.
  template <class Holds>
  void RecordFailure(Hash key, Proof proof, std::uint64_t now, Holds holds) {
    auto proofs = std::make_shared<std::vector<Proof>>();
    proofs->push_back(std::move(proof));
    if (const Proofs older = Find(key, now).proofs) {
      for (const Proof& other : *older) {
        if (proofs->size() < kMaxProofs && holds(other)) proofs->push_back(other);
      }
    }
    const std::lock_guard lock(mutex_);
    if (!rule_.enabled()) return;
    const auto [at, added] = index_.try_emplace(key);
    if (added) at->second = entries_.insert(entries_.end(), Entry{key});
    entries_.splice(entries_.end(), entries_, at->second);
    Entry& entry = entries_.back();
    if (proofs->size() == 1) entry.streak = {};
    entry.streak.Add(now);
    entry.proofs = std::move(proofs);
    if (IsArmed(rule_, entry.streak, now)) {
      armed_until_ = std::max<std::uint64_t>(armed_until_, now + rule_.ticks);
    }
    Trim(kMaxEntries);
  }

  // Puts `renewed(proof)` in place of each proof in those of the few entries that failed last
  // which are armed. The rest refuse nothing, and their next failure reviews them, on a worker.
  template <class Renewed>
  void Renew(std::uint64_t now, Renewed renewed) {
    std::unique_lock lock(mutex_);
    const auto count = static_cast<std::ptrdiff_t>(std::min(entries_.size(), kEntriesRenewed));
    std::vector<Entry> latest;
    std::copy_if(std::prev(entries_.end(), count), entries_.end(), std::back_inserter(latest),
                 [&](const Entry& entry) { return IsArmed(rule_, entry.streak, now); });
    for (const Entry& entry : latest) {
      lock.unlock();
      auto proofs = std::make_shared<std::vector<Proof>>();
      for (const Proof& proof : *entry.proofs) {
        if (auto fresh = renewed(proof)) proofs->push_back(*std::move(fresh));
      }
      if (proofs->empty()) Erase(entry.key);
      lock.lock();
      const auto at = index_.find(entry.key);
      if (at != index_.end() && at->second->proofs == entry.proofs) at->second->proofs = proofs;
    }
  }

  void Erase(Hash key) {
    const std::lock_guard lock(mutex_);
    const auto at = index_.find(key);
    if (at == index_.end()) return;
    entries_.erase(at->second);
    index_.erase(at);
    size_ = entries_.size();
  }

  // An entry outlasts its window, so that one more failure arms it again, but not for ever.
  void Expire(std::uint64_t now) {
    if (size_ == 0) return;
    const std::lock_guard lock(mutex_);
    const std::uint64_t life = kWindowsKept * rule_.ticks;
    while (!entries_.empty() && entries_.front().streak.last_tick + life < now) {
      Trim(entries_.size() - 1);
    }
  }

  void Clear() {
    const std::lock_guard lock(mutex_);
    Trim(0);
  }

  // The newest proof of each armed entry.
  std::vector<Proof> Armed(std::uint64_t now) const {
    const std::lock_guard lock(mutex_);
    std::vector<Proof> armed;
    for (const Entry& entry : entries_) {
      if (IsArmed(rule_, entry.streak, now)) armed.push_back(entry.proofs->front());
    }
    return armed;
  }

  std::size_t size() const { return size_; }

 private:
  static constexpr std::uint64_t kWindowsKept = 16;
  static constexpr std::size_t kEntriesRenewed = 8;

  struct Entry {
    Hash key = 0;
    Streak streak{};
    Proofs proofs{};
  };

  void Trim(std::size_t most) {
    for (; entries_.size() > most; entries_.pop_front()) index_.erase(entries_.front().key);
    size_ = entries_.size();
  }

  mutable BriefMutex mutex_;
  BackoffRule rule_;
  std::list<Entry> entries_;  // By last failure, oldest first.
  absl::flat_hash_map<Hash, typename std::list<Entry>::iterator> index_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<std::uint64_t> armed_until_ = 0;  // A tick.
};

}  // namespace tusk::internal
