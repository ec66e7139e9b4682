#include "tests/support/crowd_play.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry/vec.h"

namespace tusk::oracle {
namespace {

Config OnOneThread(Config config) {
  config.service.lockstep = true;
  config.service.threads = false;
  return config;
}

}  // namespace

CrowdMeter::CrowdMeter(const scenes::CrowdScene& scene)
    : steps_(scene.agents.size()), moves_(scene.agents.size()) {
  for (const AgentSpec& agent : scene.agents) {
    radii_.push_back(std::get<Disc>(agent.body).radius);
    places_.push_back(agent.at);
  }
}

void CrowdMeter::Note(std::span<const Point> places, double seconds) {
  seconds_ += seconds;
  still_ = std::ranges::equal(places, places_) ? still_ + seconds : 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Point step = places[i] - std::exchange(places_[i], places[i]);
    sharp_turns_ += internal::Dot(step, std::exchange(steps_[i], step)) < 0 ? 1 : 0;
    if (step != Point{})
      reversals_ += internal::Dot(step, std::exchange(moves_[i], step)) < 0 ? 1 : 0;
  }
  // Sweep and prune along x.
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto left = [&](std::size_t i) { return places[i].x - radii_[i]; };
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return left(a) < left(b); });
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end() && left(*b) < places[*a].x + radii_[*a]; ++b) {
      const double depth = radii_[*a] + radii_[*b] - internal::Distance(places[*a], places[*b]);
      overlap_ = std::max(overlap_, depth / std::min(radii_[*a], radii_[*b]));
    }
  }
}

double CrowdMeter::PerAgentSecond(double count) const {
  return count / (seconds_ * static_cast<double>(places_.size()));
}

std::size_t CrowdMeter::CountWithin(Point centre, double range) const {
  const auto within = [&](Point at) { return internal::Distance(at, centre) <= range; };
  return static_cast<std::size_t>(std::count_if(places_.begin(), places_.end(), within));
}

CrowdPlay::CrowdPlay(const scenes::CrowdScene& scene, double tick, Config config)
    : service(std::move(BuildWorld(scene.map)->world), OnOneThread(std::move(config))),
      crowd(service, {.avoidance = true}),
      ids(scenes::Begin(scene, crowd)),
      meter(scene),
      tick_(tick) {}

void CrowdPlay::Advance() {
  const std::vector<AgentEvent>& raised = crowd.Advance(tick_);
  events.insert(events.end(), raised.begin(), raised.end());
}

void CrowdPlay::Measure() {
  std::vector<Point> places;
  busy_ = false;
  for (const AgentId id : ids) {
    const AgentStatus status = *crowd.StatusOf(id);
    places.push_back(status.at);
    busy_ = busy_ || status.state == AgentState::kWalking || status.state == AgentState::kWaiting;
  }
  meter.Note(places, tick_);
}

bool CrowdPlay::Finish(double most_seconds, bool to_rest) {
  while (meter.seconds() < most_seconds) {
    Advance();
    Measure();
    if (!busy_ && (!to_rest || meter.at_rest())) return true;
  }
  return false;
}

std::size_t CrowdPlay::CountOf(AgentEventKind kind) const {
  const auto is_of_kind = [kind](const AgentEvent& event) { return event.kind == kind; };
  return static_cast<std::size_t>(std::count_if(events.begin(), events.end(), is_of_kind));
}

}  // namespace tusk::oracle
