// What a service remembers about the agents that have asked lately.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "cache/backoff_rule.h"
#include "tusk/update.h"
#include "worker/dispatch/recycler.h"

namespace tusk::internal {

template <class Memo>
struct AgentRecord {
  Ticket newest{};  // Its latest search, while that is open.
  // An agent that always asks again before its answer comes would never get one. So the second
  // request in a row to be overtaken runs on as `overtaken`, until it or a newer one ends.
  Ticket overtaken{};
  bool overtook = false;       // `newest` came while a search from an earlier tick was open.
  std::optional<Memo> memo{};  // Of the latest search, while it runs or if it left a path.
  Streak gave_up{};            // Its searches in a row that ended as kGaveUp.
  std::uint64_t asked_tick = 0;
  std::uint64_t review_tick = 0;
};

// Belongs to the game thread.
template <class Memo>
class AgentTable {
 public:
  using Record = AgentRecord<Memo>;

  // Null if the agent is not known. A record stays where it is until it is dropped.
  Record* Find(const std::optional<std::uint64_t>& agent) {
    const auto at = agent ? records_.find(*agent) : records_.end();
    return at == records_.end() ? nullptr : at->second.get();
  }

  // The caller must set its memo, which may be a stale one that is kept for its buffers.
  Record& Add(std::uint64_t agent, std::uint64_t now) {
    std::unique_ptr<Record> spare = spares_.Take();
    if (!spare) spare = std::make_unique<Record>();
    *spare = {.memo = std::move(spare->memo)};
    Record& record = *records_.emplace(agent, std::move(spare)).first->second;
    Schedule(agent, record, now);
    return record;
  }

  void Erase(std::uint64_t agent) {
    if (auto entry = records_.extract(agent)) spares_.Keep(std::move(entry.mapped()));
  }

  void Clear() {
    records_.clear();
    reviews_.clear();
  }

  // Drops agents with nothing open and nothing in the last `life` ticks, a share on each tick.
  void Expire(std::uint64_t now, std::uint64_t life) {
    spares_.Trim();
    for (std::size_t quota = 2 * reviews_.size() / kReviewTicks + kLeastQuota;
         quota > 0 && !reviews_.empty() && reviews_.front().tick <= now; --quota) {
      const Review review = reviews_.front();
      reviews_.pop_front();
      Record* record = Find(review.agent);
      if (record == nullptr || record->review_tick != review.tick) continue;
      if (record->newest || now - record->asked_tick < life ||
          (record->gave_up.failures > 0 && now - record->gave_up.last_tick < life)) {
        Schedule(review.agent, *record, now);
      } else {
        Erase(review.agent);
      }
    }
  }

  std::size_t size() const { return records_.size(); }

 private:
  static constexpr std::uint64_t kReviewTicks = 64;
  static constexpr std::size_t kLeastQuota = 64;

  struct Review {
    std::uint64_t agent;
    std::uint64_t tick;
  };

  void Schedule(std::uint64_t agent, Record& record, std::uint64_t now) {
    record.review_tick = now + kReviewTicks;
    reviews_.push_back({agent, record.review_tick});
  }

  // Records are large, and moving them all to grow the map would stall a tick.
  absl::flat_hash_map<std::uint64_t, std::unique_ptr<Record>> records_;
  Recycler<std::unique_ptr<Record>> spares_;
  std::deque<Review> reviews_;
};

}  // namespace tusk::internal
