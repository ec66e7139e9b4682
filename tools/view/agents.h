// The page's crowd, and the orders that it is given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/common/script_line.h"
#include "tools/scenes/crowds.h"
#include "tools/view/muster.h"
#include "tools/view/recorder.h"
#include "tusk/crowd.h"

namespace tusk::tools::view {

inline Order OrderTo(Point3 goal) { return {.to = {goal.x, goal.y}, .to_height = goal.z}; }

class Agents {
 public:
  // They must outlive it.
  Agents(Service& service, Recorder& recorder)
      : service_(service), recorder_(recorder), crowd_(service, {.avoidance = true}) {}

  // Adds up to `count` agents with the body and profiles of `like`, and returns how many found
  // room. They wander about in `roam`, or else gather at the request's start and follow its goal.
  Result<std::size_t> Release(std::size_t count, const PathRequest& like, std::optional<Roam> roam);
  Result<> Play(const scenes::CrowdScene& scene);
  // Those that follow the goal make for this one.
  void Redirect(Point3 goal) { new_goal_ = goal; }

  // Those that have these numbers and are still there; by default, all.
  std::vector<AgentId> Find(const std::optional<std::vector<double>>& numbers = {}) const;
  // After either, they no longer follow or roam.
  Result<> Send(const std::vector<AgentId>& ids, const Order& order);
  void Stop(const std::vector<AgentId>& ids, bool hold);
  void Dismiss(const std::vector<AgentId>& ids);

  // One tick.
  void Advance(std::span<const PathUpdate> updates);
  // Numbers and positions, grouped by how they are drawn.
  std::vector<JsonLine> Json() const;
  bool empty() const { return agents_.empty(); }

  std::vector<JsonLine> Save() const;
  Result<> Restore(std::vector<ScriptLine> saved);

 private:
  static constexpr std::size_t kMost = 2000;

  // What an agent does without being told.
  struct Duty {
    bool follows = false;
    double roaming_range = 0;
  };
  struct Agent {
    Duty duty;
    double radius = 0;
    bool holds = false;
  };

  Result<AgentId> Spawn(const AgentSpec& spec, const Duty& duty);
  Result<> Command(const std::vector<AgentId>& ids, const Order& order);
  void SendWandering(AgentId id, Point from, double height);
  // Takes them off their duties.
  void Enlist(const std::vector<AgentId>& ids, bool holds);

  Service& service_;
  Recorder& recorder_;
  Crowd crowd_;
  std::map<AgentId, Agent> agents_;
  std::optional<Point3> new_goal_;
  std::int64_t ticks_since_orders_ = 0;
  std::mt19937_64 random_;
};

}  // namespace tusk::tools::view
