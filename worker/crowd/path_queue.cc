#include "worker/crowd/path_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace tusk::internal::crowd {

PathQueue::~PathQueue() {
  for (const Agent& agent : roster_.slots()) {
    if (agent.in_flight.ticket) service_.Cancel(agent.in_flight.ticket);
  }
}

std::uint64_t PathQueue::retry_ticks() const {
  return static_cast<std::uint64_t>(std::max(service_.config().backoff.repath_ticks, 1));
}

void PathQueue::Want(Agent& agent, double seconds, std::uint64_t ticks) {
  const PendingRequest wanted{clock_ + seconds, tick_ + ticks};
  if (agent.pending) {
    const std::uint64_t due = std::max(agent.pending->not_before, tick_);
    if (std::pair(due, agent.pending->deadline) <= std::pair(wanted.not_before, wanted.deadline))
      return;
  }
  agent.pending = wanted;
  if (!std::exchange(agent.queued, true)) waiting_.push_back(agent.id);
}

void PathQueue::Withdraw(Agent& agent) {
  if (agent.in_flight.ticket) service_.Cancel(std::exchange(agent.in_flight.ticket, {}));
  agent.pending.reset();
}

void PathQueue::Serve(int most, double seconds) {
  std::vector<std::tuple<std::int64_t, double, AgentId>> due;
  std::erase_if(waiting_, [&](AgentId id) {
    Agent* agent = roster_.Find(id);
    if (agent == nullptr) return true;
    if (agent->pending && agent->pending->not_before <= tick_) {
      // The answer that is on its way is reviewed when it comes, and asks again if need be.
      if (agent->in_flight.ticket) agent->pending.reset();
      if (agent->pending)
        due.emplace_back(-std::int64_t{agent->priority}, agent->pending->deadline, id);
    }
    agent->queued = agent->pending.has_value();
    return !agent->queued;
  });
  const auto last = due.begin() + std::min<std::ptrdiff_t>(std::max(most, 1), std::ssize(due));
  std::partial_sort(due.begin(), last, due.end());
  for (auto next = due.begin(); next != last; ++next)
    Request(*roster_.Find(std::get<AgentId>(*next)));
  ++tick_;
  clock_ += seconds;
}

void PathQueue::Request(Agent& agent) {
  const Order& order = agent.order;
  request_.from = agent.at;
  request_.to = order.to;
  request_.body = agent.kind->body;
  request_.profiles = agent.kind->profiles;
  request_.goal = order.goal;
  request_.range = order.range;
  request_.clear_line = order.clear_line;
  request_.margin = agent.margin;
  request_.priority = agent.priority;

  RequestInFlight& in_flight = agent.in_flight;
  if (agent.backed_off && tick_ >= agent.may_search_at) {
    // A list of goals is never backed off. Such searches are what backoff saves, so they are rare.
    constexpr std::uint64_t kRetriesPerSearch = 8;
    request_.goal = ToAnyOf{{order.to}};
    agent.may_search_at = tick_ + kRetriesPerSearch * retry_ticks();
  }
  agent.pending.reset();
  in_flight.ticket = service_.Request(request_);
  in_flight.slow = false;
  in_flight.to = order.to;
  in_flight.revision = agent.revision;
  in_flight.trail.assign(1, agent.at);
  open_.emplace(in_flight.ticket.value, agent.id);
}

bool PathQueue::Claim(const PathUpdate& update, Agent*& agent) {
  const auto found = open_.find(update.ticket.value);
  if (found == open_.end()) return false;
  agent = roster_.Find(found->second);
  if (agent != nullptr && agent->in_flight.ticket != update.ticket) agent = nullptr;
  if (agent != nullptr) agent->in_flight.slow = true;
  if (!update.final()) return true;
  open_.erase(found);
  if (agent != nullptr) agent->in_flight.ticket = {};
  return true;
}

}  // namespace tusk::internal::crowd
