// The crowd that the page releases: where its agents start, and where they go.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "tools/scenes/crowds.h"
#include "tusk/crowd.h"

namespace tusk::tools::view {

class Extras {
 public:
  static constexpr int kMaxAgents = 2000;

  // The service must outlive it.
  explicit Extras(Service& service) : service_(service), crowd_(service, {.avoidance = true}) {}

  // Adds up to `count` agents with the body and profiles of `like`, and returns how many found
  // room. They wander about in `roam`, or else gather at the request's start and make for its goal.
  Result<std::size_t> Release(std::size_t count, const PathRequest& like,
                              const std::optional<Box>& roam);
  // Adds a scene's agents, which keep their own orders.
  void Play(const scenes::CrowdScene& scene);
  // Those that make for a goal make for this one.
  void Redirect(Point goal) { new_goal_ = goal; }
  void Dismiss();

  void Advance(double seconds, std::span<const PathUpdate> updates);
  // Positions, grouped by how they are drawn.
  std::string Json() const;

 private:
  struct Extra {
    double radius = 0;
    double roaming_range = 0;  // 0 if it makes for the goal.
    bool scripted = false;
  };

  std::vector<Point> Gather(BodyView& view, std::size_t count, Point centre, double spacing) const;
  std::vector<Point> Scatter(BodyView& view, std::size_t count, const Box& area);
  void SendWandering(AgentId id, Point from);
  double Uniform(double least, double most);

  Service& service_;
  Crowd crowd_;
  std::map<AgentId, Extra> extras_;
  std::optional<Point> new_goal_;
  double seconds_since_orders_ = 0;
  std::mt19937_64 random_;
};

}  // namespace tusk::tools::view
