// The way of a request through a service, in any domain:
//
//   Request: check, throttle, backoff, replace, queue      Tick: collect, hand out, launch
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/base/prefetch.h"
#include "worker/dispatch/agent_table.h"
#include "worker/dispatch/dispatcher_base.h"
#include "worker/dispatch/domain.h"
#include "worker/dispatch/recycler.h"
#include "worker/dispatch/search_job.h"
#include "worker/dispatch/shared_backoff.h"

namespace tusk::internal {

// FindNow is safe from any thread. All else belongs to the game thread.
template <Domain D>
class Dispatcher final : public DispatcherBase {
 public:
  using Query = typename D::Query;
  using Answer = typename D::Update;

  // The last arguments make the domain.
  template <class... Args>
  Dispatcher(const Config& config, std::shared_ptr<Executor> executor, Args&&... args)
      : DispatcherBase(std::move(executor),
                       [this](Budget& budget) { return domain_.WorkAhead(budget); }),
        domain_(std::forward<Args>(args)...) {
    Start(config);
  }
  ~Dispatcher() override { scheduler_.Shutdown(); }

  Ticket Request(const typename D::Request& request) {
    Answer& refusal = refusals_.emplace_back();
    const Ticket ticket = refusal.ticket = Ticket{++counted_.requests};
    Result<Query> query = Prepare(request, refusal);
    if (!query) return ticket;
    Record* agent = agents_.Find(request.agent);
    if (Refuses(*query, agent, refusal)) return ticket;
    refusals_.pop_back();
    if (request.agent && agent == nullptr) agent = &agents_.Add(*request.agent, tick_);
    if (agent != nullptr) Replace(*agent, ticket, *query);
    Enqueue(ticket, request.priority, agent, *std::move(query), max_steps_);
    return ticket;
  }

  // For a query that the library has prepared itself. It is never throttled or busy.
  Ticket Submit(Query&& query, int priority, std::uint64_t max_steps) {
    const Ticket ticket{++counted_.requests};
    Enqueue(ticket, priority, nullptr, std::move(query), max_steps);
    return ticket;
  }

  const std::vector<Answer>& Tick() {
    CollectReports();
    spare_jobs_.Trim();
    spent_.swap(updates_);
    updates_.swap(refusals_);
    HandOutCancelled();
    const Clock::time_point now = reports_.empty() ? Clock::time_point() : Clock::now();
    for (const Report& report : reports_) {
      if (report.job->withdrawn) continue;
      report.ended ? HandOutFinal(JobOf(report), now) : HandOutPartial(JobOf(report));
    }
    HandOutCancelled();
    reports_.clear();
    spent_.clear();
    for (const Answer& update : updates_)
      ++counted_.updates[static_cast<std::size_t>(update.status)];

    ++tick_;
    const bool world_changed = std::exchange(last_version_, domain_.version()) != domain_.version();
    backoff_.Review(world_changed);
    agents_.Expire(tick_, std::max(repath_ticks(), backoff_rule().ticks));
    scheduler_.Launch(world_changed);
    return updates_;
  }

  Answer FindNow(const typename D::Request& request) {
    Answer invalid;
    Result<Query> query = Prepare(request, invalid);
    if (!query) return invalid;
    const std::uint64_t version = domain_.VersionOf(*query);
    try {
      const auto search = domain_.Begin(*std::move(query));
      Budget budget(max_steps_.load());
      bool is_over = search->Run(budget);
      if (!is_over && IsRefining(*search)) {
        Budget rest(max_steps_.load() - budget.spent());
        is_over = search->Run(rest);
      }
      if (!is_over) return GiveUp(*search, version);
      typename D::Outcome outcome = search->TakeOutcome();
      if (!lockstep_) domain_.Learn(outcome);
      return std::move(outcome.update);
    } catch (...) {
      return Failure<Answer>(version);
    }
  }

