#include "tests/support/soak/soak.h"

#include <cmath>
#include <future>
#include <iomanip>
#include <sstream>
#include <utility>
#include <variant>

#include "tests/support/terrain.h"
#include "tools/scenes/props.h"

namespace tusk::soak {
namespace {

using scenes::Chance;

// In a round, the game thread makes its operations while other threads call FindNow.
constexpr int kOperationsPerRound = 4000;
constexpr int kFinders = 2;
constexpr int kFindsPerRound = 50;  // By each.

constexpr std::size_t kAgents = 64;
constexpr int kQueueLimit = 96;
constexpr int kTicksToDrain = 100000;
// Later resets would hide memory that only a reset gives back.
constexpr std::uint64_t kResetsUntil = 100000;
constexpr double kCheckedShare = 0.04;

Config Tightened(Config config) {
  config.service.time_box_ms = 0.05;
  config.service.steps_per_tick = 2000;
  config.service.queue_limit = kQueueLimit;
  config.hierarchy.memory_mb = 4;
  config.cache.memory_mb = 1;
  config.backoff.failures = 2;
  return Fairground::WithProfiles(std::move(config));
}

std::string Describe(const PathRequest& request, const PathUpdate& update) {
  std::ostringstream text;
  text << std::setprecision(17) << "the " << ToString(update.status) << " update of ticket "
       << update.ticket.value << " in version " << update.world_version << ", for a body of reach "
       << oracle::RoundedHull(request.body).Reach() << " from " << request.from.x << ","
       << request.from.y << " to " << request.to.x << "," << request.to.y << ",";
  return text.str();
}

}  // namespace

Soak::Soak(std::uint64_t seed, const Config& config, std::shared_ptr<Executor> executor)
    : random_(seed),
      ground_(seed),
      config_(Tightened(config)),
      service_(ground_.Open(), config_, std::move(executor)),
      habits_(kAgents) {
  ground_.Record(service_.world_version());
}

Result<> Soak::RunTo(std::uint64_t operations) {
  while (verdict_ && tally_.operations() < operations) PlayRound();
  for (int tick = 0; verdict_ && !open_.empty() && tick < kTicksToDrain; ++tick) {
    service_.Wait();
    Tick();
  }
  if (!open_.empty()) Fail("ticket " + std::to_string(open_.begin()->first.value) + " never ended");
  return verdict_;
}

void Soak::PlayRound() {
  std::vector<std::future<std::vector<Found>>> finders;
  finders.reserve(kFinders);
  for (int i = 0; i < kFinders; ++i) {
    finders.push_back(std::async(std::launch::async, &Soak::FindMany, this, random_.Next()));
  }
  for (int i = 0; i < kOperationsPerRound; ++i) Operate();
  for (auto& finder : finders) {
    for (const auto& [request, update] : finder.get()) CheckPath(request, update);
    tally_.finds += kFindsPerRound;
  }
  ground_.ForgetBefore(open_.empty() ? service_.world_version() : open_.begin()->second.version);
}

std::vector<Soak::Found> Soak::FindMany(std::uint64_t seed) const {
  Random random(seed);
  std::vector<Found> sample;
  for (int i = 0; i < kFindsPerRound; ++i) {
    PathRequest request = ground_.DrawRequest(random);
    PathUpdate update = service_.FindNow(request);
    if (Chance(random, kCheckedShare)) sample.push_back({std::move(request), std::move(update)});
  }
  return sample;
}

void Soak::Operate() {
  const double choice = random_.Between(0, 100);
  if (choice < 70) return Request();
  if (choice < 82) return Cancel();
  if (choice < 83) return Edit();
  if (choice < 88) return Tick();
  if (choice < 99) return AskSmallQuery();
  Disturb();
}

void Soak::Request() {
  PathRequest request = ground_.DrawRequest(random_);
  if (Chance(random_, 0.01)) request.goal = ToObstacle{ground_.AnyObstacle(random_)};
  if (Chance(random_, 0.8)) {
    // An agent mostly asks the same again. Some go without a word, and new ones take their place.
    PathRequest& habit = habits_[random_.Below(kAgents)];
    request.agent = !habit.agent || Chance(random_, 0.02) ? ++agents_ : *habit.agent;
    if (request.agent != habit.agent || Chance(random_, 0.1)) habit = request;
    request = habit;
  }
  const Ticket ticket = service_.Request(request);
  if (ticket <= last_ticket_) Fail("ticket " + std::to_string(ticket.value) + " is not new");
  last_ticket_ = ticket;
  open_[ticket] = {std::move(request), service_.world_version()};
  ++tally_.requests;
}

// A recent request, which may have ended.
void Soak::Cancel() {
  const Ticket ticket{last_ticket_.value - random_.Below(std::uint64_t{kQueueLimit})};
  const auto open = open_.find(ticket);
  if (open != open_.end()) open->second.cancelled = true;
  if (service_.Cancel(ticket) != (open != open_.end())) {
    Fail("Cancel is wrong about whether ticket " + std::to_string(ticket.value) + " is open");
  }
  ++tally_.cancels;
}

void Soak::Edit() {
  if (const Result<> done = ground_.Edit(service_, random_); !done) Fail(done.error().message);
  ++tally_.edits;
}

void Soak::Tick() {
  // With no frame to sleep out, the game would outrun the workers and every request be busy.
  if (open_.size() > kQueueLimit / 2 && Chance(random_, 0.25)) service_.Wait();
  for (const PathUpdate& update : service_.Tick()) Receive(update);
  if (service_.open_requests() != open_.size()) Fail("the service miscounts its open requests");
  ++tally_.ticks;
}

void Soak::AskSmallQuery() {
  const PathRequest request = ground_.DrawRequest(random_);
  if (Chance(random_, 0.5)) {
    service_.Sweep(request.body, request.from, request.to, request.profiles);
  } else {
    service_.NearestFit(request.body, request.from, 1, request.profiles);
  }
  ++tally_.small_queries;
}

void Soak::Disturb() {
  const double choice = random_.Between(0, 100);
  if (choice < 98) {
    service_.ForgetAgent(agents_ - random_.Below(kAgents));
  } else if (choice < 99) {
    const auto begun = service_.Prewarm(ground_.DrawRequest(random_).body, service_.bounds());
    if (!begun) Fail(begun.error().message);
  } else {
    config_.service.lockstep = Chance(random_, 0.2);
    config_.search.max_steps = Chance(random_, 0.1) ? 40 : 0;
    if (const Result<> done = service_.Reconfigure(config_); !done) Fail(done.error().message);
    if (tally_.operations() < kResetsUntil && Chance(random_, 0.5)) {
      service_.Reset();
      ground_.Record(service_.world_version());
    }
  }
  ++tally_.others;
}

void Soak::Receive(const PathUpdate& update) {
  const auto found = open_.find(update.ticket);
  if (found == open_.end()) return Fail(Describe({}, update) + " comes after its final one");
  const auto& [request, version, cancelled] = found->second;
  if (cancelled && update.status != Status::kCancelled) {
    Fail(Describe(request, update) + " comes after Cancel");
  }
  if (update.status != Status::kCancelled && update.world_version != version) {
    Fail(Describe(request, update) + " was asked for in version " + std::to_string(version));
  }
  if (update.status == Status::kGaveUp && update.reason.starts_with("the search failed")) {
    Fail(Describe(request, update) + " says: " + update.reason);
  }
  if (Chance(random_, kCheckedShare)) CheckPath(request, update);
  if (update.final()) open_.erase(found);
}

void Soak::CheckPath(const PathRequest& request, const PathUpdate& update) {
  const auto fail = [&](const std::string& fault) { Fail(Describe(request, update) + fault); };
  if (update.points.empty()) {
    if (update.status == Status::kFound) fail(" has no path");
    return;
  }
  const Result<Map> map = ground_.MapAt(update.world_version);
  if (!map) return Fail(map.error().message);
  const oracle::Terrain terrain(*map, config_, request.profiles);
  const double allowed = oracle::AllowedOverlap(request.body);
  const double clearance = terrain.solids().Clearance(request.body, update.points, update.links);
  if (!(clearance >= -allowed)) fail(" collides by " + std::to_string(-clearance));
  if (!update.links.empty() && !std::isfinite(terrain.CostOf(update.points, update.links, 0))) {
    fail(" takes a link that it may not");
  }
  const double snap = oracle::RoundedHull(request.body).Reach() / 10;
  if (oracle::Apart(update.points.front(), request.from) > snap + allowed) {
    fail(" starts elsewhere");
  }
  if (update.status == Status::kFound && std::holds_alternative<ToPoint>(request.goal) &&
      oracle::Apart(update.points.back(), request.to) > request.range + allowed) {
    fail(" ends short of its goal");
  }
  ++tally_.checked_paths;
  tally_.checked_partials += update.final() ? 0 : 1;
}

void Soak::Fail(const std::string& fault) {
  if (!verdict_) return;
  verdict_ = Error{"after " + std::to_string(tally_.operations()) + " operations: " + fault};
}

}  // namespace tusk::soak
