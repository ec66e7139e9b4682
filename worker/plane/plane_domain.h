// The plane, as the dispatcher sees it. worker/dispatch/domain.h gives the contract.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cache/backoff_proof.h"
#include "cache/shortcut_cache.h"
#include "core/base/latest.h"
#include "hierarchy/floors/floor_search.h"
#include "tusk/world.h"
#include "worker/config/rule_book.h"
#include "worker/dispatch/domain.h"
#include "worker/plane/path_memo.h"

namespace tusk::internal {

struct PlaneQuery : Query {
  double cell = 0;    // The size of its backoff cell.
  AtlasRef floors{};  // Empty in a flat world.
};

struct PlaneProof : BackoffProof {
  Box cell{};  // For drawing.
};

class PlaneDomain : public DomainDefaults {
 public:
  using Request = PathRequest;
  using Update = PathUpdate;
  using Query = PlaneQuery;
  using Outcome = internal::Outcome;
  using Proof = PlaneProof;
  using Memo = PathMemo;

  explicit PlaneDomain(World world);

  // Publishes what `edit` does as one version, even if it throws. Game thread.
  template <class Change>
  auto Edit(const Change& edit) {
    const std::lock_guard lock(world_mutex_);
    try {
      auto result = edit(world_);
      Publish();
      return result;
    } catch (...) {
      Publish();
      throw;
    }
  }

  const WorldState& world() const;  // Game thread.

  // These are safe from any thread.
  std::shared_ptr<const Snapshot> snapshot() const { return basis_.Get().snapshot; }
  // A query with no ends, for small queries and prewarming.
  Result<Query> QueryFor(const Body& body, const std::vector<std::string>& profiles,
                         const Walker& walker = {}) const;
  Planner& planner() { return planner_; }
  // Work that any number of threads may share. Each call says whether there is none left for its
  // caller, and what share of it all is done.
  std::function<std::pair<bool, double>(Budget&)> Prewarm(const Query& query, const Box& area);
  const ShortcutCache& shortcuts() const { return shortcuts_; }

  void Configure(const Config& config);
  std::uint64_t version() const { return version_; }
  static std::uint64_t VersionOf(const Query& query) { return query.snapshot->version(); }
  Result<Query> Prepare(const PathRequest& request) const;
  std::unique_ptr<Search> Begin(Query query);

  static std::optional<Hash> BackoffKey(const Query& query);
  static std::optional<Proof> ProofOf(const Query& query, const Outcome& outcome);
  bool HoldsNow(const Proof& proof) const { return proof.HoldsIn(*snapshot()); }
  static bool Holds(const Proof& proof, const Query& query) {
    return proof.HoldsIn(*query.snapshot);
  }
  static bool Covers(const Proof& proof, const Query& query) { return proof.Covers(query); }
  static void Explain(const Proof& proof, Update& update) { update.closest = proof.closest(); }
  static void Suspect(const Proof& proof, Query& query);
  std::optional<Proof> Renewed(const Proof& proof) const;

  static Memo Remember(const Query& query) { return Memo(query); }
  static void Note(Memo& memo, const Update& update, const Proof* proof);
  static bool MuchTheSame(const Memo& memo, const Query& query) { return memo.MuchTheSame(query); }
  static bool SameStart(const Memo& memo, const Query& query) { return memo.SameStart(query); }
  bool Stands(Memo& memo, const Query& query) { return memo.Stands(query, recent_changes_); }
  static void Recall(const Memo& memo, Update& update) { update.closest = memo.end(); }

  void Learn(Outcome& outcome) { shortcuts_.Learn(outcome.cache_update); }
  bool WorkAhead(Budget& budget) {
    return planner_.WorkAhead(budget) && atlases_.WorkAhead(budget);
  }
  void Forget();
  void AddTo(Metrics& metrics) const;

 private:
  struct Settings {
    explicit Settings(const Config& config);

    RuleBook rules;
    SearchOptions options;
    bool refine;
    bool cache;
    double cell;
  };

  // All that a query is made from, read in one step.
  struct Basis {
    std::shared_ptr<const Snapshot> snapshot{};
    std::shared_ptr<const Settings> settings{};
    double least_cell = 0;
  };

  Result<> Fill(Query& query, const std::vector<std::string>& profiles) const;
  void Publish();

  // Other threads read `world_` only to look up the obstacle that a goal names. Recursive, since
  // the game may do so in the middle of its own edits.
  mutable std::recursive_mutex world_mutex_;
  mutable World world_;
  std::shared_ptr<const Settings> settings_;
  Latest<Basis> basis_;
  std::atomic<std::uint64_t> version_ = 0;
  RecentChanges recent_changes_;
  ShortcutCache shortcuts_;
  Planner planner_;
  mutable AtlasStore atlases_;
  FloorSearch::Paths floor_paths_;
};

}  // namespace tusk::internal
