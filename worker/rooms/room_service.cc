// The service for rooms. worker/dispatch/domain.h says what each call of the domain means.
#include "tusk/room_service.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/latest.h"
#include "core/base/list_bytes.h"
#include "core/base/scratch_pool.h"
#include "core/rooms/room_store.h"
#include "hierarchy/rooms/room_planner.h"
#include "worker/config/rule_book.h"
#include "worker/dispatch/dispatcher.h"
#include "worker/dispatch/domain.h"

namespace tusk {
namespace internal {

class RoomDomain : public DomainDefaults {
 public:
  using Request = RoomRequest;
  using Update = RoomUpdate;
  using Query = RoomQuery;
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

  using Search = RoomPlanner;

  explicit RoomDomain(RoomGraph graph) : graph_(std::move(graph)) { Publish(); }

  void Edit(const std::function<void(RoomGraph&)>& edits) {
    try {
      if (edits) edits(graph_);
    } catch (...) {
      Publish();  // What was done stays done, and requests must see it.
      throw;
    }
    Publish();
  }
  const RoomGraph& graph() const { return graph_; }

  void Configure(const Config& config) {
    // When a landmark appears depends on timing, and it decides steps and ties: not for lockstep.
    settings_.Set({.rule_book = std::make_shared<const RuleBook>(config),
                   .use_landmarks = config.hierarchy.enabled && !config.service.lockstep,
                   .wants_proof = config.backoff.enabled && config.backoff.failures > 0});
    landmarks_.SetMemoryLimit(MemoryLimit(config.hierarchy.memory_mb));
  }
  std::uint64_t version() const { return snapshot_.Get()->version; }
  static std::uint64_t VersionOf(const RoomQuery& query) { return query.graph->version; }

  Result<RoomQuery> Prepare(const RoomRequest& request) const {
    const Settings settings = settings_.Get();
    Result<std::shared_ptr<const Rules>> rules = settings.rule_book->Find(request.profiles);
    if (!rules) return rules.error();
    std::shared_ptr<const RoomSnapshot> graph = snapshot_.Get();
    if (!graph->Has(request.from)) return Error{"the start is not a room, or has been removed"};
    if (!graph->Has(request.to)) return Error{"the goal is not a room, or has been removed"};
    return RoomQuery{request.from,           request.to,
                     std::move(graph),       *std::move(rules),
                     settings.use_landmarks, settings.wants_proof};
  }
  std::unique_ptr<Search> Begin(RoomQuery query) {
    return std::make_unique<Search>(searches_.Borrow(), landmarks_, std::move(query));
  }

  static std::optional<Hash> BackoffKey(const RoomQuery& query) {
    return Mix(query.rules->hash(), query.to.value);
  }
  static std::optional<Proof> ProofOf(const RoomQuery& /*query*/, const RoomOutcome& outcome) {
    return outcome.proof ? std::optional(outcome.proof) : std::nullopt;
  }
  bool HoldsNow(const Proof& proof) const { return proof->HoldsIn(*snapshot_.Get()); }
  static bool Holds(const Proof& proof, const RoomQuery& query) {
    return proof->HoldsIn(*query.graph);
  }
  static bool Covers(const Proof& proof, const RoomQuery& query) {
    return proof->rules().hash() == query.rules->hash() && proof->Has(SlotOf(query.to)) &&
           !proof->Has(SlotOf(query.from));
  }

  static Memo Remember(const RoomQuery& query) {
    return {query.from, query.to, query.rules->hash(), query.graph->version, {}, {}, {}};
  }
  static void Note(Memo& memo, const RoomUpdate& update, const Proof* proof) {
    memo.status = update.status;
    memo.stops = update.stops;
    memo.proof = proof != nullptr ? *proof : nullptr;
  }
  static bool MuchTheSame(const Memo& memo, const RoomQuery& query) {
    return memo.to == query.to && memo.rules == query.rules->hash();
  }
  static bool SameStart(const Memo& memo, const RoomQuery& query) {
    return memo.from == query.from;
  }
  static bool Stands(const Memo& memo, const RoomQuery& query) {
    const RoomSnapshot& graph = *query.graph;
    if (memo.status == Status::kFound) {
      // An agent that has left its route, as by a teleport, has no use for it.
      const auto here = std::find(memo.stops.begin(), memo.stops.end(), query.from);
      return here != memo.stops.end() && std::none_of(here + 1, memo.stops.end(), [&](RoomId room) {
               return graph.ChangedSince(memo.version, SlotOf(room));
             });
    }
    if (memo.proof) return Covers(memo.proof, query) && Holds(memo.proof, query);
    return graph.version == memo.version && SameStart(memo, query);
  }

  void Forget() { landmarks_.Forget(); }
  void AddTo(Metrics& metrics) const {
    metrics.world_bytes = snapshot_.Get()->bytes;
    metrics.surveys = landmarks_.built();
    metrics.survey_bytes = landmarks_.bytes();
  }

 private:
  struct Settings {
    std::shared_ptr<const RuleBook> rule_book;
    bool use_landmarks = false;
    bool wants_proof = false;
  };

  void Publish() { snapshot_.Set(RoomStore::Of(graph_).Publish()); }

  RoomGraph graph_;  // The game thread's.
  Latest<std::shared_ptr<const RoomSnapshot>> snapshot_;
  Latest<Settings> settings_;
  RoomLandmarkStore landmarks_;
  ScratchPool<RoomSearch> searches_;
};

}  // namespace internal

using RoomDispatcher = internal::Dispatcher<internal::RoomDomain>;

RoomService::RoomService(RoomGraph graph, const Config& config, std::shared_ptr<Executor> executor)
    : BasicService(
          std::make_unique<RoomDispatcher>(config, std::move(executor), std::move(graph))) {}

Ticket RoomService::Request(const RoomRequest& request) {
  return static_cast<RoomDispatcher&>(dispatcher()).Request(request);
}

const std::vector<RoomUpdate>& RoomService::Tick() {
  return static_cast<RoomDispatcher&>(dispatcher()).Tick();
}

RoomUpdate RoomService::FindNow(const RoomRequest& request) const {
  return static_cast<RoomDispatcher&>(dispatcher()).FindNow(request);
}

void RoomService::Edit(const std::function<void(RoomGraph&)>& edits) {
  static_cast<RoomDispatcher&>(dispatcher()).domain().Edit(edits);
}

const RoomGraph& RoomService::graph() const {
  return static_cast<RoomDispatcher&>(dispatcher()).domain().graph();
}

}  // namespace tusk
