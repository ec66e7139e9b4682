#include "worker/rooms/room_domain.h"

#include <algorithm>
#include <utility>

#include "core/rooms/room_store.h"

namespace tusk::internal {

RoomDomain::RoomDomain(RoomGraph graph) : graph_(std::move(graph)) { Publish(); }

void RoomDomain::Publish() { snapshot_.Set(RoomStore::Of(graph_).Publish()); }

void RoomDomain::Edit(const std::function<void(RoomGraph&)>& edits) {
  try {
    if (edits) edits(graph_);
  } catch (...) {
    Publish();  // What was done stays done, and requests must see it.
    throw;
  }
  Publish();
}

void RoomDomain::Configure(const Config& config) {
  // When a landmark appears depends on timing, and it decides steps and ties: not for lockstep.
  settings_.Set({.rule_book = std::make_shared<const RuleBook>(config),
                 .use_landmarks = config.hierarchy.enabled && !config.service.lockstep,
                 .wants_proof = config.backoff.enabled && config.backoff.failures > 0});
  landmarks_.SetMemoryLimit(static_cast<std::size_t>(config.hierarchy.memory_mb) << 20U);
}

Result<RoomQuery> RoomDomain::Prepare(const RoomRequest& request) const {
  const Settings settings = settings_.Get();
  Result<std::shared_ptr<const Rules>> rules = settings.rule_book->Find(request.profiles);
  if (!rules) return rules.error();
  std::shared_ptr<const RoomSnapshot> graph = snapshot_.Get();
  if (!graph->Has(request.from)) return Error{"the start is not a room, or has been removed"};
  if (!graph->Has(request.to)) return Error{"the goal is not a room, or has been removed"};
  return RoomQuery{request.from,           request.to,          std::move(graph), *std::move(rules),
                   settings.use_landmarks, settings.wants_proof};
}

std::unique_ptr<RoomDomain::Search> RoomDomain::Begin(RoomQuery query) {
  return std::make_unique<Search>(searches_.Borrow(), landmarks_, std::move(query));
}

std::optional<Hash> RoomDomain::BackoffKey(const RoomQuery& query) {
  return Mix(query.rules->hash(), query.to.value);
}

std::optional<RoomDomain::Proof> RoomDomain::ProofOf(const RoomQuery& /*query*/,
                                                     const RoomOutcome& outcome) {
  return outcome.proof ? std::optional(outcome.proof) : std::nullopt;
}

bool RoomDomain::Covers(const Proof& proof, const RoomQuery& query) {
  return proof->rules().hash() == query.rules->hash() && proof->Has(SlotOf(query.to)) &&
         !proof->Has(SlotOf(query.from));
}

RoomDomain::Memo RoomDomain::Remember(const RoomQuery& query) {
  return {query.from, query.to, query.rules->hash(), query.graph->version, {}, {}, {}};
}

void RoomDomain::Note(Memo& memo, const RoomUpdate& update, const Proof* proof) {
  memo.status = update.status;
  memo.stops = update.stops;
  memo.proof = proof != nullptr ? *proof : nullptr;
}

bool RoomDomain::Stands(const Memo& memo, const RoomQuery& query) {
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

void RoomDomain::AddTo(Metrics& metrics) const {
  metrics.world_bytes = snapshot_.Get()->bytes;
  metrics.surveys = landmarks_.built();
  metrics.survey_bytes = landmarks_.bytes();
}

}  // namespace tusk::internal
