// Stars, as the dispatcher sees them. See worker/dispatch/domain.h for what each call means.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/latest.h"
#include "core/base/scratch_pool.h"
#include "hierarchy/stars/journey.h"
#include "worker/dispatch/domain.h"

namespace tusk::internal {

// A catalog never changes, so it has one version and its proofs hold for good.
class StarDomain : public DomainDefaults {
 public:
  using Request = StarRequest;
  using Update = StarUpdate;
  using Query = StarTrip;

  struct Proof {
    StarTrip trip;
    // All that one end can reach, sorted. Empty if that is too many to keep.
    std::shared_ptr<const std::vector<StarNo>> island;
    StarIndex closest;
  };
  struct Outcome {
    StarUpdate update;
    std::optional<Proof> proof;
  };
  struct Memo {
    StarTrip trip;
    StarIndex closest;
  };

  class Search {
   public:
    Search(ScratchPool<TripScratch>::Loan scratch, const StarTrip& trip)
        : scratch_(std::move(scratch)), trip_(trip), journey_(*scratch_, trip) {}

    bool Run(Budget& budget) { return journey_.Run(budget); }
    std::optional<StarUpdate> Partial() const { return Report(); }
    Outcome TakeOutcome() const;

   private:
    StarUpdate Report() const;

    ScratchPool<TripScratch>::Loan scratch_;
    StarTrip trip_;
    Journey journey_;
  };

  explicit StarDomain(const StarCatalog& catalog) : catalog_(Catalog::Of(catalog)) {}

  void Configure(const Config& config);
  static std::uint64_t version() { return 1; }
  static std::uint64_t VersionOf(const StarTrip& /*trip*/) { return version(); }

  Result<StarTrip> Prepare(const StarRequest& request) const;
  std::unique_ptr<Search> Begin(const StarTrip& trip);

  static std::optional<Hash> BackoffKey(const StarTrip& trip);
  static std::optional<Proof> ProofOf(const StarTrip& /*trip*/, const Outcome& outcome) {
    return outcome.proof;
  }
  static bool HoldsNow(const Proof& /*proof*/) { return true; }
  static bool Holds(const Proof& /*proof*/, const StarTrip& /*trip*/) { return true; }
  static bool Covers(const Proof& proof, const StarTrip& trip);
  static void Explain(const Proof& proof, StarUpdate& update) { update.closest = proof.closest; }

  static Memo Remember(const StarTrip& trip) { return {trip, {}}; }
  static void Note(Memo& memo, const StarUpdate& update, const Proof* /*proof*/) {
    if (!update.stops.empty()) memo.closest = update.stops.back();
  }
  static void Recall(const Memo& memo, StarUpdate& update) { update.closest = memo.closest; }
  bool MuchTheSame(const Memo& memo, const StarTrip& trip) const;
  static bool SameStart(const Memo& memo, const StarTrip& trip) {
    return memo.trip.from == trip.from;
  }
  static bool Stands(const Memo& /*memo*/, const StarTrip& /*trip*/) { return true; }

  void AddTo(Metrics& metrics) const { metrics.world_bytes = catalog_->bytes.size(); }

 private:
  std::shared_ptr<const Catalog> catalog_;
  Latest<StarTrip> configured_;  // What every trip starts from.
  ScratchPool<TripScratch> scratch_;
};

}  // namespace tusk::internal
