// Backoff for one domain: which requests the table refuses, and what it learns from searches.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "cache/backoff_table.h"
#include "worker/dispatch/domain.h"

namespace tusk::internal {

// Safe from any thread.
template <Domain D>
class SharedBackoff {
 public:
  using Proof = typename D::Proof;
  using Query = typename D::Query;

  // What one search has to say to the table.
  struct Finding {
    std::optional<Hash> key{};
    std::optional<Proof> proof{};  // Of a failure.
    bool refutes = false;          // It arrived where the entry would have refused it.
  };

  // Both must outlive it.
  SharedBackoff(D& domain, const std::atomic<std::uint64_t>& tick) : domain_(domain), tick_(tick) {}

  // Fills in `update` as kBackedOff if an armed entry proves that the query cannot arrive.
  bool Refuses(Query& query, typename D::Update& update) const {
    if (!table_.MayBeArmed(tick_)) return false;
    const std::optional<Hash> key = domain_.BackoffKey(query);
    if (!key) return false;
    const auto found = table_.Find(*key, tick_);
    if (!found.armed) return false;
    bool suspected = false;
    for (const Proof& proof : *found.proofs) {
      if (!domain_.Holds(proof, query)) continue;
      if (domain_.Covers(proof, query)) {
        update.status = Status::kBackedOff;
        update.world_version = domain_.VersionOf(query);
        domain_.Explain(proof, update);
        return true;
      }
      if (!suspected) domain_.Suspect(proof, query);
      suspected = true;
    }
    return false;
  }

  // Leaves the table as it is, so lockstep can put off Record until the tick's end.
  void Examine(Query& query, typename D::Outcome& outcome, Finding& finding) const {
    const Status status = outcome.update.status;
    if (status == Status::kUnreachable) {
      finding.key = domain_.BackoffKey(query);
      finding.proof = domain_.ProofOf(query, outcome);
    }
    if (status != Status::kFound || table_.size() == 0) return;
    finding.key = domain_.BackoffKey(query);
    if (const auto proofs = finding.key ? table_.Find(*finding.key, tick_).proofs : nullptr) {
      finding.refutes = std::any_of(proofs->begin(), proofs->end(), [&](const Proof& proof) {
        return domain_.Covers(proof, query);
      });
    }
  }

  void Record(const Finding& finding) {
    if (!finding.key) return;
    if (finding.refutes) table_.Erase(*finding.key);
    // The search kept its snapshot, and the way may have been opened since.
    const auto holds = [this](const Proof& proof) { return domain_.HoldsNow(proof); };
    if (finding.proof && holds(*finding.proof)) {
      table_.RecordFailure(*finding.key, *finding.proof, tick_, holds);
    }
  }

  // Between ticks.
  void Review(bool world_changed) {
    table_.Expire(tick_);
    if (!world_changed) return;
    table_.Renew(tick_, [this](const Proof& proof) { return domain_.Renewed(proof); });
  }

  // One proof for each entry that refuses requests now.
  std::vector<Proof> Armed() const {
    std::vector<Proof> armed = table_.Armed(tick_);
    std::erase_if(armed, [this](const Proof& proof) { return !domain_.HoldsNow(proof); });
    return armed;
  }

  BackoffTable<Proof>& table() { return table_; }
  const BackoffTable<Proof>& table() const { return table_; }

 private:
  D& domain_;
  const std::atomic<std::uint64_t>& tick_;
  BackoffTable<Proof> table_;
};

}  // namespace tusk::internal
