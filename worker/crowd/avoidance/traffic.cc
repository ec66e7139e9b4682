#include "worker/crowd/avoidance/traffic.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace tusk::internal::crowd {
namespace {

// In the agent's radii: how far the traffic of a passage reaches beyond its ends, and its lanes.
constexpr double kMouth = 8;
constexpr double kLaneLeadIn = 16;

double LengthOf(std::span<const Crossing> run) { return run.front().left - run.back().left; }

// A stream gets its turn in the end. Turning a long passage round takes long, so it is done seldom.
double LongestWait(const Agent& agent, std::span<const Crossing> run) {
  return agent.SecondsFor(160 * agent.radius + 5 * LengthOf(run));
}

// The time for which an agent keeps one of the portal's files busy, shared among those files.
double SecondsThrough(const Portal& portal, const Agent& agent) {
  return agent.SecondsFor(2.8 * agent.radius) * std::min(1.0, 2.6 * agent.radius / portal.width);
}

// A portal as one agent comes to it.
struct Approach {
  Approach(const Portal& of, const Crossing& crossing, Point at)
      : portal(of),
        own(portal.streams[crossing.forward ? 1 : 0]),
        opposite(portal.streams[crossing.forward ? 0 : 1]),
        forward(crossing.forward ? portal.normal : -portal.normal),
        before(Dot(portal.middle() - at, forward)),
        aside(Dot(at - portal.middle(), Left(forward))) {}

  // From -1 on the right, through 0 straight in front, to 1 on the left.
  double bearing() const {
    return aside / (std::abs(aside) + std::max(before, 0.0) + portal.width / 2);
  }

  const Portal& portal;
  const Stream& own;
  const Stream& opposite;
  Point forward;
  double before;  // How far the agent is short of the line.
  double aside;   // How far it is left of the middle.
};

// Marks each portal that comes soon after a much narrower one.
void MarkMinor(Portals& portals, auto first, auto end) {
  for (auto narrowest = first; first != end; ++first) {
    Portal& portal = portals[first->portal];
    const bool near = std::abs(first->left - narrowest->left) < portal.width;
    const double least = portals[narrowest->portal].width;
    portal.minor = portal.minor || (near && portal.width > 1.3 * least);
    if (!near || portal.width < 1.1 * least) narrowest = first;
  }
}

}  // namespace

void Traffic::Review(const Changes& changes) {
  for (std::uint32_t i = 0; i < portals_.all().size(); ++i) {
    const Portal& portal = portals_[i];
    if (portal.width > 0 &&
        changes.Touch(Grown(BoxOf(portal.left, portal.right), portal.width / 8)))
      portals_.Free(i);
  }
  const auto is_gone = [this](const Crossing& c) { return portals_[c.portal].width == 0; };
  for (Agent& agent : roster_.slots()) {
    Itinerary& itinerary = agent.itinerary;
    agent.open_ground.radius = -1;
    if (itinerary.waits_at && is_gone(*itinerary.waits_at)) itinerary.waits_at.reset();
    if (std::erase_if(itinerary.crossings, is_gone) > 0 ||
        (agent.walks() && changes.Touch(Around(agent.at, kMouth * agent.radius)))) {
      itinerary.scanned_from = -kInfinity;
    }
  }
}

void Traffic::Tally(double seconds) {
  for (Portal& portal : portals_.all()) {
    portal.streams = {};
    portal.minor = false;
    portal.quiet += seconds;
    portal.load = portal.busy_until = portal.delay = 0;
    portal.detour_costs *= 1 - std::min(1.0, seconds / 20);  // The way round may have cleared.
  }
  travellers_.clear();
  for (Agent& agent : roster_.slots()) {
    Itinerary& itinerary = agent.itinerary;
    itinerary.gave_way = std::exchange(itinerary.waits_at, {}).has_value();
    itinerary.waited += itinerary.gave_way ? seconds : 0;
    itinerary.delay = 0;
    if (!agent.walks()) {
      itinerary.crossings.clear();
      itinerary.scanned_from = -kInfinity;
    }
    if (!itinerary.crossings.empty()) Count(agent);
  }
  for (std::uint32_t i = 0; i < portals_.all().size(); ++i) {
    const Portal& portal = portals_[i];
    if (portal.width > 0 && portal.streams[0].count + portal.streams[1].count == 0)
      portals_.Free(i);
  }
  GiveRightOfWay();
  TimeQueues();
}

void Traffic::Count(Agent& agent) {
  travellers_.push_back(&agent);
  const std::vector<Crossing>& crossings = agent.itinerary.crossings;
  for (const Crossing& crossing : crossings) {
    Portal& portal = portals_[crossing.portal];
    Stream& stream = portal.streams[crossing.forward ? 1 : 0];
    const double bearing = Approach(portal, crossing, agent.at).bearing();
    ++stream.count;
    stream.bearings += bearing;
    stream.bearings2 += Square(bearing);
    stream.radius = std::max(stream.radius, agent.radius);
    portal.load += SecondsThrough(portal, agent);
  }
  MarkMinor(portals_, crossings.begin(), crossings.end());
  MarkMinor(portals_, crossings.rbegin(), crossings.rend());
}