  bool Cancel(Ticket ticket) override {
    if (Answer* refusal = FindRefusal(ticket)) {
      *refusal = Cancelled(ticket);
      return true;
    }
    const auto at = open_.find(ticket.value);
    if (at == open_.end()) return false;
    Record* agent = at->second->withdrawn ? nullptr : at->second->agent;
    if (agent != nullptr && agent->newest == ticket) Abandon(*agent);
    if (agent != nullptr && agent->overtaken == ticket) agent->overtaken = {};
    Withdraw(ticket);
    return true;
  }

  RequestState StateOf(Ticket ticket) override {
    if (FindRefusal(ticket) != nullptr) return RequestState::kFinished;
    const auto at = open_.find(ticket.value);
    if (at == open_.end()) return RequestState::kClosed;
    scheduler_.FinishSteps();  // Or in lockstep the answer would depend on timing.
    return at->second->withdrawn ? RequestState::kFinished : at->second->state.load();
  }

  std::size_t open_requests() const override { return open_.size() + refusals_.size(); }

  void ForgetAgent(std::uint64_t agent) override {
    if (Record* record = agents_.Find(agent)) Abandon(*record);
    agents_.Erase(agent);
  }

  void Reset() override {
    scheduler_.FinishSteps();
    for (Answer& refusal : refusals_) refusal = Cancelled(refusal.ticket);
    for (const auto& [ticket, job] : open_) Withdraw(job->ticket);
    std::sort(cancelled_.begin(), cancelled_.end());  // The map's order must not show.
    agents_.Clear();
    backoff_.table().Clear();
    domain_.Forget();
  }

  // The requests that are owed a final update, by ticket, for a saved game.
  struct Backlog {
    struct Entry {
      std::optional<typename D::Request> request;  // Unless it has been answered.
      Answer answer;                               // Has the ticket in any case.
    };
    std::uint64_t ticks = 0;
    std::uint64_t requests = 0;
    std::vector<Entry> open;
  };

  // As Reset, but the open requests are handed back, and get no update unless they are resumed.
  Backlog Suspend() {
    scheduler_.FinishSteps();
    Backlog backlog{tick_, counted_.requests, {}};
    for (const Answer& refusal : refusals_) backlog.open.push_back({std::nullopt, refusal});
    for (const auto& [ticket, job] : open_) {
      auto& [request, answer] = backlog.open.emplace_back();
      job->withdrawn ? void(answer = Cancelled({})) : job->CopyOut(request, answer);
      answer.ticket = job->ticket;
    }
    std::sort(backlog.open.begin(), backlog.open.end(),
              [](const auto& a, const auto& b) { return a.answer.ticket < b.answer.ticket; });
    Reset();
    open_.clear();
    cancelled_.clear();
    refusals_.clear();
    return backlog;
  }

  void Resume(const Backlog& backlog) {
    tick_ = backlog.ticks;
    for (const auto& [request, answer] : backlog.open) {
      counted_.requests = answer.ticket.value - 1;  // So that Request gives it the same ticket.
      request ? void(Request(*request)) : refusals_.push_back(answer);
    }
    counted_.requests = backlog.requests;
  }

  D& domain() { return domain_; }
  const SharedBackoff<D>& backoff() const { return backoff_; }

  // Shows `look` the request's search, if it is under way.
  template <class Look>
  void Inspect(Ticket ticket, Look look) {
    if (const auto at = open_.find(ticket.value); at != open_.end()) at->second->Inspect(look);
  }

 private:
  using Record = AgentRecord<typename D::Memo>;

  static constexpr std::size_t kLinesHandedOut = 6;  // The cache lines of a job that Tick reads.

  static SearchJob<D>& JobOf(const Report& report) {
    return static_cast<SearchJob<D>&>(*report.job);
  }

  void ConfigureDomain(const Config& config) override {
    backoff_.table().SetRule(backoff_rule());
    domain_.Configure(config);
  }

