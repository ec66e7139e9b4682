// Rooms, as the dispatcher sees them. See worker/dispatch/domain.h for what each call means.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/scratch_pool.h"
#include "hierarchy/rooms/room_planner.h"
#include "worker/config/rule_book.h"
#include "worker/dispatch/domain.h"
#include "worker/dispatch/latest.h"

namespace tusk::internal {

class RoomDomain : public DomainDefaults {
 public:
  using Request = RoomRequest;
  using Update = RoomUpdate;
  using Query = RoomQuery;
  using Search = RoomPlanner;
  using Outcome = RoomOutcome;
  using Proof = std::shared_ptr<const RoomProof>;

  struct Memo {
    RoomId from;
    RoomId to;
    Hash rules = 0;
    std::uint64_t version = 0;
    std::optional<Status> status;  // Once it has been answered.
    std::vector<RoomId> stops;
    Proof proof;
  };

  explicit RoomDomain(RoomGraph graph);

  void Edit(const std::function<void(RoomGraph&)>& edits);
  const RoomGraph& graph() const { return graph_; }

  void Configure(const Config& config);
  std::uint64_t version() const { return snapshot_.Get()->version; }
  static std::uint64_t VersionOf(const RoomQuery& query) { return query.graph->version; }

  Result<RoomQuery> Prepare(const RoomRequest& request) const;
  std::unique_ptr<Search> Begin(RoomQuery query);

  static std::optional<Hash> BackoffKey(const RoomQuery& query);
  static std::optional<Proof> ProofOf(const RoomQuery& query, const RoomOutcome& outcome);
  bool HoldsNow(const Proof& proof) const { return proof->HoldsIn(*snapshot_.Get()); }
  static bool Holds(const Proof& proof, const RoomQuery& query) {
    return proof->HoldsIn(*query.graph);
  }
  static bool Covers(const Proof& proof, const RoomQuery& query);
  static void Explain(const Proof& /*proof*/, RoomUpdate& /*update*/) {}

  static Memo Remember(const RoomQuery& query);
  static void Note(Memo& memo, const RoomUpdate& update, const Proof* proof);
  static bool MuchTheSame(const Memo& memo, const RoomQuery& query) {
    return memo.to == query.to && memo.rules == query.rules->hash();
  }
  static bool SameStart(const Memo& memo, const RoomQuery& query) {
    return memo.from == query.from;
  }
  static bool Stands(const Memo& memo, const RoomQuery& query);

  void Forget() { landmarks_.Forget(); }
  void AddTo(Metrics& metrics) const;

 private:
  struct Settings {
    std::shared_ptr<const RuleBook> rule_book;
    bool use_landmarks = false;
    bool wants_proof = false;
  };

  void Publish();

  RoomGraph graph_;  // The game thread's.
  Latest<std::shared_ptr<const RoomSnapshot>> snapshot_;
  Latest<Settings> settings_;
  RoomLandmarkStore landmarks_;
  ScratchPool<RoomSearch> searches_;
};

}  // namespace tusk::internal