std::span<const Crossing> Traffic::OneWayRun(const Agent& agent) const {
  const std::vector<Crossing>& list = agent.itinerary.crossings;
  const auto one_way = [this](const Crossing& c) { return portals_[c.portal].one_way(); };
  const auto first = std::find_if(list.begin(), list.end(), one_way);
  auto end = first;
  for (auto next = first; next != list.end(); ++next) {
    if (end != first && end[-1].left - next->left > kMouth * agent.radius) break;
    if (one_way(*next)) end = next + 1;
  }
  return {first, end};
}

double Traffic::DistanceTo(const Agent& agent, const Crossing& crossing) const {
  const Portal& portal = portals_[crossing.portal];
  return std::max(portal.DistanceTo(agent.at),
                  agent.route.Left(agent.at) - crossing.left - portal.width);
}

// An agent makes one claim on all the portals of its run, so the best claim wins them all. Those
// inside come first, then those who are overdue, and then the rest by distance. One that has given
// way counts as farther off, so that a stream with gaps in it is not cut into.
void Traffic::GiveRightOfWay() {
  for (Agent* agent : travellers_) {
    Itinerary& own = agent->itinerary;
    const std::span<const Crossing> run = OneWayRun(*agent);
    const double away = run.empty() ? kInfinity : DistanceTo(*agent, run[0]);
    own.inside = !run.empty() && !own.gave_way && (own.inside || away < 2 * agent->radius);
    if (run.empty() || own.inside) own.waited = 0;
    own.overdue = !run.empty() && own.waited > LongestWait(*agent, run);
    if (run.empty()) continue;
    double claim = own.gave_way ? away + 4 * agent->radius + 0.7 * LengthOf(run) : away;
    if (own.overdue) claim = 1e-6 * agent->radius / own.waited;
    if (own.inside) claim = -1 / (agent->radius + away + LengthOf(run));
    for (const Crossing& crossing : run) {
      Stream& stream = portals_[crossing.portal].streams[crossing.forward ? 1 : 0];
      stream.claim = std::min(stream.claim, {claim, agent->id});
      stream.overdue = stream.overdue || own.overdue;
    }
  }
  for (Agent* agent : travellers_) {
    Itinerary& own = agent->itinerary;
    const std::span<const Crossing> run = OneWayRun(*agent);
    for (const Crossing& crossing : run) {
      const Approach approach(portals_[crossing.portal], crossing, agent->at);
      if (approach.opposite.claim < approach.own.claim ||
          (approach.opposite.overdue && !own.inside && !own.overdue)) {
        own.waits_at = run[0];
      }
    }
  }
}

// Each busy portal is a queue that serves agents in the order in which they would get there.
void Traffic::TimeQueues() {
  constexpr double kBusy = 2;  // Seconds of load.
  std::vector<std::tuple<double, std::size_t, std::uint32_t>> arrivals;
  for (std::size_t i = 0; i < travellers_.size(); ++i) {
    const Agent& agent = *travellers_[i];
    const double left = agent.route.Left(agent.at);
    for (const auto& [portal, forward, left_there] : agent.itinerary.crossings) {
      if (portals_[portal].load < kBusy || portals_[portal].minor) continue;
      arrivals.emplace_back(agent.SecondsFor(std::max(0.0, left - left_there)), i, portal);
    }
  }
  std::sort(arrivals.begin(), arrivals.end());
  for (const auto& [time, traveller, index] : arrivals) {
    Portal& portal = portals_[index];
    Agent& agent = *travellers_[traveller];
    const double delay = std::max(0.0, portal.busy_until - time);
    portal.busy_until = time + delay + SecondsThrough(portal, agent);
    portal.delay = std::max(portal.delay, delay);
    if (delay <= agent.itinerary.delay) continue;
    agent.itinerary.delay = delay;
    agent.itinerary.queue = index;
  }
}

// It leaves a way through for the opposite stream, and gathers with its own beside the mouth.
Traffic::Advice Traffic::Wait(const Agent& agent, Point velocity, double seconds) const {
  const Crossing& crossing = *agent.itinerary.waits_at;
  const Approach to(portals_[crossing.portal], crossing, agent.at);
  Advice advice{velocity, std::abs(to.aside) + std::abs(to.before), to.portal.quiet, true,
                agent.itinerary.overdue};
  const double clear = to.portal.width / 2 + 1.5 * to.opposite.radius + agent.radius;
  const double back = 5 * std::max(to.own.radius, to.opposite.radius);
  const double throng = 3 * to.own.radius * std::sqrt(to.own.count);
  if (DistanceTo(agent, crossing) > back + clear + throng) return advice;
  const double side = to.aside > agent.radius ? 1 : -1;
  const double in_the_way = clear - side * to.aside;
  const double outward = in_the_way > 0 ? in_the_way : std::min(0.0, in_the_way + agent.radius);
  const double onward = in_the_way > agent.radius / 2 ? std::min(0.0, to.before - back)
                                                      : std::max(0.0, to.before - back / 2);
  const Point move = Left(to.forward) * (side * outward) + to.forward * onward;
  advice.velocity = Unit(move) * std::min(agent.speed, Length(move) / seconds);
  return advice;
}

