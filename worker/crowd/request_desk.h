// Turns agents' wishes for a path into requests, a few at a time and the most pressing first.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

// An agent has one request open at most. Requests name no agent, so they never meet the throttle or
// the numbers that the game gives its own.
class RequestDesk {
 public:
  RequestDesk(Service& service, Roster& roster) : service_(service), roster_(roster) {}
  RequestDesk(const RequestDesk&) = delete;
  RequestDesk& operator=(const RequestDesk&) = delete;
  ~RequestDesk();

  // Asks for a path that should come within `seconds`, once `ticks` have passed.
  void Want(Agent& agent, double seconds, std::uint64_t ticks = 0);
  // Cancels the open request, unless it has itself replaced one: asking must never starve.
  void Supersede(Agent& agent);
  // Cancels the open request and the wish.
  void Withdraw(Agent& agent);
  // Makes at most `most` requests. Call once a tick.
  void Serve(int most, double seconds);

  // Ahead of Claim, so that the waits for a tick's updates and their agents overlap.
  void PrefetchFor(const PathUpdate& update) const;
  // Whether the update answers a request made here. If so, `agent` is the one that still wants it,
  // or null.
  bool Claim(const PathUpdate& update, Agent*& agent);

  std::uint64_t tick() const { return tick_; }
  // How long an agent leaves it before repeating a search that is likely to fail.
  std::uint64_t patience() const;

 private:
  void Request(Agent& agent);

  Service& service_;
  Roster& roster_;
  // The order of service, then whose wish it is. A stale one is dropped when its turn comes.
  using Turn = std::tuple<std::int64_t, double, AgentId>;
  std::vector<Turn> queue_;                                 // A heap.
  std::vector<std::pair<std::uint64_t, AgentId>> delayed_;  // A heap, by tick.
  absl::flat_hash_map<std::uint64_t, AgentId> open_;        // By ticket.
  PathRequest request_;                                     // Reused, for its vectors.
  std::uint64_t tick_ = 0;
  double clock_ = 0;
};

}  // namespace tusk::internal::crowd