  void AddTo(Metrics& metrics) const override {
    metrics.world_version = domain_.version();
    metrics.agents = agents_.size();
    metrics.backoff_entries = backoff_.table().size();
    domain_.AddTo(metrics);
  }

  std::uint64_t repath_ticks() const {
    return static_cast<std::uint64_t>(config().backoff.repath_ticks);
  }

  Result<Query> Prepare(const typename D::Request& request, Answer& invalid) {
    Result<Query> query = unusable_ ? Result<Query>(config_error_) : domain_.Prepare(request);
    if (!query) {
      invalid.status = Status::kInvalid;
      invalid.world_version = domain_.version();
      invalid.reason = query.error().message;
    }
    return query;
  }

  // Fills in `refusal` and returns true if the query is not to be searched.
  bool Refuses(Query& query, Record* agent, Answer& refusal) {
    refusal.world_version = domain_.VersionOf(query);
    if (agent != nullptr && agent->memo && RefusesRepeat(query, *agent, refusal)) return true;
    if (backoff_.Refuses(query, refusal)) {
      if (agent != nullptr) Abandon(*agent);
      return true;
    }
    const bool frees_a_place = agent != nullptr && agent->newest && !KeepsRunning(*agent);
    const std::size_t searches = open_.size() - cancelled_.size() - (frees_a_place ? 1 : 0);
    refusal.status = Status::kBusy;
    return std::cmp_greater_equal(searches, config().service.queue_limit);
  }

  // The throttle, and the backoff of an agent whose own searches keep giving up.
  bool RefusesRepeat(Query& query, Record& agent, Answer& refusal) {
    const bool recent =
        repath_ticks() > 0 && (agent.newest || tick_ - agent.asked_tick < repath_ticks());
    if (!recent && agent.gave_up.failures == 0) return false;
    const bool repeat =
        domain_.MuchTheSame(*agent.memo, query) && domain_.Stands(*agent.memo, query);
    if (!repeat || !domain_.SameStart(*agent.memo, query)) agent.gave_up = {};
    if (IsArmed(backoff_rule(), agent.gave_up, tick_)) {
      refusal.status = Status::kBackedOff;
      domain_.Recall(*agent.memo, refusal);
      return true;
    }
    refusal.status = Status::kThrottled;
    return repeat && recent;
  }

  // Whether a new request would leave the agent's newest search running; see AgentRecord.
  bool KeepsRunning(const Record& agent) const {
    return agent.newest && agent.overtook && !agent.overtaken && agent.asked_tick < tick_;
  }

  // Makes `ticket` the agent's newest search, in place of any that is open.
  void Replace(Record& agent, Ticket ticket, Query& query) {
    const bool overtakes = agent.newest && (agent.overtook || agent.asked_tick < tick_);
    if (KeepsRunning(agent)) {
      agent.overtaken = agent.newest;
    } else {
      Withdraw(agent.newest);
    }
    agent.newest = ticket;
    agent.overtook = overtakes;
    agent.asked_tick = tick_;
    const typename D::Memo memo = domain_.Remember(query);
    agent.memo = memo;  // Copied, not moved, so that the last path's buffers are reused.
  }

  void Abandon(Record& agent) {
    Withdraw(std::exchange(agent.overtaken, {}));
    Withdraw(std::exchange(agent.newest, {}));
    agent.memo.reset();
    agent.gave_up = {};
  }

  void Enqueue(Ticket ticket, int priority, Record* agent, Query&& query, std::uint64_t max_steps) {
    std::shared_ptr<SearchJob<D>> job = spare_jobs_.Take();
    if (!job) job = std::make_shared<SearchJob<D>>(domain_, backoff_);
    job->Assign(std::move(query), max_steps, lockstep_.load());
    job->ticket = ticket;
    job->priority = priority;
    job->agent = agent;
    job->asked_at = Clock::now();
    open_.emplace(ticket.value, job);
    scheduler_.Submit(std::move(job));
  }