// Routes hug corners, so without this a queue would use only the edge of a wide door.
void Traffic::KeepToLane(const Agent& agent, double seconds, Advice& advice) const {
  const double radius = agent.radius;
  for (const Crossing& crossing : agent.itinerary.crossings) {
    const Portal& portal = portals_[crossing.portal];
    const bool lanes = portal.has_lanes();
    const bool busy = !portal.minor && portal.delay > 0.5;
    if (!lanes && !busy) continue;
    const Approach to(portal, crossing, agent.at);
    // The lane's edges for the agent's centre, left of the middle. The larger stream gets more
    // room.
    const double spare = portal.width - 2 * (to.own.radius + to.opposite.radius);
    const double share = (to.own.count + 4.0) / (to.own.count + to.opposite.count + 8);
    const double inner = (lanes ? 2 * to.own.radius + spare * share : portal.width) -
                         portal.width / 2 - 1.02 * radius;
    const double outer = std::min(inner, 1.02 * radius - portal.width / 2);
    if (lanes && !advice.lane && to.before > -radius &&
        DistanceTo(agent, crossing) < kLaneLeadIn * radius + portal.width / 2) {
      advice.lane = {-Left(to.forward), std::min(0.0, to.aside - inner) / seconds};
    }
    if (to.before < 2 * radius) continue;
    double aside = to.aside;
    if (busy &&
        to.own.count > 1) {  // A queue spreads over its lane, and keeps its order across it.
      const double mean = to.own.bearings / to.own.count;
      const double deviation =
          std::sqrt(std::max(to.own.bearings2 / to.own.count - Square(mean), 1e-4));
      aside = outer + (inner - outer) * (0.5 + 0.35 * (to.bearing() - mean) / deviation);
    }
    // One on the wrong side crosses over before it gets there.
    const double early = lanes ? std::clamp(to.aside - inner, 0.0, to.before) : 0;
    const Point aim =
        portal.middle() + Left(to.forward) * std::clamp(aside, outer, inner) - to.forward * early;
    const Point way = Unit(aim - agent.at);
    if (Dot(way, advice.velocity) > 0.1 * agent.speed &&
        agent.kind->world->IsClear(agent.at, {aim, portal.height})) {
      advice.velocity = way * Length(advice.velocity);
    }
    return;
  }
}

Traffic::Advice Traffic::Advise(Agent& agent, Point velocity, double seconds) {
  Itinerary& itinerary = agent.itinerary;
  std::vector<Crossing>& crossings = itinerary.crossings;
  const double left = agent.route.Left(agent.at);
  const auto is_ahead = [&](const Crossing& crossing) {
    const Portal& portal = portals_[crossing.portal];
    const double walk = left - crossing.left;
    return walk > portal.width ||
           (walk > -portal.width && Approach(portal, crossing, agent.at).before > 0);
  };
  // Those that lie close together are not always passed in the order in which they were found.
  for (std::size_t i = std::min<std::size_t>(crossings.size(), 3); i-- > 0;) {
    if (is_ahead(crossings[i])) continue;
    Portal& portal = portals_[crossings[i].portal];
    portal.quiet = 0;
    if (!portal.minor) itinerary.came_through = portal.middle();
    crossings.erase(crossings.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (itinerary.waits_at) return Wait(agent, velocity, seconds);

  // Near a passage the nearest goes first, and those who leave it go before those who enter.
  Advice advice{velocity, left};
  const auto next = std::find_if(crossings.begin(), crossings.end(),
                                 [this](const Crossing& c) { return !portals_[c.portal].minor; });
  if (next != crossings.end()) {
    const Portal& portal = portals_[next->portal];
    advice.rank = Distance(agent.at, portal.middle());
    advice.quiet = portal.quiet;
    advice.packed = advice.rank < 0.7 * portal.width && portal.load > 1;
    if (advice.rank < 1.5 * portal.width) advice.width = portal.width;
  }
  if (itinerary.came_through && (next == crossings.end() || advice.rank > kMouth * agent.radius)) {
    advice.rank = -Distance(agent.at, *itinerary.came_through);
    if (advice.rank < -1.5 * kMouth * agent.radius) itinerary.came_through.reset();
  }
  KeepToLane(agent, seconds, advice);
  return advice;
}

}  // namespace tusk::internal::crowd
