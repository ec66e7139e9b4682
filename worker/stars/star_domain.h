// Stars, as the dispatcher sees them. See worker/dispatch/domain.h for what each call means.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/scratch_pool.h"
#include "hierarchy/stars/star_planner.h"
#include "worker/dispatch/domain.h"
#include "worker/dispatch/latest.h"

namespace tusk::internal {

// A catalog never changes, so it has one version and its proofs hold for good.
class StarDomain : public DomainDefaults {
 public:
  using Request = StarRequest;
  using Update = StarUpdate;
  using Query = StarQuery;

  struct Proof {
    StarQuery query;
    // All that one end can reach, sorted. Empty if that is too many to keep.
    std::shared_ptr<const std::vector<StarNo>> island;
    StarIndex closest;
  };
  struct Outcome {
    StarUpdate update;
    std::optional<Proof> proof;
  };
  struct Memo {
    StarQuery query;
    StarIndex closest;
  };

  class Search {
   public:
    explicit Search(ScratchPool<StarPlanner>::Loan planner) : planner_(std::move(planner)) {}

    bool Run(Budget& budget) { return planner_->Run(budget); }
    std::optional<StarUpdate> Partial() const { return Report(); }
    Outcome TakeOutcome() const;

   private:
    StarUpdate Report() const;

    ScratchPool<StarPlanner>::Loan planner_;
  };

  explicit StarDomain(const StarCatalog& catalog) : catalog_(Catalog::Of(catalog)) {}

  void Configure(const Config& config);
  static std::uint64_t version() { return 1; }
  static std::uint64_t VersionOf(const StarQuery& /*query*/) { return version(); }

  Result<StarQuery> Prepare(const StarRequest& request) const;
  std::unique_ptr<Search> Begin(const StarQuery& query);

  static std::optional<Hash> BackoffKey(const StarQuery& query);
  static std::optional<Proof> ProofOf(const StarQuery& /*query*/, const Outcome& outcome) {
    return outcome.proof;
  }
  static bool HoldsNow(const Proof& /*proof*/) { return true; }
  static bool Holds(const Proof& /*proof*/, const StarQuery& /*query*/) { return true; }
  static bool Covers(const Proof& proof, const StarQuery& query);
  static void Explain(const Proof& proof, StarUpdate& update) { update.closest = proof.closest; }

  static Memo Remember(const StarQuery& query) { return {query, {}}; }
  static void Note(Memo& memo, const StarUpdate& update, const Proof* /*proof*/) {
    if (!update.stops.empty()) memo.closest = update.stops.back();
  }
  static void Recall(const Memo& memo, StarUpdate& update) { update.closest = memo.closest; }
  bool MuchTheSame(const Memo& memo, const StarQuery& query) const;
  static bool SameStart(const Memo& memo, const StarQuery& query) {
    return memo.query.from == query.from;
  }
  static bool Stands(const Memo& /*memo*/, const StarQuery& /*query*/) { return true; }

  void AddTo(Metrics& metrics) const { metrics.world_bytes = catalog_->bytes.size(); }

 private:
  std::shared_ptr<const Catalog> catalog_;
  Latest<StarQuery> configured_;  // What every query starts from.
  ScratchPool<StarPlanner> planners_;
};

}  // namespace tusk::internal
