// Agents that tusk walks: they follow paths as these are refined, chase, and keep out of each
// other's way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/service.h"

namespace tusk {

namespace internal::crowd {
struct State;
}

// Zero is null. An id is never handed out twice, so using one after Remove is an error.
struct AgentId {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const AgentId&, const AgentId&) = default;
};

struct AgentSpec {
  Point at{};
  Body body = Disc{};
  double speed = 1;                     // In the map's units a second.
  std::vector<std::string> profiles{};  // By name.
  double margin = 0;                    // As in PathRequest.
  int priority = 0;                     // As in PathRequest.
  bool moved_by_game = false;           // Advance only sets its velocity. See ReportPosition.
  bool waits_at_links = false;          // It stands at each link until CrossLink.
  double acceleration = 0;              // In units a second squared. 0: no limit.
  double turn_rate = 0;                 // In radians a second. 0: no limit.
  Point heading{1, 0};                  // The way that it faces at first.
  // The rest matter with avoidance.
  double mass = 1;              // It is never pushed by a lighter agent.
  int team = 0;                 // It is never pushed by another team.
  bool holds_position = false;  // It is never pushed while it has no order.
  // These matter in a world with floors.
  double height = 0;  // It starts on the floor under this.
  Walker walker{};
};

// Where to go. The fields mean what they do in PathRequest.
struct Order {
  Point to{};
  Goal goal = ToPoint{};
  double range = 0;
  bool clear_line = false;
  double to_height = 0;

  friend bool operator==(const Order&, const Order&) = default;
};

enum class AgentState : std::uint8_t {
  kIdle,          // It has no order, or has arrived.
  kWaiting,       // For a path.
  kWalking,       // Along a path, which may still be partial.
  kAtLink,        // Until CrossLink.
  kStoppedShort,  // As close as it gets. It goes on when an edit opens the way.
  kStuck,         // It has no way out of an obstacle, or its order was refused.
};

struct AgentStatus {
  Point at{};
  // In units a second, over the last Advance; if the game moves the agent, the one to aim for.
  Point velocity{};
  AgentState state = AgentState::kIdle;
  Point heading{1, 0};  // A unit vector.
  double height = 0;    // Of the floor that it stands on.
};

enum class AgentEventKind : std::uint8_t {
  kArrived,
  kAsCloseAsItGets,  // The goal cannot be reached, and the agent has walked as near as it can.
  kReachedLink,      // From `at` to `to`. The agent is at `to` now, unless it waits at links.
  kDisplaced,        // An obstacle covered `at`, so the agent was put at `to`.
  kStuck,            // See `reason`. The agent keeps its order and keeps trying.
  kJammed,  // Other agents have kept it from getting anywhere for a while. It keeps trying.
};

struct AgentEvent {
  AgentId agent{};
  AgentEventKind kind = AgentEventKind::kArrived;
  Point at{};
  Point to{};  // The same as `at`, except where the kind says otherwise.
  std::string reason{};
  ObstacleId link{};  // With kReachedLink.
  double height = 0;  // Of `at`.
  double to_height = 0;
};

// "stopped_short", "as_close_as_it_gets" and so on.
std::string_view ToString(AgentState state);
std::string_view ToString(AgentEventKind kind);

struct CrowdOptions {
  bool avoidance = false;  // Agents steer round each other. Otherwise they pass through.
  // The most paths asked for in one Advance, and at least 1. The most pressing go first.
  int requests_per_tick = 256;
  // As a last resort, a jammed agent slips through those who cannot get out of its way, as in a
  // dead end. It never does so through another team, or an agent that stands firm.
  bool squeezing = true;
};

// It belongs to the thread that owns the service, which must outlive it and stay where it is. A
// refused call changes nothing. In lockstep, the same calls give the same positions, bit for bit.
class Crowd {
 public:
  explicit Crowd(Service& service, const CrowdOptions& options = {});
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  // Returns the null id if the agent is refused, with the reason in `why`. One that is added
  // inside an obstacle is displaced by the next Advance.
  AgentId Add(const AgentSpec& spec, Error* why = nullptr);
  Result<> Remove(AgentId id);
  // Changes all but the agent's position and heading. It keeps its order.
  Result<> SetSpec(AgentId id, const AgentSpec& spec);

  // Cheap enough to call on every tick, which is how to chase.
  Result<> MoveTo(AgentId id, Point to, double range = 0, double to_height = 0);
  Result<> Give(AgentId id, const Order& order);
  // Gives each member its own place round `to`, or round the closest point that it can reach.
  // Repeating it does nothing.
  Result<> MoveGroup(std::span<const AgentId> members, Point to, double to_height = 0);
  // The same for any order. With a range, members fill the ring at that range.
  Result<> GiveGroup(std::span<const AgentId> members, const Order& order);
  Result<> Stop(AgentId id);

  Result<> SetSpeed(AgentId id, double speed);
  // A knockback or a teleport. The agent keeps its order. With no height, it follows its floor to
  // `at`, or if that ends on the way, takes the floor under the height that it had.
  Result<> SetPosition(AgentId id, Point at, std::optional<double> height = {});
  // Where the game has moved the agent since the last Advance, aiming for its velocity.
  Result<> ReportPosition(AgentId id, Point at, std::optional<double> height = {});
  // Puts an agent that waits at a link at the far end.
  Result<> CrossLink(AgentId id);
  void SetOptions(const CrowdOptions& options);

  // Call once a frame, in place of Service::Tick. The events stay valid until the next call. If
  // `seconds` is not a number from 1e-12 to 1e12, nobody moves.
  const std::vector<AgentEvent>& Advance(double seconds);
  // The same, where something else ticks the service. Pass every tick's updates.
  const std::vector<AgentEvent>& Advance(double seconds, std::span<const PathUpdate> updates);
  // Those of the last Advance's updates that answer requests made by others. Valid until the next.
  const std::vector<PathUpdate>& other_updates() const;

  Result<AgentStatus> StatusOf(AgentId id) const;
  // What the agent has left to walk, from where it is. `heights` is set as in PathUpdate.
  Result<std::vector<Point>> PathOf(AgentId id, std::vector<double>* heights = nullptr) const;
  // With its present position and heading.
  Result<AgentSpec> SpecOf(AgentId id) const;
  // The order as it was given. Nothing once the agent has arrived or been stopped.
  Result<std::optional<Order>> OrderOf(AgentId id) const;
  // Those whose bodies come within `reach` of `at`, nearest first. With a height, that is measured
  // in 3D to their feet. With none, every floor counts.
  std::vector<AgentId> AgentsNear(Point at, double reach, std::optional<double> height = {}) const;
  std::vector<AgentId> agents() const;
  std::size_t size() const;

 private:
  friend struct internal::crowd::State;

  std::unique_ptr<internal::crowd::State> state_;
};

}  // namespace tusk
