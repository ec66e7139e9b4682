#include "worker/crowd/request_desk.h"

#include <algorithm>
#include <functional>

namespace tusk::internal::crowd {
namespace {

// A search that gets round the backoff is the very cost that it is there to save, so they are rare.
constexpr std::uint64_t kPatiencePerClosest = 8;

template <class T>
void Push(std::vector<T>& heap, const T& value) {
  heap.push_back(value);
  std::push_heap(heap.begin(), heap.end(), std::greater<>());
}

template <class T>
T Pop(std::vector<T>& heap) {
  std::pop_heap(heap.begin(), heap.end(), std::greater<>());
  const T least = heap.back();
  heap.pop_back();
  return least;
}

}  // namespace

RequestDesk::~RequestDesk() {
  for (const Agent& agent : roster_.slots()) {
    if (agent.inquiry.ticket) service_.Cancel(agent.inquiry.ticket);
  }
}

std::uint64_t RequestDesk::patience() const {
  return static_cast<std::uint64_t>(std::max(service_.config().backoff.repath_ticks, 1));
}

void RequestDesk::Want(Agent& agent, double seconds, std::uint64_t ticks) {
  const Wish wish{clock_ + seconds, tick_ + ticks};
  if (agent.wish) {
    const std::uint64_t due = std::max(agent.wish->not_before, tick_);
    if (std::pair(due, agent.wish->deadline) <= std::pair(wish.not_before, wish.deadline)) return;
  }
  agent.wish = wish;
  if (ticks > 0) return Push(delayed_, {wish.not_before, agent.id});
  Push(queue_, {-std::int64_t{agent.priority}, wish.deadline, agent.id});
}

void RequestDesk::Supersede(Agent& agent) {
  Inquiry& inquiry = agent.inquiry;
  if (!inquiry.ticket || inquiry.replaces) return;
  service_.Cancel(std::exchange(inquiry.ticket, {}));
  inquiry.replaces = true;
}

void RequestDesk::Withdraw(Agent& agent) {
  if (agent.inquiry.ticket) service_.Cancel(std::exchange(agent.inquiry.ticket, {}));
  agent.inquiry.replaces = false;
  agent.wish.reset();
  agent.nearby.reset();
}

void RequestDesk::Serve(int most, double seconds) {
  while (!delayed_.empty() && delayed_.front().first <= tick_) {
    const auto [due, id] = Pop(delayed_);
    const Agent* agent = roster_.Find(id);
    if (agent == nullptr || !agent->wish || agent->wish->not_before != due) continue;
    Push(queue_, {-std::int64_t{agent->priority}, agent->wish->deadline, id});
  }
  for (int left = std::max(most, 1); left > 0 && !queue_.empty();) {
    const auto [rank, deadline, id] = Pop(queue_);
    if (!queue_.empty()) roster_.PrefetchAgent(std::get<AgentId>(queue_.front()));
    Agent* agent = roster_.Find(id);
    if (agent == nullptr || !agent->wish || agent->wish->deadline != deadline) continue;
    if (agent->wish->not_before > tick_) continue;
    agent->wish.reset();
    // The answer that is on its way is reviewed when it comes, and renews the wish if need be.
    if (agent->inquiry.ticket) continue;
    Request(*agent);
    --left;
  }
  ++tick_;
  clock_ += seconds;
}

void RequestDesk::Request(Agent& agent) {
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

  Inquiry& inquiry = agent.inquiry;
  inquiry.ask = Ask::kOrder;
  if (agent.nearby) {
    inquiry.ask = Ask::kNearby;
    request_.to = *std::exchange(agent.nearby, {});
    request_.range = agent.radius;
    request_.clear_line = false;
  } else if (agent.wants_closest && tick_ >= agent.closest_from) {
    inquiry.ask = Ask::kClosest;
    request_.goal = ToAnyOf{{order.to}};
    agent.closest_from = tick_ + kPatiencePerClosest * patience();
  }
  inquiry.ticket = service_.Request(request_);
  inquiry.to = order.to;
  inquiry.revision = agent.revision;
  inquiry.trail.assign(1, agent.at);
  open_.emplace(inquiry.ticket.value, agent.id);
}

void RequestDesk::PrefetchFor(const PathUpdate& update) const {
  Prefetch<3>(update.points.data());
  if (const auto found = open_.find(update.ticket.value); found != open_.end())
    roster_.PrefetchAgent(found->second);
}

bool RequestDesk::Claim(const PathUpdate& update, Agent*& agent) {
  const auto found = open_.find(update.ticket.value);
  if (found == open_.end()) return false;
  agent = roster_.Find(found->second);
  if (agent != nullptr && agent->inquiry.ticket != update.ticket) agent = nullptr;
  if (!update.final()) return true;
  open_.erase(found);
  if (agent != nullptr) {
    agent->inquiry.ticket = {};
    agent->inquiry.replaces = false;
  }
  return true;
}

}  // namespace tusk::internal::crowd
