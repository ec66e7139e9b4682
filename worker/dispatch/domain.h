// What the dispatcher needs to know about the thing that it routes over: a plane, stars or rooms.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "core/base/budget.h"
#include "core/base/hash.h"
#include "tusk/config.h"
#include "tusk/metrics.h"
#include "tusk/result.h"
#include "tusk/update.h"

namespace tusk::internal {

// The calls that a domain may have no use for.
struct DomainDefaults {
  // Adds what the failed search saw, such as the closest point, to a kBackedOff update.
  static void Explain(const auto& /*proof*/, auto& /*update*/) {}
  // Offers the query a proof that does not cover it, but may help its search to end early.
  static void Suspect(const auto& /*proof*/, auto& /*query*/) {}
  // Between ticks, after edits: a proof that is quicker to check from now on, or none if it is
  // dead.
  template <class Proof>
  static std::optional<Proof> Renewed(const Proof& proof) {
    return proof;
  }
  // As Explain, for an agent that is backed off because its own searches gave up.
  static void Recall(const auto& /*memo*/, auto& /*update*/) {}
  // Keeps what a search found out. In lockstep it is called between ticks, in ticket order.
  static void Learn(auto& /*outcome*/) {}
  // Work for an idle worker. Returns true when there is none left for now.
  static bool WorkAhead(Budget& /*budget*/) { return true; }
  // Drops all that was learned.
  static void Forget() {}
  // Fills in the surveys, shortcuts and memory.
  static void AddTo(Metrics& /*metrics*/) {}
};

// A domain names six types:
//   Request  what the game asks; has `agent` and `priority`
//   Update   what it gets back; derives from tusk::Update
//   Query    a checked request with the snapshot of its moment; copyable
//   Outcome  what a search ends with; has `update`
//   Proof    why a query was unreachable; copyable
//   Memo     what the throttle remembers of an agent's request and its answer
//
// Configure, Forget, AddTo and the calls on a Memo come from the game thread. The rest come from
// any thread, and in lockstep may depend on nothing but their arguments and what Learn was told.
template <class D>
concept Domain = std::derived_from<D, DomainDefaults> &&
    std::derived_from<typename D::Update, Update> &&
    requires(D domain, const Config& config, const typename D::Request& request,
             typename D::Query& query, typename D::Update& update, typename D::Outcome& outcome,
             const typename D::Proof& proof, typename D::Memo& memo, Budget& budget) {
  // All of `config` but its profiles has been checked; see RuleBook for those.
  domain.Configure(config);
  { domain.version() } -> std::same_as<std::uint64_t>;
  { domain.VersionOf(query) } -> std::same_as<std::uint64_t>;

  // Searching. Begin returns a unique_ptr to something that behaves as Search does.
  { domain.Prepare(request) } -> std::same_as<Result<typename D::Query>>;
  { domain.Begin(query)->Run(budget) } -> std::same_as<bool>;
  { domain.Begin(query)->Partial() } -> std::same_as<std::optional<typename D::Update>>;
  { domain.Begin(query)->TakeOutcome() } -> std::same_as<typename D::Outcome>;

  // Backoff. Queries with one key share an entry; those with none never back off.
  { domain.BackoffKey(query) } -> std::same_as<std::optional<Hash>>;
  { domain.ProofOf(query, outcome) } -> std::same_as<std::optional<typename D::Proof>>;
  // Whether no edit since could have opened the way: in the latest world, or in the query's. The
  // query may be older than the proof.
  { domain.HoldsNow(proof) } -> std::same_as<bool>;
  { domain.Holds(proof, query) } -> std::same_as<bool>;
  // Whether the proof, if it holds, shows that the query cannot arrive. Must not search.
  { domain.Covers(proof, query) } -> std::same_as<bool>;

  // The throttle. Note is given the final update, and the proof or null.
  { domain.Remember(query) } -> std::same_as<typename D::Memo>;
  domain.Note(memo, update, &proof);
  { domain.MuchTheSame(memo, query) } -> std::same_as<bool>;
  { domain.SameStart(memo, query) } -> std::same_as<bool>;
  // False if an edit has blocked the path or could open the way. With no Note yet, it is the
  // running search that should still stand.
  { domain.Stands(memo, query) } -> std::same_as<bool>;
};

}  // namespace tusk::internal