  // Ends an open search as cancelled. Takes the null ticket too.
  void Withdraw(Ticket ticket) {
    if (!ticket) return;
    const std::shared_ptr<SearchJob<D>>& job = open_.at(ticket.value);
    if (job->withdrawn) return;
    scheduler_.Withdraw(job);
    cancelled_.push_back(ticket);
  }

  Answer Cancelled(Ticket ticket) const {
    Answer update;
    update.ticket = ticket;
    update.status = Status::kCancelled;
    update.world_version = domain_.version();
    return update;
  }

  Answer* FindRefusal(Ticket ticket) {
    const auto at = std::partition_point(refusals_.begin(), refusals_.end(),
                                         [ticket](const Answer& a) { return a.ticket < ticket; });
    return at != refusals_.end() && at->ticket == ticket ? &*at : nullptr;
  }

  void CollectReports() {
    scheduler_.Collect(reports_);
    // Other cores wrote the jobs last. Prefetching them all at once overlaps the cache misses.
    for (const Report& report : reports_) Prefetch<kLinesHandedOut>(report.job.get());
    for (const Report& report : reports_) {
      JobOf(report).collected |= report.ended;
      Prefetch<kLinesOf<Record>>(JobOf(report).agent);
    }
  }

  void HandOutCancelled() {
    for (const Ticket ticket : cancelled_) {
      updates_.push_back(Cancelled(ticket));
      open_.erase(ticket.value);
    }
    cancelled_.clear();
  }

  void HandOutPartial(SearchJob<D>& job) {
    Answer partial = job.TakePartial();
    partial.ticket = job.ticket;
    // An agent's paths come in the order of its requests.
    const Record* agent = job.agent;
    if (agent != nullptr && agent->overtaken && agent->newest == job.ticket) return;
    updates_.push_back(std::move(partial));
  }

  void HandOutFinal(SearchJob<D>& job, Clock::time_point now) {
    job.ShareFindings();
    if (Record* agent = job.agent) {
      const Ticket overtaken = std::exchange(agent->overtaken, {});
      if (overtaken != job.ticket) {
        Withdraw(overtaken);
        NoteAnswer(*agent, job);
      } else if (open_.at(agent->newest.value)->collected) {
        return Withdraw(overtaken);  // Its successor is ready too.
      }
    }
    job.outcome.update.ticket = job.ticket;
    updates_.push_back(std::move(job.outcome.update));
    CountLatency(now - job.asked_at);
    // The job takes an old update, so that a worker frees it and not the game.
    if (!spent_.empty()) {
      job.outcome.update = std::move(spent_.back());
      spent_.pop_back();
    }
    spare_jobs_.Keep(std::move(open_.extract(job.ticket.value).mapped()));
  }

  void NoteAnswer(Record& agent, SearchJob<D>& job) {
    Answer& update = job.outcome.update;
    agent.newest = {};
    if (update.status == Status::kGaveUp) {
      agent.gave_up.Add(tick_);
    } else {
      agent.gave_up = {};
      if (update.status != Status::kFound && update.status != Status::kUnreachable) {
        return agent.memo.reset();
      }
    }
    domain_.Note(*agent.memo, update, job.finding.proof ? &*job.finding.proof : nullptr);
  }

  D domain_;  // First, since searches must not outlive it.
  SharedBackoff<D> backoff_{domain_, tick_};
  AgentTable<typename D::Memo> agents_;
  absl::flat_hash_map<std::uint64_t, std::shared_ptr<SearchJob<D>>> open_;  // By ticket.
  Recycler<std::shared_ptr<SearchJob<D>>> spare_jobs_;
  std::vector<Ticket> cancelled_;  // Still in `open_`, until the next tick.
  std::vector<Answer> refusals_;   // Final updates of requests that were never queued, by ticket.
  std::vector<Report> reports_;
  std::vector<Answer> updates_;
  std::vector<Answer> spent_;  // Within Tick: the updates of the tick before.
  std::uint64_t last_version_ = 0;
};

}  // namespace tusk::internal
