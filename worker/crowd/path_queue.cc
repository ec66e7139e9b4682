#include "worker/crowd/path_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/geometry/collision_shape.h"
#include "worker/plane/plane_inspector.h"

namespace tusk::internal::crowd {
namespace {

// Gives the query a version of its own, of the world or of its atlas. False if it can have none.
bool AddObstacles(PlaneQuery& query, std::span<const Obstacle> obstacles) {
  constexpr double kRadiiAround = 64;  // A detour stays within the floors that have been found.
  const PathRequest& request = query.request;
  AtlasRef& floors = query.floors;
  if (floors.atlas) {
    const Box box = Grown(BoxOf(request.from, request.to), kRadiiAround * RadiusOf(request.body));
    const auto covered = floors.CoverExactly(query.snapshot, PlanRegion::Of(box));
    if (!covered) return false;
    floors.pinned = *covered;
  }
  std::shared_ptr<const Snapshot>& version = floors.atlas ? floors.pinned : query.snapshot;
  std::vector<ShapePtr> added;
  for (const Obstacle& obstacle : obstacles) {
    const Result<ShapePtr> shape =
        CollisionShape::Of(floors.atlas ? obstacle : Obstacle{obstacle.shape});
    if (!shape) continue;
    const std::vector<ShapePtr> placed =
        floors.atlas ? floors.atlas->Place(*version->sheets(), *shape) : std::vector{*shape};
    added.insert(added.end(), placed.begin(), placed.end());
  }
  const std::span<const PlacedCells> grids = version->cost_grids();
  version = version->Edited(added, {}, {grids.begin(), grids.end()});
  return true;
}

}  // namespace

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

void PathQueue::PutBackAll() {
  for (Agent& agent : roster_.slots()) {
    if (!agent.in_flight.ticket) continue;
    service_.Cancel(std::exchange(agent.in_flight.ticket, {}));
    agent.rechecks = agent.rechecks || agent.in_flight.purpose == Purpose::kRecheck;
    if (agent.in_flight.purpose <= Purpose::kRecheck) Want(agent, 0);
  }
}

std::vector<std::uint64_t> PathQueue::OpenTickets() const {
  std::vector<std::uint64_t> tickets;
  for (const auto& [ticket, id] : open_) tickets.push_back(ticket);
  std::sort(tickets.begin(), tickets.end());
  return tickets;
}

void PathQueue::Restore(Clock now, std::span<const std::uint64_t> tickets) {
  tick_ = now.tick;
  clock_ = now.seconds;
  for (const std::uint64_t ticket : tickets) open_.emplace(ticket, AgentId{});
  for (Agent& agent : roster_.slots()) {
    agent.queued = agent.pending.has_value();
    if (agent.queued) waiting_.push_back(agent.id);
  }
}

void PathQueue::Serve(int most, double seconds) {
  std::vector<std::tuple<std::int64_t, double, AgentId>> due;
  std::erase_if(waiting_, [&](AgentId id) {
    Agent* agent = roster_.Find(id);
    if (agent == nullptr) return true;
    if (agent->pending && agent->pending->not_before <= tick_) {
      if (!agent->in_flight.ticket && agent->state != AgentState::kAtLink) {
        due.emplace_back(-std::int64_t{agent->priority}, agent->pending->deadline, id);
      } else if (agent->in_flight.ticket && agent->in_flight.purpose == Purpose::kOrder) {
        agent->pending.reset();  // The answer is reviewed when it comes, and asks again if need be.
      }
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

void PathQueue::Fill(const Agent& agent, const Order& order) {
  request_.from = agent.at;
  request_.to = order.to;
  request_.body = agent.kind->body;
  request_.profiles = agent.kind->profiles;
  request_.goal = order.goal;
  request_.range = order.range;
  request_.clear_line = order.clear_line;
  request_.margin = agent.margin;
  request_.priority = agent.priority;
  request_.from_height = agent.at.height;
  request_.to_height = order.to_height;
  request_.walker = agent.kind->walker;
}

void PathQueue::Track(Agent& agent, Ticket ticket, Purpose purpose, Position to) {
  RequestInFlight& in_flight = agent.in_flight;
  in_flight.trail.assign(1, agent.at);
  in_flight = {ticket,
               purpose,
               to,
               agent.revision,
               service_.world_version(),
               false,
               std::move(in_flight.trail)};
  open_.emplace(ticket.value, agent.id);
}

void PathQueue::Request(Agent& agent) {
  const bool rechecks = std::exchange(agent.rechecks, false) && agent.place == Place::kShort;
  Fill(agent, rechecks ? agent.given : agent.order);
  if (!rechecks && agent.backed_off && IsToPoint(agent.order) && tick_ >= agent.may_search_at) {
    // A list of goals is never backed off. Such searches are what backoff saves, so they are rare.
    constexpr std::uint64_t kRetriesPerSearch = 8;
    request_.goal = ToAnyOf{{request_.to}};
    agent.may_search_at = tick_ + kRetriesPerSearch * retry_ticks();
  }
  agent.pending.reset();
  Track(agent, service_.Request(request_), rechecks ? Purpose::kRecheck : Purpose::kOrder,
        rechecks ? agent.goal() : agent.target());
}

// The search is the service's own, on a private version of the world. Nothing that the service has
// learned holds there, and it must learn nothing, so it goes without hierarchy, cache and backoff.
void PathQueue::AskForDetour(Agent& agent, Purpose purpose, Position to,
                             std::span<const Obstacle> obstacles) {
  constexpr std::uint64_t kStepsRoundFirm = 20000;
  constexpr std::uint64_t kStepsRoundQueue = 2000;
  Fill(agent, {.to = to, .goal = ToAnyOf{{to}}, .to_height = to.height});
  Result<PlaneQuery> query = PlaneInspector::DomainOf(service_).Prepare(request_);
  if (!query || !AddObstacles(*query, obstacles)) return;
  query->request.refine = false;
  query->options.hierarchy = false;
  query->options.steps = StepKind::kCorners;
  query->options.heuristic_weight = std::max(query->options.heuristic_weight, 1.2);
  query->shortcuts = nullptr;
  const std::uint64_t steps = purpose == Purpose::kRoundFirm ? kStepsRoundFirm : kStepsRoundQueue;
  Track(agent,
        PlaneInspector::DispatcherOf(service_).Submit(*std::move(query), agent.priority, steps),
        purpose, to);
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
