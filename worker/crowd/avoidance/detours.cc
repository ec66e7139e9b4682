#include "worker/crowd/avoidance/detours.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace tusk::internal::crowd {
namespace {

// These are in the agent's radii.
constexpr double kNotice = 64;        // How far ahead it sees a firm agent.
constexpr double kRejoin = 120;       // How far past the trouble a detour may return to the route.
constexpr double kDetourReach = 400;  // Firm agents beyond this are left out of the search.
constexpr double kBerth = 0.06;       // Kept from a firm agent.
// Adding obstacles costs the game's thread. Past the most, the farthest are left out.
constexpr std::size_t kMostFirm = 256;
constexpr std::size_t kObstaclesPerRequest = 64;
// In seconds: the least gain that is worth a search, and the time between an agent's searches.
constexpr double kLeastGain = 1.5;
constexpr double kBetweenDetours = 3;

bool Stands(const Agent& agent) {
  using enum AgentState;
  return agent.radius > 0 && (agent.speed == 0 || agent.state == kIdle ||
                              agent.state == kStoppedShort || agent.state == kStuck);
}

}  // namespace

bool Detours::Blocks(const Neighbours::Entry& firm, const Agent& agent) const {
  const Agent& other = roster_.slots()[firm.id];
  return other.id && other.id != agent.id && !other.YieldsTo(agent);
}

void Detours::FindFirm() {
  const std::span<Agent> agents = roster_.slots();
  // If only one team has orders, whoever yields to its lightest yields to all.
  const Agent* lightest = nullptr;
  bool teams = false;
  for (const Agent& agent : agents) {
    if (!agent.has_order || agent.radius == 0) continue;
    teams = teams || (lightest != nullptr && lightest->team != agent.team);
    if (lightest == nullptr || agent.mass < lightest->mass) lightest = &agent;
  }
  const std::vector<Neighbours::Entry> before = std::exchange(firm_, {});
  if (lightest == nullptr) return;
  std::vector<Neighbours::Entry> gone;
  auto old = before.begin();
  for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
    const Agent& agent = agents[slot];
    const bool firm = Stands(agent) && (teams || !agent.YieldsTo(*lightest));
    if (firm) firm_.push_back({agent.at, agent.radius, slot});
    if (old == before.end() || old->id != slot) continue;
    // One that is only jostled counts as standing where it did.
    const bool stays =
        firm && old->radius == agent.radius && Distance(old->at, agent.at) < agent.radius / 4;
    stays ? void(firm_.back() = *old) : gone.push_back(*old);
    ++old;
  }
  grid_.Fill(firm_);
  for (Agent& agent : gone.empty() ? std::span<Agent>() : agents) {
    if (!agent.sealed &&
        !(agent.in_flight.ticket && agent.in_flight.purpose == Purpose::kRoundFirm))
      continue;
    agent.seal_broken =
        agent.seal_broken || std::any_of(gone.begin(), gone.end(), [&](const auto& entry) {
          return Distance(entry.at, agent.at) < entry.radius + kDetourReach * agent.radius;
        });
  }
}

double Detours::LastBlock(const Agent& agent, double within) const {
  double last = -1;
  double walked = 0;
  Position from = agent.at;
  for (const Route::Waypoint& point : agent.route.ahead()) {
    if (point.by_link || walked >= within || firm_.empty()) break;
    const double length = std::min(Distance(from, point.at), within - walked);
    const Point to = from + Unit(point.at - from) * length;
    const auto check = [&](const Neighbours::Entry& firm, double /*distance2*/) {
      const Point nearest = NearestOnSegment(firm.at, from, to);
      // Brushing past is left to steering.
      if (Distance(nearest, firm.at) < firm.radius + 0.7 * agent.radius && nearest != agent.at &&
          Blocks(firm, agent)) {
        const double floor = roster_.WorldOf(agent)->Along(from, nearest).height;
        if (Meet({floor, floor + StatureOf(agent.kind->walker)}, roster_.slots()[firm.id].span()))
          last = std::max(last, walked + Distance(from, nearest));
      }
    };
    grid_.ForEachNear(Lerp(from, to, 0.5), length / 2 + agent.radius, check);
    walked += length;
    from = {to, point.at.height};  // A leg that is cut short is the last.
  }
  return last;
}

