// Holds agents' requests back, and sends a few on each tick, the most urgent first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

// An agent has one request in flight at most. Requests name no agent, so they never meet the
// service's throttle, or the numbers that the game gives its own agents.
class PathQueue {
 public:
  PathQueue(Service& service, Roster& roster) : service_(service), roster_(roster) {}
  PathQueue(const PathQueue&) = delete;
  PathQueue& operator=(const PathQueue&) = delete;
  ~PathQueue();

  // Asks for a path that should come within `seconds`, once `ticks` have passed.
  void Want(Agent& agent, double seconds, std::uint64_t ticks = 0);
  // Cancels the request in flight and the pending one.
  void Withdraw(Agent& agent);
  // Asks at once for a way to `to` in a world that also holds `obstacles`. No request may be in
  // flight.
  void AskForDetour(Agent& agent, Purpose purpose, Position to,
                    std::span<const Obstacle> obstacles);
  // Makes at most `most` requests. Call once a tick.
  void Serve(int most, double seconds);

  // Whether the update answers a request made here. If so, `agent` is the one that still wants it,
  // or null.
  bool Claim(const PathUpdate& update, Agent*& agent);

  std::uint64_t tick() const { return tick_; }
  double clock() const { return clock_; }

  // For saving. The open tickets are then those of cancelled requests, whose updates are to come.
  struct Clock {
    std::uint64_t tick;
    double seconds;
  };
  Clock now() const { return {tick_, clock_}; }
  // Makes every request in flight a pending one again.
  void PutBackAll();
  std::vector<std::uint64_t> OpenTickets() const;
  void Restore(Clock now, std::span<const std::uint64_t> tickets);

  // How long an agent waits before repeating a search that is likely to fail.
  std::uint64_t retry_ticks() const;

 private:
  void Request(Agent& agent);
  void Fill(const Agent& agent, const Order& order);
  void Track(Agent& agent, Ticket ticket, Purpose purpose, Position to);

  Service& service_;
  Roster& roster_;
  std::vector<AgentId> waiting_;  // Those with a pending request, and some that had one.
  absl::flat_hash_map<std::uint64_t, AgentId> open_;  // By ticket.
  PathRequest request_;                               // Reused, for its vectors.
  std::uint64_t tick_ = 0;
  double clock_ = 0;
};

}  // namespace tusk::internal::crowd
