// The service for stars. worker/dispatch/domain.h says what each call of the domain means.
#include "tusk/star_service.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/latest.h"
#include "core/base/scratch_pool.h"
#include "hierarchy/stars/star_planner.h"
#include "worker/dispatch/dispatcher.h"
#include "worker/dispatch/domain.h"

namespace tusk {
namespace internal {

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
    Outcome TakeOutcome() const {
      // The backoff table has many entries, and sorting more would overrun a time box.
      constexpr std::size_t kLargestKeptIsland = 8192;
      Outcome outcome{Report(), std::nullopt};
      if (outcome.update.status != Status::kUnreachable) return outcome;
      std::vector<StarNo> island;
      if (const auto stars = planner_->island(); stars.size() <= kLargestKeptIsland) {
        island.assign(stars.begin(), stars.end());
        std::sort(island.begin(), island.end());
      }
      outcome.proof = {planner_->query(),
                       std::make_shared<const std::vector<StarNo>>(std::move(island)),
                       outcome.update.closest};
      return outcome;
    }

   private:
    StarUpdate Report() const {
      StarUpdate update = planner_->Report();
      update.world_version = version();
      return update;
    }

    ScratchPool<StarPlanner>::Loan planner_;
  };

  explicit StarDomain(const StarCatalog& catalog) : catalog_(Catalog::Of(catalog)) {}

  void Configure(const Config& config) {
    configured_.Set(
        {.use_sectors = config.hierarchy.enabled, .least_weight = config.search.heuristic_weight});
  }
  static std::uint64_t version() { return 1; }
  static std::uint64_t VersionOf(const StarQuery& /*query*/) { return version(); }

  Result<StarQuery> Prepare(const StarRequest& request) const {
    const auto is_star = [this](StarIndex star) {
      return star && star.value <= catalog_->tree.size();
    };
    if (!is_star(request.from)) return Error{"the start is not a star of this catalog"};
    if (!is_star(request.to)) return Error{"the goal is not a star of this catalog"};
    if (!std::isfinite(request.jump) || request.jump <= 0) {
      return Error{"the jump range must be positive and finite"};
    }
    StarQuery query = configured_.Get();
    query.from = NumberOf(request.from);
    query.to = NumberOf(request.to);
    query.range = request.jump;
    query.shortest = request.shortest;
    return query;
  }
  std::unique_ptr<Search> Begin(const StarQuery& query) {
    auto planner = planners_.Borrow(*catalog_);
    planner->Begin(query);
    return std::make_unique<Search>(std::move(planner));
  }

  static std::optional<Hash> BackoffKey(const StarQuery& query) {
    return MixReal(Mix(0, query.to), query.range);
  }
  static std::optional<Proof> ProofOf(const StarQuery& /*query*/, const Outcome& outcome) {
    return outcome.proof;
  }
  static bool HoldsNow(const Proof& /*proof*/) { return true; }
  static bool Holds(const Proof& /*proof*/, const StarQuery& /*query*/) { return true; }
  static bool Covers(const Proof& proof, const StarQuery& query) {
    if (query.range > proof.query.range) return false;
    const auto on_island = [&](StarNo star) {
      return std::binary_search(proof.island->begin(), proof.island->end(), star);
    };
    return (query.from == proof.query.from && query.to == proof.query.to) ||
           on_island(query.from) != on_island(query.to);
  }
  static void Explain(const Proof& proof, StarUpdate& update) { update.closest = proof.closest; }

  static Memo Remember(const StarQuery& query) { return {query, {}}; }
  static void Note(Memo& memo, const StarUpdate& update, const Proof* /*proof*/) {
    if (!update.stops.empty()) memo.closest = update.stops.back();
  }
  static void Recall(const Memo& memo, StarUpdate& update) { update.closest = memo.closest; }
  bool MuchTheSame(const Memo& memo, const StarQuery& query) const {
    if (memo.query.range != query.range || memo.query.shortest != query.shortest) return false;
    const StarTree& tree = catalog_->tree;
    const Position goal = tree.At(query.to);
    return memo.query.to == query.to ||
           10 * Distance(tree.At(memo.query.to), goal) < Distance(tree.At(query.from), goal);
  }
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

}  // namespace internal

using StarDispatcher = internal::Dispatcher<internal::StarDomain>;

StarService::StarService(const StarCatalog& catalog, const Config& config,
                         std::shared_ptr<Executor> executor)
    : BasicService(std::make_unique<StarDispatcher>(config, std::move(executor), catalog)) {}

Ticket StarService::Request(const StarRequest& request) {
  return static_cast<StarDispatcher&>(dispatcher()).Request(request);
}

const std::vector<StarUpdate>& StarService::Tick() {
  return static_cast<StarDispatcher&>(dispatcher()).Tick();
}

StarUpdate StarService::FindNow(const StarRequest& request) const {
  return static_cast<StarDispatcher&>(dispatcher()).FindNow(request);
}

}  // namespace tusk