void Detours::FindNeeds() {
  needs_.clear();
  for (Agent& agent : roster_.slots()) {
    const bool may_ask = queue_.clock() >= agent.next_detour;
    if (agent.sealed && agent.seal_broken && may_ask && agent.state != AgentState::kAtLink) {
      agent.next_detour = queue_.clock() + kBetweenDetours;
      navigator_.StartOver(agent);
    }
    if (!agent.walks() || agent.radius == 0) continue;
    Itinerary& itinerary = agent.itinerary;
    double gain = 0;
    if (const std::optional<double> found = std::exchange(itinerary.detour_costs, {});
        itinerary.delay > 0) {
      // What one search finds spares the rest of the queue theirs.
      double& costs = portals_[itinerary.queue].detour_costs;
      if (found) costs = std::min(*found, 1.5 * itinerary.delay);
      if (may_ask) gain = itinerary.delay - costs;
    }
    if (LastBlock(agent, kNotice * agent.radius) >= 0) gain = kInfinity;
    if (gain > kLeastGain) needs_.push_back({gain, agent.id});
  }
  std::sort(needs_.begin(), needs_.end(), [](const Need& a, const Need& b) {
    return std::tie(a.gain, b.id) < std::tie(b.gain, a.id);
  });
}

std::vector<Obstacle> Detours::FirmNear(const Agent& agent) const {
  std::vector<std::pair<double, const Neighbours::Entry*>> near;
  for (const Neighbours::Entry& firm : firm_) {
    const double gap = Distance(agent.at, firm.at) - firm.radius - agent.radius;
    if (gap < kDetourReach * agent.radius && Blocks(firm, agent)) near.emplace_back(gap, &firm);
  }
  std::sort(near.begin(), near.end());
  near.resize(std::min(near.size(), kMostFirm));
  std::vector<Obstacle> shapes;
  shapes.reserve(near.size());
  for (const auto& [gap, firm] : near) {
    const Heights span = roster_.slots()[firm->id].span();
    // Each must leave the agent room to start.
    const double berth =
        std::min(kBerth * agent.radius, Meet(span, agent.span()) ? gap : kInfinity);
    shapes.push_back({Circle{firm->at, firm->radius + berth}, {}, span});
  }
  return shapes;
}

void Detours::Ask(int most) {
  for (; most > 0 && !needs_.empty(); needs_.pop_back()) {
    Agent* agent = roster_.Find(needs_.back().id);
    if (agent == nullptr || !agent->walks() || agent->in_flight.ticket) continue;
    const double radius = agent->radius;
    const bool round_firm = needs_.back().gain == kInfinity;
    std::vector<Obstacle> obstacles = FirmNear(*agent);
    if (round_firm) agent->seal_broken = false;
    if (!round_firm) agent->next_detour = queue_.clock() + kBetweenDetours;
    for (const Portal& portal : round_firm ? std::span<Portal>() : portals_.all()) {
      if (portal.delay <= agent->itinerary.delay / 2) continue;
      const double distance = portal.DistanceTo(agent->at);
      if (distance > radius && distance < kRejoin * radius)
        obstacles.push_back({Wall{{portal.left, portal.right}},
                             {},
                             {portal.height, portal.height + StatureOf(agent->kind->walker) / 2}});
    }
    const double walk = std::max(0.0, LastBlock(*agent, kDetourReach * radius)) + kRejoin * radius;
    queue_.AskForDetour(*agent, round_firm ? Purpose::kRoundFirm : Purpose::kRoundQueue,
                        agent->route.After(*roster_.WorldOf(*agent), agent->at, walk), obstacles);
    most -= 1 + static_cast<int>(obstacles.size() / kObstaclesPerRequest);
  }
}

}  // namespace tusk::internal::crowd
